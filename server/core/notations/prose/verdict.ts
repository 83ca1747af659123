import type { Confidence } from "../../model/question";
import type { Evidence } from "./evidence";
import { SIGNALS, type SignalId } from "./signals";

/** The sum of weights from which items are `likely` a question's options, and from which that is `sure`. */
export const THRESHOLDS = { likely: 8, sure: 10 };

/** What the signals say of some items. */
export interface Verdict {
  /** Absent where they are not read as a question. */
  confidence: Confidence | undefined;
  signals: SignalId[];
  score: number;
}

export function judge(evidence: Evidence): Verdict {
  const holding = SIGNALS.filter(({ test }) => test(evidence));
  const signals = holding.map(({ id }) => id);
  const score = holding.reduce((sum, { weight }) => sum + weight, 0);
  // A menu far from the tool's name may be as clear as any, and still be asked in plain text.
  const isSure = score >= THRESHOLDS.sure && !signals.includes("tool-elsewhere");
  if (score < THRESHOLDS.likely || evidence.hosts.length === 0) return { confidence: undefined, signals, score };
  return { confidence: isSure ? "sure" : "likely", signals, score };
}
