import { stepZeroHeadings } from "../../../model/document";
import type { Rule } from "../../rule";
import { block, STEP_ZERO } from "../examples";

export const repeatedStepZero: Rule<"repeated-step-zero"> = {
  id: "repeated-step-zero",
  level: "warning",
  summary: "A skill has a second Step 0 heading.",
  explanation:
    "The widget asks once, and a second Step 0 invites the model to ask again. Steps such as 0a and 0.1 are different steps, and are not reported.",
  bad: `${block({})}\n\n${STEP_ZERO}\n\n## Step 0: More questions`,
  good: `${block({})}\n\n${STEP_ZERO}\n\n## Step 1: Draft`,
  *check(document) {
    const [first, ...others] = document.hasFlow ? stepZeroHeadings(document) : [];
    if (!first) return;
    for (const span of others) {
      const message =
        "This skill already has a Step 0, and the intake runs only once. Merge the two, or renumber this one.";
      yield { span, message, related: { span: first, message: "The first Step 0" } };
    }
  },
};
