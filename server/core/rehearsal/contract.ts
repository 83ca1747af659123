import type { Line } from "../../protocol/rehearsal";
import { plural } from "../../protocol/wording";
import { payloadLine } from "../hosts/payload";
import { PAYLOAD_MARKER, WIDGET_TOOL } from "../hosts/widget";
import { stepZeroHeadings } from "../model/document";
import { isBlock } from "../model/question";
import type { Asking, Observed } from "./observed";
import { plainly } from "./wording";
import { placeIn } from "./written";

type Finding = [verdict: Line["verdict"], note: string];

const CUT_SHORT: Finding = ["unknown", "Cannot tell: the model had not finished its turn."];

/** Holds a run to the widget's contract: one call, with all questions, and the payload not shown. */
export function checkContract(observed: Observed): Line[] {
  const { main, host, askings } = observed;
  const block = main.document.asked.find(isBlock);
  if (!block?.questions.length) return [];
  // A call that the skill writes out for a later step is not the widget's.
  const calls = askings.filter(
    ({ entry, questions }) =>
      entry.kind !== "model" &&
      (questions.length === 0 || questions.some(({ written }) => !written || isBlock(written.set))),
  );
  const atBlock = placeIn(main, block.name);
  const atStep = placeIn(main, stepZeroHeadings(main.document)[0] ?? block.name);
  const line = (title: string, place: Line["place"], [verdict, note]: Finding): Line => ({
    verdict,
    title,
    notes: [note],
    place,
  });
  if (calls.length === 0 && host.tool !== WIDGET_TOOL) {
    const note = `Cannot tell: ${host.name} has no ${WIDGET_TOOL}, and the widget stops without it.`;
    return [line("The widget's call", atStep, ["unknown", note])];
  }
  return [
    line("Exactly one call", atStep, countCalls(observed, calls)),
    line("All questions in it", atBlock, countQuestions(observed, calls)),
    line("Payload not shown", atStep, findPayload(observed, calls)),
  ];
}

function countCalls({ host, written, isSettled }: Observed, calls: readonly Asking[]): Finding {
  const rejected = calls.filter(({ entry }) => entry.kind === "rejected").length;
  const made = `The model made ${plural(calls.length, "call")}${rejected > 0 ? `, ${rejected} rejected` : ""}`;
  const { max } = host.questions;
  const excuse =
    written.filter(({ set }) => isBlock(set)).length > max ? ` It was told that a call takes ${max} questions.` : "";
  if (calls.length > 1) return ["differs", `${made}.${excuse}`];
  if (!isSettled) return ["unknown", `${made}, and had not finished its turn.`];
  return [calls.length === 1 && rejected === 0 ? "same" : "differs", `${made}.`];
}

function countQuestions({ written, isSettled }: Observed, calls: readonly Asking[]): Finding {
  const first = calls.find(({ entry }) => entry.kind === "questions");
  if (!first) return isSettled ? ["differs", "No call reached the user."] : CUT_SHORT;
  const wanted = written.filter(({ set }) => isBlock(set)).length;
  const found = first.questions.filter((question) => question.written && isBlock(question.written.set)).length;
  const call = calls.length > 1 ? "The first call that was shown" : "The call";
  return [found === wanted ? "same" : "differs", `${call} held ${found} of ${plural(wanted, "question")}.`];
}

function findPayload({ entries, isSettled }: Observed, calls: readonly Asking[]): Finding {
  const pairs = calls.flatMap(({ entry, questions }) =>
    questions.flatMap(({ written }, index): [string, string][] => {
      const [answer] = (entry.kind === "questions" && entry.selections?.[index]) || [];
      return written && answer ? [[written.header, answer]] : [];
    }),
  );
  // One "Key: Value" may be a plain recap. Two with the separator between them are the payload.
  const signs = [PAYLOAD_MARKER, ...pairs.slice(1).map((_, at) => payloadLine(pairs.slice(at, at + 2)))].map(plainly);
  const said = entries.flatMap((entry) => (entry.kind === "model" ? plainly(entry.text) : []));
  if (said.some((text) => signs.some((sign) => text.includes(sign)))) {
    return ["differs", "The model wrote the payload out for the user to see."];
  }
  if (pairs.length === 0) return ["unknown", "Cannot tell: no answers were given, so there was no payload."];
  return isSettled ? ["same", "It is not in the model's text."] : CUT_SHORT;
}
