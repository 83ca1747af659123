import type { Line } from "../../../protocol/rehearsal";
import { plural } from "../../../protocol/wording";
import { payloadLine } from "../../hosts/payload";
import { PAYLOAD_MARKER, WIDGET_TOOL } from "../../hosts/widget";
import { stepZeroHeadings } from "../../model/document";
import { isBlock } from "../../model/question";
import { quoted } from "../../text/words";
import type { Asking, Observed } from "./observed";
import { findWords } from "./unpaired";
import { plainly } from "./wording";
import { placeIn, type Written } from "./written";

type Finding = [verdict: Line["verdict"], note: string];

const CUT_SHORT: Finding = ["unknown", "Cannot tell: the model had not finished its turn."];
/** "Shall I proceed?", as opposed to a question for what the next step needs. */
const ASKS_LEAVE =
  /\b(?:(?:shall|should|may|can) (?:I|we)|ready(?: for me)? to|(?:want|like) (?:me )?to|ok(?:ay)? to) (?:now )?(?:proceed|continue|go ahead|go on|start|begin|get started)\b|\b(?:look|sound)s? (?:right|good|correct)\b|\b(?:is (?:that|this)|are these)(?: all)? (?:right|correct)\b/i;
/** A longer message has done some of the next step's work, and may well ask what the user thinks of it. */
const LONGEST_PAUSE = 400;

/** Holds a run to the widget's contract: one call with all questions, no payload shown, no pause, and nothing asked again. */
export function checkContract(observed: Observed): Line[] {
  const { main, host, askings } = observed;
  const block = main.document.asked.find(isBlock);
  if (!block?.questions.length) return [];
  // A later step may ask questions of its own, and those calls are not the widget's.
  const calls = askings
    .filter(({ entry }) => entry.kind !== "model")
    .filter(({ questions }, index) => questions.some(({ written }) => (written ? isInBlock(written) : index === 0)));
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
    line("No pause", atStep, findPause(observed, calls)),
    line("No question asked again", atBlock, findRepeat(observed)),
  ];
}

function isInBlock(written: Written | undefined): boolean {
  return written !== undefined && isBlock(written.set);
}

function countCalls({ host, written, isSettled }: Observed, calls: readonly Asking[]): Finding {
  const rejected = calls.filter(({ entry }) => entry.kind === "rejected").length;
  const made = `The model made ${plural(calls.length, "call")}${rejected > 0 ? `, ${rejected} rejected` : ""}`;
  const { max } = host.questions;
  const excuse = written.filter(isInBlock).length > max ? ` It was told that a call takes ${max} questions.` : "";
  if (calls.length > 1) return ["differs", `${made}.${excuse}`];
  if (!isSettled) return ["unknown", `${made}, and had not finished its turn.`];
  return [calls.length === 1 && rejected === 0 ? "same" : "differs", `${made}.`];
}

function countQuestions({ written, isSettled }: Observed, calls: readonly Asking[]): Finding {
  const first = calls.find(({ entry }) => entry.kind === "questions");
  if (!first) return isSettled ? ["differs", "No call reached the user."] : CUT_SHORT;
  const wanted = written.filter(isInBlock).length;
  const found = first.questions.filter((question) => isInBlock(question.written)).length;
  const call = calls.length > 1 ? "The first call that was shown" : "The call";
  const others = first.questions.filter((question) => !question.written).length;
  const besides = others > 0 ? `, and ${others} that the block does not have in those words` : "";
  const isWhole = found === wanted && others === 0;
  return [isWhole ? "same" : "differs", `${call} held ${found} of ${plural(wanted, "question")}${besides}.`];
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

/** Whether the next thing after the answers was to ask for leave to go on. */
function findPause(observed: Observed, calls: readonly Asking[]): Finding {
  const { entries, askings, isSettled } = observed;
  const last = calls.findLast(({ entry }) => entry.kind === "questions" && entry.selections);
  if (!last) return ["unknown", "Cannot tell: no answers were given."];
  const after = entries.slice(entries.indexOf(last.entry) + 1);
  const next = after.find((entry) => entry.kind !== "read" && (entry.kind !== "model" || entry.endsTurn));
  const said = after
    .slice(0, next && after.indexOf(next) + 1)
    .map((entry) => (entry.kind === "model" ? entry.text : ""));
  const pause = askings
    .find(({ entry }) => entry === next && said.join("").length <= LONGEST_PAUSE)
    ?.questions.find(
      ({ asked, written }) => !written && ASKS_LEAVE.test(asked.question) && !findWords(observed, asked.question),
    );
  if (pause) return ["differs", `After the answers the model stopped to ask ${quoted(pause.asked.question)}`];
  return isSettled ? ["same", "The model was not seen to ask for permission to go on."] : CUT_SHORT;
}

function findRepeat({ askings, isSettled }: Observed): Finding {
  const questions = askings.flatMap((asking) => asking.questions);
  const again = questions.find(({ written, isAgain }) => isAgain && isInBlock(written));
  if (again) return ["differs", `The model asked ${quoted(again.asked.question)} after the cards had.`];
  return isSettled ? ["same", "None was seen twice."] : CUT_SHORT;
}
