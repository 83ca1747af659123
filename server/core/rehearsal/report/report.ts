// Turns a run into what its author needs to know: which questions were asked, and what was done before each answer.

import type { Comparison, Line } from "../../../protocol/rehearsal";
import { plural } from "../../../protocol/wording";
import { listed } from "../../text/words";
import { type Action, isChange } from "../actions";
import { checkContract } from "./contract";
import { compareQuestion } from "./differences";
import { type Observed, shownIn } from "./observed";
import { actionsBetween, callsIn, orderOf, silenceAt } from "./order";
import { isRepeatable } from "./pairing";
import { askedInText, unasked, untraced } from "./unpaired";
import { placeIn, type Written } from "./written";

const GRAVEST_FIRST: readonly Line["verdict"][] = ["fails", "differs", "fact", "same", "unknown"];

/** Sets what a model did beside what the skill's files say: first counts and order, and then wording. */
export function reportOn(observed: Observed): Comparison {
  const asked = new Set(shownIn(observed).flatMap(({ written }) => written ?? []));
  // What is only likely a question is not missed.
  const counted = observed.written.filter((each) => each.set.confidence !== "likely" || asked.has(each));
  const sorted = (lines: Line[]): Line[] =>
    lines.sort((a, b) => GRAVEST_FIRST.indexOf(a.verdict) - GRAVEST_FIRST.indexOf(b.verdict));
  const parts = {
    order: orderOf(observed),
    contract: checkContract(observed),
    questions: sorted([...askedOtherwise(observed), ...unasked(observed, counted), ...unreadPlaces(observed)]),
    wording: sorted(wordingOf(observed)),
  };
  const has = (wanted: Line["verdict"], lines = Object.values(parts).flat()): boolean =>
    lines.some(({ verdict }) => verdict === wanted);
  const deeds = deedsWithoutAnswer(observed);
  const headline = [
    countOf(observed, asked, counted),
    ...(has("fails") ? ["The model acted without the answer that the skill requires."] : deeds),
    ...(has("differs", parts.contract) ? ["The widget's contract was broken."] : []),
  ].join(" ");
  const isClear = asked.size > 0 && deeds.length === 0 && !has("unknown");
  const verdict = (["fails", "differs"] as const).find((each) => has(each)) ?? (isClear ? "same" : "unknown");
  return { verdict, headline, ...parts };
}

function countOf(observed: Observed, asked: ReadonlySet<Written>, counted: readonly Written[]): string {
  const others = shownIn(observed).filter(({ written }) => !written).length;
  if (counted.length === 0)
    return `No written question could be read in the skill. The model asked ${plural(others, "question")} with the tool.`;
  // One that was not traced may be a written one in all new words.
  const seen = others > 0 && asked.size < counted.length ? " seen to be" : "";
  const besides = others > 0 ? `, besides ${others} that could not be found in the skill` : "";
  return `${asked.size} of ${counted.length} questions ${asked.size > 1 ? "were" : "was"}${seen} asked with the tool${besides}.`;
}

/** What may have changed things before the first answer, or after a call that got none. */
function deedsWithoutAnswer({ entries }: Observed): string[] {
  const calls = callsIn(entries);
  const tell = (when: string, actions: Action[]): string[] => {
    const count = (wanted: Action["verb"]): number => actions.filter(({ verb }) => verb === wanted).length;
    const ran = count("run") > 0 ? [`ran ${plural(count("run"), "command")}`] : [];
    const wrote = count("write") > 0 ? [`made ${plural(count("write"), "file change")}`] : [];
    return actions.some(isChange) ? [`${when}, the model ${listed([...ran, ...wrote], "and")}.`] : [];
  };
  const afterSilence = calls.flatMap((call, at) =>
    silenceAt(call) ? actionsBetween(entries, call, calls[at + 1]) : [],
  );
  return [
    ...tell(
      calls.length > 0 ? "Before the first answer" : "With no call of it",
      actionsBetween(entries, undefined, calls[0]),
    ),
    ...tell("After a call that got no answer", afterSilence),
  ];
}

/** All asking but that of a written question with the tool, once. */
function askedOtherwise(observed: Observed): Line[] {
  const repeats = new Map<Written, number>();
  const lines = observed.askings.flatMap((asking): Line[] => {
    const { entry, questions } = asking;
    const place = questions.find(({ written }) => written)?.written?.place;
    if (entry.kind === "rejected")
      return [{ verdict: "differs", title: "Call rejected", notes: [entry.reason], place }];
    if (entry.kind === "model") return questions.map((traced) => askedInText(observed, asking, traced));
    for (const { asked, written, isAgain } of questions)
      if (written && isAgain && !isRepeatable(written, asked)) repeats.set(written, (repeats.get(written) ?? 1) + 1);
    return questions.flatMap(({ asked, written }) => (written ? [] : untraced(observed, asked)));
  });
  for (const [{ set, place }, times] of repeats) {
    const notes = [
      `The tool asked it ${times} times.${set.host.asksOnce ? "" : " Cannot tell if the skill means that."}`,
    ];
    lines.push({ verdict: set.host.asksOnce ? "differs" : "unknown", title: "Asked again", notes, place });
  }
  return lines;
}

function unreadPlaces({ seen }: Observed): Line[] {
  const places = seen.flatMap((script) => script.document.unread.map((mention) => placeIn(script, mention)));
  const note = `The skill names a question tool at ${plural(places.length, "place")} where no question could be read.`;
  return places.length > 0 ? [{ verdict: "fact", title: "Not counted", notes: [note], place: places[0] }] : [];
}

function wordingOf(observed: Observed): Line[] {
  const shown = shownIn(observed);
  const lines = shown.flatMap(({ asked, written }) => {
    // The rest of a long list may stand in a follow-up, which has no source of its own.
    const others = shown
      .filter((each) => (each.written ?? written) === written && each.asked !== asked)
      .map((each) => each.asked);
    return written ? compareQuestion(written, asked, others) : [];
  });
  return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
}
