import { distance } from "fastest-levenshtein";
import { addTo } from "./groups";
import { fold } from "./words";

/** Edit distance is quadratic, and the start of a text is enough to recognise it. */
const COMPARED_LENGTH = 200;
const LONGEST_SHORTLIST = 200;

function bare(text: string): string {
  return fold(text.slice(0, COMPARED_LENGTH)).replace(/[\s_-]/g, "");
}

export function nearest(text: string, candidates: Iterable<string>): string | undefined {
  const wanted = bare(text);
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const cost = distance(wanted, bare(candidate));
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}

/** Whether `text` is a typo for `intended`, rather than another word. */
export function isMisspelling(text: string, intended: string): boolean {
  const [typed, meant] = [bare(text), bare(intended)];
  // "Python 2" is no typo for "Python 3", nor "Unsupported" for "Supported".
  const isOpposite = [`${typed} ${meant}`, `${meant} ${typed}`].some((pair) => /^(?:un|in|im|no|a)(.+) \1$/.test(pair));
  if (isOpposite || (/\d/.test(meant) && typed.replace(/\D/g, "") !== meant.replace(/\D/g, ""))) return false;
  const cost = distance(typed, meant);
  const isShuffled = cost === 2 && [...typed].sort().join() === [...meant].sort().join();
  return isShuffled || cost <= (meant.length > 5 ? 2 : meant.length > 2 ? 1 : 0);
}

/** Stricter, for an author's own words, where little tells "Include" from "Exclude", "Hire" from "Fire" or "Plan A" from "Plan B". */
export function isOneTypoFrom(text: string, intended: string): boolean {
  const [typed, meant] = [bare(text), bare(intended)];
  if (typed === meant) return true;
  const words = fold(text.slice(0, COMPARED_LENGTH)).split(/\s+/);
  const changed =
    fold(intended.slice(0, COMPARED_LENGTH))
      .split(/\s+/)
      .find((word) => !words.includes(word)) ?? "";
  const keepsInitial = words.some((word) => word[0] === changed[0]) && changed.length > 2;
  return isMisspelling(text, intended) && (isSwap(typed, meant) || (distance(typed, meant) < 2 && keepsInitial));
}

/** Of two neighbours only: "Note" is another word than "Tone". */
function isSwap(typed: string, meant: string): boolean {
  const at = typed.split("").findIndex((letter, index) => letter !== meant[index]);
  return at >= 0 && typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2) === meant;
}

export function intendedBy(text: string, candidates: Iterable<string>): string | undefined {
  const best = nearest(text, candidates);
  return best !== undefined && isMisspelling(text, best) ? best : undefined;
}

/** Narrows a long list of names to those one typo from a text, so that guessing for many texts stays linear. */
export function shortlister(names: readonly string[]): (text: string) => readonly string[] {
  if (names.length <= LONGEST_SHORTLIST) return () => names;
  const byRemnant = new Map<string, string[]>();
  for (const name of names) for (const remnant of remnantsOf(name)) addTo(byRemnant, remnant, name);
  return (text) => [...new Set(remnantsOf(text).flatMap((remnant) => byRemnant.get(remnant) ?? []))];
}

/** A text, and the same without each of its letters. Two texts that are one typo apart share one of these. */
function remnantsOf(text: string): string[] {
  const letters = bare(text);
  return Array.from({ length: letters.length + 1 }, (_, index) => letters.slice(0, index) + letters.slice(index + 1));
}
