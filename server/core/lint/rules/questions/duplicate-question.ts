import { isFilledIn, severityIn } from "../../../model/question";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";
import { exactly, repeats } from "../repeats";

export const duplicateQuestion: Rule<"duplicate-question"> = {
  id: "duplicate-question",
  level: "warning",
  summary: "Two questions have the same text.",
  explanation:
    "Hosts return answers by question text, so the two answers cannot be told apart. `AskUserQuestion` rejects such a call, and there this is an error.",
  bad: block({}, { ...SECOND, question: '"Which tone fits?"' }),
  good: block({}, SECOND),
  *check({ sets }) {
    for (const set of sets) {
      const { host, questions } = set;
      const strength = host.unique.question;
      if (!strength) continue;
      const texts = questions.map(({ text }) => text);
      for (const [text, first] of repeats(texts, exactly)) {
        if (isFilledIn(set, text)) continue;
        yield {
          span: text,
          severity: severityIn(set, strength),
          message: `This question is already asked, and ${host.reply.returnedBy?.question ?? host.name} returns answers by question text. Reword one of the two.`,
          related: { span: first, message: "First asked here" },
        };
      }
    }
  },
};
