import { stepZeroHeadings } from "../../../model/document";
import { misnamedBlock } from "../../../notations/widget/blocks";
import { addIntake } from "../../../notations/widget/intake";
import { replace } from "../../../text/edit";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block, STEP_ZERO } from "../examples";

export const missingQuestions: Rule<"missing-questions"> = {
  id: "missing-questions",
  level: "warning",
  summary: "Step 0 loads the widget, but the skill has no block.",
  explanation: "The widget reads `QUESTIONS` from the calling skill's own SKILL.md, not from another file.",
  fix: "choice",
  leavesUnread: true,
  failsTest: true,
  bad: STEP_ZERO,
  good: `${block({})}\n\n${STEP_ZERO}`,
  *check(document) {
    if (!document.hasFlow || document.blocks.length > 0) return;
    const misnamed = misnamedBlock(document.markdown);
    if (misnamed) {
      yield {
        span: misnamed,
        message: `The widget reads a list named QUESTIONS, and this one is ${quoted(misnamed.value)}. Rename it.`,
        fixes: () => [{ title: "Rename to QUESTIONS", safety: "choice", edits: [replace(misnamed, "QUESTIONS")] }],
      };
      return;
    }
    const [stepZero] = stepZeroHeadings(document);
    if (!stepZero) return;
    yield {
      span: stepZero,
      message: "This skill loads the widget but has no QUESTIONS block for it. Declare the questions in this file.",
      fixes: () => [{ title: "Insert a QUESTIONS block", safety: "choice", edits: addIntake(document) }],
    };
  },
};
