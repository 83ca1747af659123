import type { Asked } from "../../protocol/rehearsal";
import type { Host } from "../hosts/host";
import { hostsOf } from "../model/question";
import { wholly } from "./options";
import { asPhrase, fills, isQuestion, overlapOf, plainLabel, plainly, stemsOf } from "./wording";
import type { Written } from "./written";

/** A likeness below this is chance. Two thirds of the telling words reach it, or two thirds of the options. */
const LEAST_LIKENESS = 0.66;
const WEIGHTS = { sameWording: 2, sameHeader: 0.5, commonOptions: 0.25, targetsTool: 0.01 };
/** Options that any question may have. */
const COMMON_OPTIONS = new Set(["yes", "no", "other", "cancel", "skip", "none", "not sure"]);

/** A card, or a sentence of a message with the `passage` that starts at it, where options may be named. */
export type Candidate = Asked & { passage?: string };

/** What a question is known by. It is worked out once, since each is held against many. */
interface Marks {
  text: string;
  header: string;
  stems: Set<string>;
  options: { label: string; whole: string; phrase: string }[];
  passage: string | undefined;
}

function marksOf({
  question,
  header,
  options,
  passage,
}: Pick<Candidate, "question" | "header" | "options" | "passage">): Marks {
  return {
    text: plainly(question),
    header: plainly(header),
    stems: stemsOf(question),
    options: options.map((option) => ({
      label: plainLabel(option.label),
      whole: wholly(option),
      phrase: asPhrase(plainLabel(option.label)),
    })),
    passage: passage && asPhrase(passage),
  };
}

function isWorded(wording: Written["wording"], written: string, asked: string): boolean {
  return wording === "template" ? fills(written, asked) : written !== "" && written === asked;
}

export function hasWordingOf({ wording, text }: Written, asked: Asked): boolean {
  return isWorded(wording, plainly(text), plainly(asked.question));
}

/** A question with placeholders may be asked once for each of several things. */
export function isRepeatable(written: Written, asked: Asked): boolean {
  return written.wording === "template" && hasWordingOf(written, asked);
}

/** Tells which written question an asked one is. */
export class Pairing {
  private readonly marks = new Map<Written, Marks>();

  constructor(
    written: readonly Written[],
    private readonly host: Host,
  ) {
    for (const each of written) {
      const options = each.options.filter(({ isTemplate }) => !isTemplate);
      this.marks.set(each, marksOf({ question: each.text, header: each.header, options }));
    }
  }

  /** Pairs the questions of one call or message, the most alike first. Among equals, one not yet `used` wins. */
  pair(questions: readonly Candidate[], used: ReadonlySet<Written>): Map<Asked, Written> {
    const candidates = questions.flatMap((asked) => {
      const marks = marksOf(asked);
      return [...this.marks].flatMap(([written, writtenMarks]) => {
        const shared = sharedOptions(writtenMarks, marks);
        // "Choose a tone:" asks if the options follow. "The tone is:" does not.
        if (asked.passage && shared.length < 2 && !isQuestion(asked.question)) return [];
        const likeness = likenessOf(written, writtenMarks, marks, shared);
        const rank = likeness + (hostsOf(written.set).includes(this.host) ? WEIGHTS.targetsTool : 0);
        return likeness >= LEAST_LIKENESS ? { asked, written, rank } : [];
      });
    });
    candidates.sort((a, b) => b.rank - a.rank || Number(used.has(a.written)) - Number(used.has(b.written)));
    const pairs = new Map<Asked, Written>();
    const taken = new Set<Written>();
    for (const { asked, written } of candidates) {
      if (pairs.has(asked) || (taken.has(written) && !isRepeatable(written, asked))) continue;
      pairs.set(asked, written);
      taken.add(written);
    }
    return pairs;
  }
}

function sharedOptions(written: Marks, { options, passage }: Marks): Marks["options"] {
  return written.options.filter(({ label, whole, phrase }) =>
    passage ? passage.includes(phrase) : options.some((option) => option.label === label || option.whole === whole),
  );
}

function likenessOf({ wording }: Written, written: Marks, asked: Marks, shared: Marks["options"]): number {
  const offered = asked.passage ? shared.length : asked.options.length;
  const options = shared.length && (2 * shared.length) / (written.options.length + offered);
  // One option that a sentence happens to name says as little as Yes and No.
  const sayLittle = shared.every(({ label }) => COMMON_OPTIONS.has(label)) || (!!asked.passage && shared.length < 2);
  return (
    (isWorded(wording, written.text, asked.text) ? WEIGHTS.sameWording : overlapOf(written.stems, asked.stems)) +
    options * (sayLittle ? WEIGHTS.commonOptions : 1) +
    (written.header && written.header === asked.header ? WEIGHTS.sameHeader : 0)
  );
}
