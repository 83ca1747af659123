import { SEVERITY_OF } from "../../../hosts/host";
import { hasPlaceholder } from "../../../model/placeholders";
import { asString, type Node } from "../../../syntax/tree";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";
import { exactly, repeats } from "../repeats";

export const duplicateQuestion: Rule = {
  id: "duplicate-question",
  level: "warning",
  summary: "Two questions have the same text.",
  explanation:
    "Hosts return answers by question text, so the two answers cannot be told apart. `AskUserQuestion` rejects such a call, and there this is an error.",
  bad: block({}, { ...SECOND, question: '"Which tone fits?"' }),
  good: block({}, SECOND),
  *check({ sets }) {
    for (const { host, kind, questions } of sets) {
      const strength = host.unique.question;
      if (!strength) continue;
      const texts = questions.map(({ text }) => text);
      for (const [text, first] of repeats(texts, exactly)) {
        if (kind === "call" && (hasPlaceholder(text.value) || !asString(text as Node))) continue;
        yield {
          span: text,
          severity: SEVERITY_OF[strength],
          message: `This question is already asked, and ${kind === "block" ? "the host" : host.name} returns answers by question text. Reword one of the two.`,
          related: { span: first, message: "First asked here" },
        };
      }
    }
  },
};
