import { words } from "./prose/vocabulary";

const OTHER = new RegExp(String.raw`^[\W_]{0,3}${words("other", "typedAnswer")}[\s.…]{0,4}(?:[(（].{0,30})?$`, "is");

/** Whether a label only offers the user to type an answer. */
export function isOtherLabel(label: string): boolean {
  return OTHER.test(label);
}
