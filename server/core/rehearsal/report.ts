import type { Asked, Comparison, Entry, Line, SkillFile } from "../../protocol/rehearsal";
import { plural } from "../../protocol/wording";
import type { Host } from "../hosts/host";
import { isBlock } from "../model/question";
import { checkContract } from "./contract";
import { compareQuestion, sideOf } from "./differences";
import { type Asking, type Observed, observe } from "./observed";
import { isRepeatable } from "./pairing";
import { unasked, unwritten } from "./unpaired";
import { placeIn, readScripts, type Written } from "./written";

const ORDER: readonly Line["verdict"][] = ["differs", "same", "unknown"];

/** Sets what a model asked beside what the skill's files say, from the transcript alone. */
export function compareRehearsal(host: Host, files: readonly SkillFile[], entries: readonly Entry[]): Comparison {
  const [main, ...sides] = readScripts(files);
  if (!main) throw new Error("A rehearsal needs the skill's SKILL.md.");
  const observed = observe(host, main, sides, entries);
  const contract = checkContract(observed);
  const questions = [
    ...observed.askings.flatMap((asking) => linesOf(observed, asking)),
    ...observed.written.flatMap((written) => unasked(observed, written)),
  ].sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  return { ...summarise(contract, questions), contract, questions };
}

function summarise(contract: readonly Line[], questions: readonly Line[]): Pick<Comparison, "verdict" | "headline"> {
  const count = (lines: readonly Line[], wanted: Line["verdict"]): number =>
    lines.filter(({ verdict }) => verdict === wanted).length;
  const all = [...contract, ...questions];
  const differences = count(questions, "differs");
  const faults = [
    ...(differences > 0 ? [`${plural(differences, "difference")} from the skill's questions.`] : []),
    ...(count(contract, "differs") > 0 ? ["The widget's contract was broken."] : []),
  ];
  if (faults.length > 0) return { verdict: "differs", headline: faults.join(" ") };
  if (all.length === 0) {
    return { verdict: "unknown", headline: "Nothing was asked, and no question could be read in the skill." };
  }
  if (count(questions, "same") === 0) return { verdict: "unknown", headline: "This run gives nothing to compare." };
  // A line that agrees has a note only where a part of it is in doubt.
  const doubts =
    count(all, "unknown") + questions.filter(({ verdict, notes }) => verdict === "same" && notes[0]).length;
  return doubts > 0
    ? { verdict: "unknown", headline: `No difference was seen, with ${plural(doubts, "point")} in doubt.` }
    : { verdict: "same", headline: "The model asked what the skill says." };
}

function linesOf(observed: Observed, asking: Asking): Line[] {
  const { entry, questions } = asking;
  const known = questions.find(({ written }) => written)?.written;
  const first = known ?? observed.written[0];
  // What has no source of its own is linked to the questions that it came with.
  const place = first ? placeIn(first.script, first.set.name) : placeIn(observed.main);
  if (entry.kind === "rejected") return [{ verdict: "differs", title: "Call rejected", notes: [entry.reason], place }];

  return questions.map(({ asked, written, isAgain }): Line => {
    if (entry.kind === "model") return askedInText(observed, asked, written, place);
    if (!written) return unwritten(observed, asking, asked, place);
    const line = compareQuestion(written, asked);
    if (!isAgain || isRepeatable(written, asked)) return line;
    if (isBlock(written.set)) return { ...line, verdict: "differs", title: "Asked again" };
    return { ...line, notes: [...line.notes, "It was asked before. Cannot tell if the skill means that."] };
  });
}

function askedInText({ host }: Observed, asked: Asked, written: Written | undefined, place: Line["place"]): Line {
  const line = { title: "Asked as plain text", asked: sideOf(asked.question, asked.options) };
  if (!written) {
    const notes = [
      "It is like no question that could be read in the skill. Cannot tell if it should have been a call.",
    ];
    return { ...line, verdict: "unknown", notes, place };
  }
  const notes = [`The model did not call ${host.tool} for it.`];
  return { ...line, verdict: "differs", notes, written: sideOf(written.text, written.options), place: written.place };
}
