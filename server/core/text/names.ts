import { fold, wordsOf } from "./words";

const FILLER = new Set(
  `a an the what what's which who whom whose where when why how many much is are was were be do does did should would
  could can will shall may you your we our i my it its this that these those there to of for in on at by with from about
  like want need use using prefer have has please choose pick select tell me us go goes get`.split(/\s+/),
);
const KEY_WORDS = 2;

/** A short noun phrase drawn from a question: "Which output format do you want?" gives "Output format". */
export function suggestKey(question: string): string | undefined {
  const words = wordsOf(question.replace(/[^\p{L}\p{M}\p{N}\s'-]/gu, " "));
  const first = words.findIndex((word) => !FILLER.has(word.toLowerCase()));
  if (first < 0) return undefined;
  const rest = words.slice(first);
  const run = rest.findIndex((word) => FILLER.has(word.toLowerCase()));
  let phrase = rest.slice(0, run < 0 ? KEY_WORDS : Math.min(run, KEY_WORDS));
  const subject = rest.slice(run).find((word) => !FILLER.has(word.toLowerCase()));
  // "What kind of project" is about the project, and "How large is the bed" about the bed.
  if (run === 1 && subject && /^(?:kind|type|sort|level)$/i.test(rest[0] ?? "")) phrase = [subject, ...phrase];
  else if (run === 1 && subject && first === 1 && /^how$/i.test(words[0] ?? "")) phrase = [subject];
  const key = phrase.join(" ");
  return key.charAt(0).toUpperCase() + key.slice(1);
}

/** Hands out names that differ from each other and from those taken at the start, by numbering repeats. */
export class FreshNames {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(taken: readonly string[] = []) {
    this.taken = new Set(taken.map(fold));
  }

  take(wanted: string, number: (count: number) => string = (count) => `${wanted} ${count}`): string {
    let name = wanted;
    for (let count = this.counts.get(wanted) ?? 2; this.taken.has(fold(name)); count++) {
      name = number(count);
      this.counts.set(wanted, count);
    }
    this.taken.add(fold(name));
    return name;
  }
}
