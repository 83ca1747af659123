import type { Text } from "../../text/span";
import { fold } from "../../text/words";

/** Each text that repeats an earlier one, with the first of its kind. Blank texts are another rule's business. */
export function repeats<T extends Text>(
  texts: readonly (T | undefined)[],
  form: (text: string) => string = fold,
): [repeat: T, first: T][] {
  const firsts = new Map<string, T>();
  const found: [T, T][] = [];
  for (const text of texts) {
    const name = text && form(text.value);
    if (!text || !name) continue;
    const first = firsts.get(name);
    if (first) found.push([text, first]);
    else firsts.set(name, text);
  }
  return found;
}

/** How a host compares the strings of a call. */
export function exactly(text: string): string {
  return text.trim();
}
