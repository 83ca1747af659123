import type { Document } from "../../model/document";
import { bareLabel, markOf } from "../../model/option-names";
import { asSnippetText, type Completion } from "../../notations/completion";
import { indexAtOrBefore } from "../../text/span";
import { fold } from "../../text/words";
import { describeQuestion } from "../describe-question";

/** `If `, `If the user picks "Ry`, `If A or `, `For option `. */
const OPENS_BRANCH =
  /\b(?:(?:If|When|For)(?: (?:the )?user \w+| they \w+)?(?: options?)?|Default to) (?:(?:\[?\w\]?|"[^"]*")(?:,|,? or|,? and) )*(?:(?<quote>["“])(?<label>[^"”]*)|\[?(?<mark>[A-Za-z\d]?))$/;
const LOOK_BEHIND = 200;
const REACH = 4000;

/** The letters, numbers or labels of the question above, where a branch is being typed. */
export function completeBranch({ source, asked }: Document, offset: number): Completion[] {
  const set = asked[indexAtOrBefore(asked, offset)];
  if (!set || set.host.reply.hasMap || offset - set.end > REACH) return [];
  const line = source.text.slice(Math.max(source.lineStart(offset), offset - LOOK_BEHIND), offset);
  const { quote, label, mark } = OPENS_BRANCH.exec(line)?.groups ?? {};
  const typed = label ?? mark;
  const rest = source.text.slice(offset, source.lineEnd(offset));
  const tail = quote ? /^[^"”:]{0,60}(?=["”](?!\w))/.exec(rest)?.[0] : undefined;
  if (typed === undefined || (!quote && /^\w/.test(rest))) return [];
  const span = { start: offset - typed.length, end: offset + (tail?.length ?? 0) };
  const closing = quote === "“" ? "”" : '"';
  return set.questions.flatMap((question) =>
    (question.options?.items ?? []).flatMap((option): Completion[] => {
      const name = bareLabel(option.label?.value ?? "");
      const shared = {
        kind: "label",
        span,
        replacesValue: true,
        documentation: describeQuestion(question, option),
      } as const;
      const letter = quote ? undefined : markOf(option)?.value;
      if (letter) return [{ ...shared, label: letter, snippet: letter, detail: name }];
      if (!name || (tail === undefined && !fold(name).includes(fold(typed)))) return [];
      const text = (quote ? "" : '"') + name + (tail === undefined ? closing : "");
      return [{ ...shared, label: name, snippet: asSnippetText(text), detail: question.text?.value }];
    }),
  );
}
