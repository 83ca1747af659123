import { mergeBlocks } from "../../../notations/widget/merge-blocks";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";

export const multipleBlocks: Rule<"multiple-blocks"> = {
  id: "multiple-blocks",
  level: "error",
  summary: "A skill has a second widget block.",
  explanation:
    "The widget is given one list and asks it in one call, so the questions in any other list are never asked.",
  fix: "unsafe",
  bad: `${block({})}\n\n${block(SECOND)}`,
  good: block({}, SECOND),
  *check(document) {
    const [first, ...others] = document.blocks;
    if (!document.hasFlow || !first) return;
    for (const other of others) {
      yield {
        span: other.name,
        message:
          "This skill already has a QUESTIONS block, and the widget takes only one. Move these questions into it.",
        related: { span: first.name, message: "The first block" },
        fixes: () => mergeBlocks(document, first, other),
      };
    }
  },
};
