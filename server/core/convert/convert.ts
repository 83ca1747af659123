import type { Conversion } from "../../protocol/requests";
import { HOSTS, hostById } from "../hosts/tools";
import { OPENING_LINE, WIDGET } from "../hosts/widget";
import { check } from "../lint/check";
import { ruleById } from "../lint/rules";
import type { Document } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import { blockText, fenced, HAND_OFF, STEP_ZERO_HEADING } from "../notations/code/sections";
import type { Edit } from "../text/edit";
import { spanAt } from "../text/span";
import { fitTo } from "./fit";
import { inPlace } from "./in-place";
import { Losses, toPortable } from "./portable";
import { toPlainQuestions, writeCalls, writeMcp, writeText } from "./writers";

export const TARGETS: readonly { id: string; title: string }[] = [
  ...HOSTS.filter(({ isFlat }) => !isFlat).map(({ id, name, tool }) => ({
    id,
    title: name === tool ? name : `${name} (${tool})`,
  })),
  { id: "mcp", title: "MCP form elicitation" },
  { id: "text", title: "Plain text" },
];

/** `edits` put the result in place, where a call can simply become the skill's block. */
export type Converted = (Conversion & { edits?: Edit[] }) | { refusal: string };

/** Writes some sets of a skill for another host. By default that is its block, or else all its calls. */
export function convert(
  document: Document,
  to: string,
  sets: readonly QuestionSet[] = defaultSets(document, to),
): Converted {
  const unread = check(document).find(({ rule, severity, span }) => {
    const isInBlock = spanAt(sets, span.start)?.strictness === "exact";
    return severity === "error" && (isInBlock ? rule === "syntax-error" : ruleById(rule)?.stopsReading);
  });
  if (unread) return { refusal: `Line ${document.source.positionAt(unread.span.start).line + 1}: ${unread.message}` };

  const losses = new Losses();
  const host = hostById(to);
  const portable = toPortable(sets, losses);
  const questions = host ? fitTo(host, portable, losses) : portable;
  if (questions.length === 0) return { refusal: ["There are no questions to convert.", ...losses.list()].join(" ") };
  if (sets.length < document.asked.length && sets.some(isBlock))
    losses.add("The skill's other blocks and calls are not included");
  if (sets.some((set) => set.host.addsOther) && !host?.addsOther)
    losses.add('There is no "Other" choice for the user\'s own words');
  if (sets.some((set) => set.host !== host))
    losses.add("Answers come back in another shape, so check the steps that use them");
  if (host?.onlyIn)
    losses.add(`${host.name} has this tool in ${host.onlyIn} only, so say what the model should do in other modes`);
  if (sets.length > 1)
    losses.add("Questions from separate calls are asked together, also those that a step asked only sometimes");
  const result = (text: string, language: Conversion["language"]): Conversion => ({
    text: `${text}\n`,
    language,
    losses: losses.list(),
  });

  if (!host)
    return to === "mcp"
      ? result(writeMcp(questions, OPENING_LINE, losses), "json")
      : result(writeText(questions, OPENING_LINE), "plaintext");
  if (host !== WIDGET) return result(writeCalls(host, questions, losses), "markdown");

  const plain = toPlainQuestions(questions, losses);
  return {
    ...result(`${fenced(blockText(plain))}\n\n${STEP_ZERO_HEADING}\n\n${HAND_OFF}`, "markdown"),
    edits: inPlace(document, sets, questions, plain),
  };
}

function defaultSets({ asked }: Document, to: string): QuestionSet[] {
  const blocks = asked.filter(isBlock);
  const calls = asked.filter((set) => !isBlock(set));
  const [preferred, other] = to === WIDGET.id ? [calls, blocks] : [blocks, calls];
  return preferred.length > 0 ? preferred : other;
}
