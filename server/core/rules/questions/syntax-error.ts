import type { Finding, Rule } from "../../check/rule";
import { SINGLE_SELECT } from "../../hosts/widget";
import { textOf } from "../../model/question";
import { isQuote, stringLiteral } from "../../syntax/quotes";
import type { Node, RawNode, Text } from "../../syntax/tree";
import { type Fix, replace } from "../../text/edit";
import type { Source } from "../../text/source";
import { block } from "../examples";

export const syntaxError: Rule = {
  id: "syntax-error",
  level: "error",
  summary: "A widget block cannot be read as written.",
  explanation:
    "A comma, colon, bracket or quote is missing or out of place, or text has no quotes. A model may guess what was meant, and may guess differently each time. The fix is safe only where there is one way to read the block.",
  fix: "safe",
  bad: block({ key: "Tone" }),
  good: block({}),
  *check({ blocks, source }) {
    for (const { slips, questions } of blocks) {
      for (const slip of slips) yield { span: slip, message: slip.message, fixes: () => (slip.fix ? [slip.fix] : []) };
      for (const { key, text, fields, labels, node } of questions) {
        if (node.damaged) continue;
        const type = textOf(fields.type?.value);
        if (isRaw(key)) yield unquoted(source, key, false);
        if (isRaw(text)) yield unquoted(source, text, false);
        if (isRaw(type)) yield unquoted(source, type, type.value === SINGLE_SELECT);
        for (const label of labels) if (isRaw(label)) yield unquoted(source, label, false);
      }
    }
  },
};

function isRaw(text: Text | undefined): text is RawNode {
  return (text as Node | undefined)?.kind === "raw";
}

function unquoted(source: Source, text: Text, isSafe: boolean): Finding {
  const fixes = (): Fix[] => {
    const written = source.slice(text);
    const content = isQuote(written.at(-1)) ? written.slice(0, -1) : written;
    return [
      { title: "Add quotes", safety: isSafe ? "safe" : "unsafe", edits: [replace(text, stringLiteral(content))] },
    ];
  };
  return { span: text, message: "This text needs quotes around it.", fixes };
}
