import { opening, words } from "./prose/vocabulary";

const OTHER = new RegExp(String.raw`^[\W_]{0,3}${words("other", "typedAnswer")}[\s.…]{0,4}(?:[(（].{0,30})?$`, "is");
const WAY_OUT = opening("wayOut");

/** Whether a label only offers the user to type an answer. */
export function isOtherLabel(label: string): boolean {
  return OTHER.test(label);
}

/** Whether a label lets the user decline or leave. */
export function isWayOut(label: string): boolean {
  return WAY_OUT.test(label);
}
