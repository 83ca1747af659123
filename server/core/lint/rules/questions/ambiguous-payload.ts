import { ambiguityIn, withoutSeparators } from "../../../hosts/payload";
import type { SkillFix } from "../../../model/skill";
import { type Declared, type Symbols, widgetQuestions } from "../../../model/symbols";
import { renameFix } from "../../../notations/references/edits";
import { replace } from "../../../text/edit";
import { quoted } from "../../../text/words";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const ambiguousPayload: Rule<"ambiguous-payload"> = {
  id: "ambiguous-payload",
  level: "warning",
  summary: "A key or a label contains a character that separates the answers.",
  explanation:
    "The skill receives its answers as one line, `Key: Value | Key: Value`, which is called the payload. That line has no way to escape a character. So a `:` or `|` in a key, a `|` in a label, or a line break in either changes how it is read. The fix also changes every use of the key or label.",
  fix: "unsafe",
  bad: block({ options: '["Formal | stiff", "Casual"]' }),
  good: block({ options: '["Formal / stiff", "Casual"]' }),
  *check(document, { symbols }) {
    for (const question of widgetQuestions(document)) {
      const { key, labels, isDamaged } = question;
      if (isDamaged) continue;
      if (key && ambiguityIn("key", key.value))
        yield report(symbols, { kind: "key", document, question, declaration: key });
      for (const label of labels) {
        if (ambiguityIn("label", label.value))
          yield report(symbols, { kind: "label", document, question, declaration: label });
      }
    }
  },
};

function report(symbols: Symbols, symbol: Declared & { kind: "key" | "label" }): Finding {
  const { kind, declaration } = symbol;
  const written = symbols.main.source.slice(declaration);
  // As in a Windows path, such as "src\new".
  if (/(?<!\\)\\[nr]\p{Ll}/u.test(written)) {
    const message = `In this ${kind}, \\n or \\r is a line break, which splits the payload. Write a backslash as \\\\.`;
    const edits = [replace(declaration, written.replace(/\\\\|\\(?=\w)/g, "\\\\"))];
    return { span: declaration, message, fixes: () => [{ title: "Double the backslashes", safety: "choice", edits }] };
  }
  const fixes = (): SkillFix[] => {
    const plain = withoutSeparators(kind, declaration.value);
    if (!plain || symbols.holderOf(symbol, plain)) return [];
    return [renameFix(symbols, symbol, plain, `Change to ${quoted(plain)}`)];
  };
  const message = `This ${kind} holds ${ambiguityIn(kind, declaration.value)}, which splits the payload in the wrong place. Write it another way.`;
  return { span: declaration, message, fixes };
}
