import { demands } from "../../../hosts/host";
import { isFilledIn, severityIn, stringOf } from "../../../model/question";
import { characterCount } from "../../../text/words";
import type { Rule } from "../../rule";
import { call } from "../examples";

export const longHeader: Rule<"long-header"> = {
  id: "long-header",
  level: "info",
  summary: "A question's `header` is longer than its host asks for.",
  explanation:
    "A header is drawn as a small tag. Claude Code, Codex and Qwen Code advise at most 12 characters, Gemini CLI 16 and OpenCode 30. VS Code's schema sets a limit of 50, so there the finding is a warning.",
  bad: call('question: "Which tone fits?", header: "Tone of the notes"'),
  good: call('question: "Which tone fits?", header: "Tone"'),
  *check({ sets }) {
    for (const set of sets) {
      const { host, questions } = set;
      if (!host.header) continue;
      const { max, strength } = host.header;
      for (const { values, isDamaged } of questions) {
        const header = stringOf(values.header);
        const length = characterCount(header?.value ?? "");
        if (!header || length <= max || isDamaged || isFilledIn(set, header)) continue;
        const message = `${demands(host, strength)} a header of up to ${max} characters, and this one has ${length}. Shorten it.`;
        yield { span: header, severity: severityIn(set, strength), message };
      }
    }
  },
};
