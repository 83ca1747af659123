import type { Confidence } from "../../model/question";
import type { Evidence } from "./evidence";
import { SIGNALS, type SignalId } from "./signals";

/**
 * The sum of weights from which items are `likely` a question's options, and from which that is `sure`.
 * A `menu` would be likely if a tool were named anywhere.
 */
export const THRESHOLDS = { menu: 7, likely: 8, sure: 10 };
const FOR_THEN_AGAINST = SIGNALS.toSorted((a, b) => Math.sign(b.weight) - Math.sign(a.weight));

/** What the signals say of some items. */
export interface Verdict {
  /** Absent where they are not read as a question. */
  confidence: Confidence | undefined;
  signals: SignalId[];
  score: number;
}

/** Unless it `isThorough`, it stops once the items can be neither a question nor a menu. */
export function judge(evidence: Evidence, isThorough: boolean): Verdict {
  const signals: SignalId[] = [];
  let score = 0;
  for (const { id, weight, test } of FOR_THEN_AGAINST) {
    if (weight < 0 && score < THRESHOLDS.menu && !isThorough) break;
    if (!test(evidence, signals)) continue;
    signals.push(id);
    score += weight;
  }
  // A menu far from the tool's name may be as clear as any, and still be asked in plain text.
  const isSure = score >= THRESHOLDS.sure && !signals.includes("tool-elsewhere");
  if (score < THRESHOLDS.likely || evidence.hosts.length === 0) return { confidence: undefined, signals, score };
  return { confidence: isSure ? "sure" : "likely", signals, score };
}
