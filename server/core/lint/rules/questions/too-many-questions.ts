import { demands, describeLimit } from "../../../hosts/host";
import { severityIn } from "../../../model/question";
import { notationOf } from "../../../notations";
import { offer } from "../../../text/edit";
import type { Rule } from "../../rule";
import { call } from "../examples";

const ASKED = ["Tone", "Length", "Audience", "Language", "Format"].map(
  (name) => `question: "${name}?", options: [...]`,
);

export const tooManyQuestions: Rule<"too-many-questions"> = {
  id: "too-many-questions",
  level: "error",
  summary: "A call has more questions than its host takes at once.",
  explanation:
    "The level follows how hard the host's limit is. A widget block has no maximum. The fix is offered only where the call is a statement of its own.",
  fix: "unsafe",
  bad: call(...ASKED),
  good: call(...ASKED.slice(0, 4)),
  *check(document) {
    for (const set of document.sets) {
      const { host, questions } = set;
      const { max, strength } = host.questions;
      if (questions.length <= max || (set.isDamaged && !set.isClosed)) continue;
      const calls = Math.ceil(questions.length / max);
      yield {
        span: set.name,
        severity: severityIn(set, strength),
        message: `${demands(host, strength)} ${describeLimit(host.questions)} questions in a call, and this one has ${questions.length}. Split it into ${calls} calls.`,
        fixes: () => offer(`Split into ${calls} calls`, "unsafe", notationOf(set).splitCall(document, set, max)),
      };
    }
  },
};
