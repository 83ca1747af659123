import { hostsOf, type Option, type QuestionSet } from "../model/question";
import { listed } from "../text/words";

/** The label of the option that leads to those that did not fit. */
export const MORE_OPTIONS = "More options";

/** Divides options among questions of at most `size`, each but the last of which keeps a place for `MORE_OPTIONS`. */
export function pagesOf<Item>(items: readonly Item[], size: number): Item[][] {
  const pages: Item[][] = [];
  let from = 0;
  for (; items.length - from > size; from += size - 1) pages.push(items.slice(from, from + size - 1));
  return [...pages, items.slice(from)];
}

/** The labels that `MORE_OPTIONS` leads to, as its description. */
export function describeRest(pages: readonly Option[][]): string {
  const labels = pages.flat().flatMap(({ label }) => label?.value ?? []);
  return labels.length > 6 ? `${labels.slice(0, 5).join(", ")} and ${labels.length - 5} more` : labels.join(", ");
}

/** The start of the sentence before a follow-up question, where `page` counts from 1. */
export function followUpSentence(set: QuestionSet, page: number): string {
  const tools = hostsOf(set).map(({ tool, name, sharesName }) => `\`${tool}\`${sharesName ? ` in ${name}` : ""}`);
  return `If the user picks "${MORE_OPTIONS}"${page > 1 ? " again" : ""}, follow up with ${listed(tools, "or")}`;
}
