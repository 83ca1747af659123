import { SINGLE_SELECT } from "../../../hosts/widget";
import type { Value } from "../../../model/question";
import { parsedBlocks } from "../../../notations/widget/blocks";
import { isQuote, stringLiteral } from "../../../syntax/quotes";
import { type Fix, replace } from "../../../text/edit";
import type { Source } from "../../../text/source";
import type { Span, Text } from "../../../text/span";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const syntaxError: Rule<"syntax-error"> = {
  id: "syntax-error",
  level: "error",
  summary: "A widget block cannot be read as written.",
  explanation:
    "A comma, colon, bracket or quote is missing or out of place. The rule also reports text with no quotes, a dash in place of the `--` of a comment, and a merge conflict that was left in the block. A model may guess what you meant, and it may guess differently each time. The fix is safe only if there is just one way to read the block.",
  fix: "safe",
  leavesUnread: true,
  bad: block({ key: "Tone" }),
  good: block({}),
  *check({ blocks, source }) {
    for (const { errors, questions } of parsedBlocks(blocks)) {
      for (const error of errors)
        yield { span: error, message: error.message, fixes: () => (error.fix ? [error.fix] : []) };
      for (const { key, text, values, labels, isDamaged } of questions) {
        if (isDamaged) continue;
        const type = values.type;
        if (isUnquoted(key)) yield unquoted(source, key, "unsafe");
        if (isUnquoted(text)) yield unquoted(source, text, "unsafe");
        if (isUnquoted(type)) yield unquoted(source, type, type.value === SINGLE_SELECT ? "safe" : "unsafe");
        if (labels.some(isUnquoted)) yield* unquotedLabels(source, labels);
      }
    }
  },
};

function isUnquoted(text: Value | undefined): text is Value & { form: "unquoted" } {
  return text?.form === "unquoted";
}

function* unquotedLabels(source: Source, labels: readonly Value[]): Generator<Finding> {
  const run: Text[] = [];
  for (const [index, label] of labels.entries()) {
    if (!isUnquoted(label)) continue;
    run.push(label);
    if (run.length > 1 && isQuote(label.value.at(-1))) {
      // In `Notes, no code"` the opening quote is missing, and the comma may be part of the label.
      const [first = label] = run.splice(0);
      yield unquoted(source, { start: first.start, end: label.end }, "choice");
    } else if (isQuote(label.value.at(-1)) || !isUnquoted(labels[index + 1])) {
      for (const each of run.splice(0)) yield unquoted(source, each, "unsafe");
    }
  }
}

function unquoted(source: Source, text: Span, safety: Fix["safety"]): Finding {
  const fixes = (): Fix[] => {
    const written = source.slice(text);
    const content = isQuote(written.at(-1)) ? written.slice(0, -1) : written;
    return [{ title: "Add quotes", safety, edits: [replace(text, stringLiteral(content))] }];
  };
  return { span: text, message: "This text needs quotes around it.", fixes };
}
