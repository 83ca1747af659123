import { removeMember } from "../../../notations/tree/members";
import { parsedBlocks } from "../../../notations/widget/blocks";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const duplicateField: Rule<"duplicate-field"> = {
  id: "duplicate-field",
  level: "error",
  summary: "A question has the same field twice.",
  explanation: "Only one of the two values can be used, and nothing says which.",
  fix: "choice",
  bad: block({ key: '"Tone", key: "Voice"' }),
  good: block({}),
  *check({ blocks, source }) {
    for (const set of parsedBlocks(blocks)) {
      for (const { node, oddities } of set.questions) {
        for (const { field, repeats: first } of oddities) {
          if (!first || node.damaged) continue;
          const name = quoted(field.name.value);
          yield {
            span: field.name,
            message: `This question already has ${name}. Remove one of the two.`,
            related: { span: first.name, message: `The first ${name}` },
            fixes: () => [
              {
                title: `Remove this ${name}`,
                safety: "choice",
                edits: removeMember(source, set, node.fields, field),
                about: field,
              },
              {
                title: `Remove the first ${name}`,
                safety: "choice",
                edits: removeMember(source, set, node.fields, first),
                about: first,
              },
            ],
          };
        }
      }
    }
  },
};
