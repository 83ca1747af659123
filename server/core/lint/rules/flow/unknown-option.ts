import { bareLabel, markOf } from "../../../model/option-names";
import type { Branch } from "../../../model/reference";
import { mayHaveStaleBranch } from "../../../notations/references/branches";
import { nearestName } from "../../../notations/references/edits";
import { listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";

const MOST_LISTED = 8;
const MENU = "Use AskUserQuestion:\n\n> Which tone fits?\n\n- A) Formal\n- B) Casual";

export const unknownOption: Rule<"unknown-option"> = {
  id: "unknown-option",
  level: "warning",
  summary: "A branch names an option that its question does not offer.",
  explanation:
    'A branch says what to do for an answer: `If C:`, `For options 1-3` or `If "Casual":`. When an option is removed or reworded, its branch is easily left behind, and can then never be taken. Only a branch right after its question is checked, and only if all of the options are written out. A quoted label may be shortened.',
  fix: "choice",
  bad: `${MENU}\n\nIf "Informal": use contractions.`,
  good: `${MENU}\n\nIf "Casual": use contractions.`,
  *check(document) {
    const { markdown, calls, source } = document;
    if (!mayHaveStaleBranch(markdown, calls)) return;
    const stale = document.branches().filter(({ option }) => !option);
    // A range that runs past the last option is one fault.
    for (const [index, branch] of stale.entries()) {
      const { form, value, phrase, set, question } = branch;
      if (form !== "label" && stale[index + 1]?.phrase === phrase) continue;
      const offered = namesOffered(branch);
      const show = form === "label" ? quoted : String;
      const choices = listed(offered.slice(0, MOST_LISTED).map(show), "or");
      yield {
        span: value,
        severity: set.confidence === "likely" ? "info" : undefined,
        message: `The question above has no option ${show(value.value)}. Use ${choices}, or add the option.`,
        related: { span: question.text ?? question, message: "The question" },
        fixes: () =>
          form === "label"
            ? nearestName(source, form, value, offered).map((fix) => ({ ...fix, safety: "choice" }))
            : [],
      };
    }
  },
};

function namesOffered({ form, question }: Branch): string[] {
  return (question.options?.items ?? []).map((option, index) => {
    if (form === "label") return bareLabel(option.label?.value ?? "");
    return (form === "mark" && markOf(option)?.value) || String(index + 1);
  });
}
