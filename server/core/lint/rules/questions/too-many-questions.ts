import { demands, describeLimit } from "../../../hosts/host";
import { countQuestions } from "../../../model/document";
import { type QuestionSet, severityIn, strictestHost } from "../../../model/question";
import { notationOf } from "../../../notations";
import { rewordAsSeveral } from "../../../notations/lead-in";
import { type Attempt, offer } from "../../../text/edit";
import { addTo } from "../../../text/groups";
import type { Span } from "../../../text/span";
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
    "The level depends on how strictly the host enforces its limit. A widget block has no limit. Questions in Markdown, or in separate code fences, are counted together only if your text says that they share a call. A call that is part of other code cannot be split for you.",
  fix: "unsafe",
  bad: call(...ASKED),
  good: call(...ASKED.slice(0, 4)),
  *check(document) {
    for (const [set, ...others] of callsOf(document.sets)) {
      const count = countQuestions([set, ...others]);
      const broken = strictestHost(set, ({ questions }) => count > questions.max && questions.strength);
      if (!broken || (set.isDamaged && !set.isClosed)) continue;
      const { host, strength } = broken;
      const calls = Math.ceil(count / host.questions.max);
      // Separate fences are one call only because a sentence says so.
      const strictness = others.length > 0 && set.strictness === "sketch" ? "loose" : set.strictness;
      const split = (): Attempt =>
        others.length > 0
          ? rewordAsSeveral(document, set, host.questions.max, count)
          : notationOf(set).splitCall(document, set, host.questions.max);
      yield {
        span: (others.length > 0 && set.sharedCall) || set.name,
        severity: severityIn({ ...set, strictness }, strength),
        message: `${demands(host, strength)} ${describeLimit(host.questions)} questions in a call, and this one has ${count}. Split it into ${calls} calls.`,
        fixes: () => offer(`Split into ${calls} calls`, strictness === "loose" ? "choice" : "unsafe", split()),
      };
    }
  },
};

/** The sets, grouped by the call that they go out in. */
function callsOf(sets: readonly QuestionSet[]): Iterable<[QuestionSet, ...QuestionSet[]]> {
  const calls = new Map<Span, QuestionSet[]>();
  for (const set of sets) addTo(calls, set.sharedCall ?? set, set);
  return calls.values() as Iterable<[QuestionSet, ...QuestionSet[]]>;
}
