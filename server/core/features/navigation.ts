import type { Skill } from "../model/skill";
import { symbolAt, usesOf } from "../model/symbols";
import { contentOf } from "../syntax/quotes";
import type { Span } from "../text/span";

export interface Occurrences {
  declaration: Span;
  uses: Span[];
}

/** Where the key or label under the cursor is declared and used. */
export function occurrences(skill: Skill, offset: number): Occurrences | undefined {
  const symbol = symbolAt(skill, offset);
  return (
    symbol && {
      declaration: contentOf(skill.source, symbol.declaration),
      uses: usesOf(skill, symbol).map(({ text }) => text),
    }
  );
}
