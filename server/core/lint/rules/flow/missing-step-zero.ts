import { WIDGET_SKILL } from "../../../hosts/widget";
import { addIntake } from "../../../notations/widget/intake";
import type { Rule } from "../../rule";
import { block, STEP_ZERO } from "../examples";

export const missingStepZero: Rule<"missing-step-zero"> = {
  id: "missing-step-zero",
  level: "warning",
  summary: "Nothing hands the block to the widget.",
  explanation:
    "A block is only data. The skill must tell the model to load `elicitation-widget` and pass it the list, usually in a Step 0.",
  fix: "unsafe",
  failsTest: true,
  bad: block({}),
  good: `${block({})}\n\n${STEP_ZERO}`,
  *check(document) {
    const [first] = document.blocks;
    if (!document.hasFlow || !first || document.loadsWidget) return;
    yield {
      span: first.name,
      message: `Nothing hands these questions to the widget, so they are never asked. Load "${WIDGET_SKILL}" in a Step 0.`,
      fixes: () => [{ title: "Insert Step 0", safety: "unsafe", edits: addIntake(document) }],
    };
  },
};
