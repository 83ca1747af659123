import type { Asked } from "../../../protocol/rehearsal";
import type { Host } from "../../hosts/host";
import { literalPartsOf } from "../../model/placeholders";
import { hostsOf } from "../../model/question";
import { isMisread, matchOptions } from "./options";
import { asPhrase, fills, hasOwnWords, overlapOf, plainLabel, plainly, stemsOf } from "./wording";
import type { Written } from "./written";

/** A likeness below this is chance. Two thirds of the telling words reach it, or two thirds of the options. */
const LEAST_LIKENESS = 0.66;
const WEIGHTS = { sameWording: 2, sameHeader: 0.5, commonOptions: 0.25, relabelled: 0.75, targetsTool: 0.01 };
/** Options that any question may have. */
const COMMON_OPTIONS = new Set(["yes", "no", "other", "cancel", "skip", "none", "not sure"]);

/** A card, or a sentence of a message. */
export interface Pairable extends Asked {
  /** The text that starts at the sentence, where options may be named. */
  passage?: string;
  /** It is a heading or has no question mark, so only its options can show that it asks. */
  needsOptions?: boolean;
}

/** What a question is known by. It is worked out once, since each is held against many. */
interface Marks {
  text: string;
  header: string;
  stems: Set<string>;
  options: { label: string; phrase: string }[];
  passage: string | undefined;
}

function marksOf({
  question,
  header,
  options,
  passage,
}: Pick<Pairable, "question" | "header" | "options" | "passage">): Marks {
  return {
    text: plainly(question),
    header: plainly(header),
    stems: stemsOf(literalPartsOf(question).join(" ")),
    options: options.map((option) => ({
      label: plainLabel(option.label),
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

/** A question that the model words or fills in may be asked once for each of several things. */
export function isRepeatable(written: Written, asked: Asked): boolean {
  return written.wording === "none" || (written.wording === "template" && hasWordingOf(written, asked));
}

/** Tells which written question an asked one is. */
export class Pairing {
  private readonly marks = new Map<Written, Marks>();

  constructor(private readonly host: Host) {}

  /** Pairs the questions of one call or message, the most alike first. Among equals, one not yet `used` wins. */
  pair(questions: readonly Pairable[], known: readonly Written[], used: ReadonlySet<Written>): Map<Asked, Written> {
    const candidates = questions.flatMap((asked) => {
      const marks = marksOf(asked);
      return known.flatMap((written) => {
        const { words, options } = (asked.passage ? likenessInText : likenessOf)(
          written,
          this.marksOf(written),
          marks,
          asked,
        );
        const likeness = words + options;
        // To call it a repeat, a few shared words are not enough.
        if (used.has(written) && words < WEIGHTS.sameWording && options < LEAST_LIKENESS) return [];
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

  private marksOf(written: Written): Marks {
    const options = written.options.filter(({ isTemplate }) => !isTemplate);
    const marks = this.marks.get(written) ?? marksOf({ question: written.text, header: written.header, options });
    this.marks.set(written, marks);
    return marks;
  }
}

/** How far the words, and how far the options, say that two questions are one. */
interface Likeness {
  words: number;
  options: number;
}

function likenessOf(source: Written, written: Marks, asked: Marks, card: Pairable): Likeness {
  const text = isWorded(source.wording, written.text, asked.text)
    ? WEIGHTS.sameWording
    : overlapOf(written.stems, asked.stems);
  const words = text + (written.header && written.header === asked.header ? WEIGHTS.sameHeader : 0);
  if (isMisread(source, card)) return { words, options: 1 };
  const worded = source.options.filter(({ label, isTemplate }) => !isTemplate || hasOwnWords(label));
  const shared = [...matchOptions(worded, card.options)];
  const weight = shared.reduce((sum, [, { isRelabelled }]) => sum + (isRelabelled ? WEIGHTS.relabelled : 1), 0);
  const sayLittle = shared.every(([{ label }]) => COMMON_OPTIONS.has(plainLabel(label)));
  const share = weight && (2 * weight) / (worded.length + card.options.length);
  return { words, options: share * (sayLittle ? WEIGHTS.commonOptions : 1) };
}

/** Talk shares many words with a skill by chance. So it takes the very words of the question, or most of its options. */
function likenessInText({ wording }: Written, written: Marks, asked: Marks, { needsOptions }: Pairable): Likeness {
  const named = written.options.filter(({ phrase }) => asked.passage?.includes(phrase));
  const isTelling = named.filter(({ label }) => !COMMON_OPTIONS.has(label)).length > 1;
  const options = isTelling ? named.length / written.options.length : 0;
  const hasWords = isWorded(wording, written.text, asked.text) && (!needsOptions || named.length > 1);
  return { words: hasWords ? WEIGHTS.sameWording : 0, options };
}
