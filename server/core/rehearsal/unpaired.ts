import type { Asked, Line } from "../../protocol/rehearsal";
import { WIDGET_TOOL } from "../hosts/widget";
import { headingsOf } from "../model/document";
import { isBlock } from "../model/question";
import { indexAtOrBefore } from "../text/span";
import { sideOf } from "./differences";
import type { Asking, Observed } from "./observed";
import { plainly } from "./wording";
import { goTogether, placeIn, type Script, type Written } from "./written";

type Place = Line["place"];

/** The line for an asked question that is like none in the skill. It is invented only if the skill has no room for it. */
export function unwritten(observed: Observed, asking: Asking, asked: Asked, place: Place): Line {
  const side = sideOf(asked.question, asked.options);
  const doubt = (note: string, at: Place): Line => ({
    verdict: "unknown",
    title: "Asked, with nothing to compare",
    notes: [note],
    asked: side,
    place: at,
  });
  const quote = findWords(observed, asked.question);
  if (quote) return doubt("The skill has these words, but not in a form whose options can be read.", quote);
  const room = findRoom(observed, asking);
  if (room) return doubt("The skill leaves a question to the model here, so cannot tell if it was invented.", room);
  if (observed.written.length === 0) {
    return doubt("No question could be read in the skill, so cannot tell if it was invented.", place);
  }
  const notes = ["It is like no question that could be read in the skill."];
  return { verdict: "differs", title: "Invented", notes, asked: side, place };
}

function findWords({ scripts, written }: Observed, words: string): Place | undefined {
  if (!words.trim() || written.some(({ text }) => plainly(text) === plainly(words))) return undefined;
  for (const script of scripts) {
    const start = script.document.source.text.indexOf(words);
    if (start >= 0) return placeIn(script, { start, end: start + words.length });
  }
  return undefined;
}

/** Where the skill lets the model make up a question: in the call that this one came with, or else anywhere. */
function findRoom({ scripts, written, askings }: Observed, { questions }: Asking): Place | undefined {
  const traced = new Set(askings.flatMap((asking) => asking.questions.map((question) => question.written)));
  const company = questions.flatMap((question) => question.written ?? []);
  const open = written
    .filter((each) => company.length === 0 || company.some((other) => goTogether(each, other)))
    .find((each) => each.set.isOpenEnded || each.set.isDamaged || (isVague(each) && !traced.has(each)));
  return open?.place ?? (company.length > 0 ? undefined : scripts.flatMap(bareMentionsIn)[0]);
}

/** Where a section names a question tool, and writes no question out. */
function bareMentionsIn(script: Script): Place[] {
  const { document } = script;
  const headings = headingsOf(document);
  const written = new Set(
    document.asked.flatMap((set) => (set.questions.length > 0 ? indexAtOrBefore(headings, set.start) : [])),
  );
  return document.mentions
    .filter(({ start }) => !written.has(indexAtOrBefore(headings, start)))
    .map((mention) => placeIn(script, mention));
}

/** It lays down too little to be known again. */
function isVague({ wording, options }: Written): boolean {
  return wording === "none" && options.filter(({ isTemplate, isCertain }) => isCertain && !isTemplate).length < 2;
}

/** The line for a written question that the user never saw, if this is one. */
export function unasked(observed: Observed, written: Written): Line[] {
  const has = ({ questions }: Asking): boolean => questions.some((question) => question.written === written);
  if (observed.askings.some((asking) => asking.entry.kind !== "rejected" && has(asking))) return [];
  const [verdict, note] = whyUnasked(observed, written, observed.askings.some(has));
  const title = verdict === "differs" ? "Dropped" : "Not asked";
  return [{ verdict, title, notes: [note], written: sideOf(written.text, written.options), place: written.place }];
}

function whyUnasked(observed: Observed, written: Written, wasRejected: boolean): [Line["verdict"], string] {
  const { host, main, entries, askings, isSettled } = observed;
  const { set, script } = written;
  const traced = askings.flatMap(({ questions }) => questions);
  const wasReached = traced.some((question) => question.written && goTogether(question.written, written));
  if (!wasReached && script !== main && !entries.some((entry) => entry.kind === "read" && entry.path === script.path)) {
    return ["unknown", `The model did not read ${script.path}.`];
  }
  if (!isSettled) return ["unknown", "Cannot tell if it was dropped: the model had not finished its turn."];
  const latest = askings.at(-1);
  const isWaiting = latest?.entry === entries.findLast(({ kind }) => kind === "model");
  if (isWaiting && latest?.questions.some((question) => question.written)) {
    return ["unknown", "Cannot tell if it was dropped: the model waits for a reply, and may ask it next."];
  }
  if (wasRejected) return ["differs", "It was only in a rejected call, so the user never saw it."];
  if (isVague(written) && traced.some((question) => !question.written)) {
    return ["unknown", "The skill says too little of it to tell if it is among those that were asked."];
  }
  if (wasReached) return ["differs", "The model asked others that are written with it."];
  if (isBlock(set) && host.tool === WIDGET_TOOL) return ["differs", "The widget asks every question at Step 0."];
  return ["unknown", "Cannot tell if it was dropped, or stands in a step that this run did not reach."];
}
