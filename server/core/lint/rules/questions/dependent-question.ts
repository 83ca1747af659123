import { widgetQuestions } from "../../../model/symbols";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

/** "Above 40", "above average" and "above the fold" point to no text. */
const MEASURE = String.raw`[ -](?:\d|average|ground|the[ -](?:fold|line))`;
const POINTS_UP = `(?:the|of|from|see|listed|shown|described|mentioned) above(?!${MEASURE})|(?:options?|list|question) above`;
const RECALLS =
  "as (?:mentioned|discussed|described|noted|stated)|aforementioned|(?:mentioned|discussed) (?:earlier|before)";
const EARLIER_QUESTION = "(?:previous|preceding|last|earlier) (?:question|answer)";
const LEANING = new RegExp(String.raw`\b(?:${POINTS_UP}|${RECALLS}|${EARLIER_QUESTION})\b`, "i");

export const dependentQuestion: Rule<"dependent-question"> = {
  id: "dependent-question",
  level: "info",
  summary: "A question refers to something that the user cannot see.",
  explanation:
    'All the cards appear at once, without the skill\'s text around them. Words such as "above", or a mention of an earlier answer, point to something that the user cannot see.',
  bad: block({ question: '"Which of the above fits?"' }),
  good: block({}),
  *check(document) {
    for (const { text } of widgetQuestions(document)) {
      const phrase = text && LEANING.exec(text.value)?.[0];
      if (!phrase) continue;
      const start = text.start + Math.max(0, document.source.text.slice(text.start, text.end).indexOf(phrase));
      const message = `${quoted(phrase)} points to something the user cannot see. Say it in the question itself.`;
      yield { span: { start, end: start + phrase.length }, message };
    }
  },
};
