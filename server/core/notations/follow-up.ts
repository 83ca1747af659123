import { bareLabel } from "../model/option-names";
import { hostsOf, type Option, type Question, type QuestionSet } from "../model/question";
import type { Refusal } from "../text/edit";
import { listed } from "../text/words";

/** The label of the option that leads to those that did not fit. */
export const MORE_OPTIONS = "More options";

/** The same for a question in another script, with the sentence before its follow-up. Kana come before the Han that Japanese shares. */
const TRANSLATIONS: { script: RegExp; label: string; sentence(tools: string): string }[] = [
  {
    script: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
    label: "他の選択肢",
    sentence: (tools) => `「他の選択肢」が選ばれた場合は、${tools} で続けて質問する`,
  },
  {
    script: /\p{sc=Hangul}/u,
    label: "다른 선택지",
    sentence: (tools) => `"다른 선택지"를 고르면 ${tools}(으)로 이어서 질문한다`,
  },
  { script: /\p{sc=Han}/u, label: "更多选项", sentence: (tools) => `如果用户选择“更多选项”，用 ${tools} 继续询问` },
];

function translationFor(texts: readonly (string | undefined)[]): (typeof TRANSLATIONS)[number] | undefined {
  return TRANSLATIONS.find(({ script }) => texts.filter((text) => script.test(text ?? "")).length * 2 >= texts.length);
}

function textsOf({ text, options }: Question): (string | undefined)[] {
  return [
    text?.value,
    ...(options?.items ?? []).map(({ label, description }) => `${label?.value} ${description?.value ?? ""}`),
  ];
}

/** `MORE_OPTIONS` in the language of a question, or of these texts. */
export function moreOptionsFor(question: Question | readonly string[]): string {
  return translationFor("labels" in question ? textsOf(question) : question)?.label ?? MORE_OPTIONS;
}

export const NOT_FIXED: Refusal = { refusal: "Some options are computed, or offered only sometimes." };

/** Whether these options end in the one that leads to a follow-up. */
export function leadsOn(options: readonly Option[] | undefined): boolean {
  const value = bareLabel(options?.at(-1)?.label?.value ?? "");
  return value === MORE_OPTIONS || TRANSLATIONS.some(({ label }) => label === value);
}

/** Divides options among questions of at most `size`, each but the last of which keeps a place for `MORE_OPTIONS`. */
export function pagesOf<Item>(items: readonly Item[], size: number): Item[][] {
  const pages: Item[][] = [];
  let from = 0;
  for (; items.length - from > size; from += size - 1) pages.push(items.slice(from, from + size - 1));
  return [...pages, items.slice(from)];
}

/** The labels that `MORE_OPTIONS` leads to, as its description. */
export function describeRest(rest: readonly (string | Option)[]): string {
  const labels = rest
    .map((each) => bareLabel(typeof each === "string" ? each : (each.label?.value ?? "")))
    .filter(Boolean);
  return labels.length > 6 ? `${labels.slice(0, 5).join(", ")} and ${labels.length - 5} more` : labels.join(", ");
}

/** The start of the sentence before a follow-up question, where `page` counts from 1. */
export function followUpSentence(set: QuestionSet, question: Question, page: number): string {
  const tools = hostsOf(set).map(({ tool, name, sharesName }) => `\`${tool}\`${sharesName ? ` in ${name}` : ""}`);
  return (
    translationFor(textsOf(question))?.sentence(tools.join(" / ")) ??
    `If the user picks "${MORE_OPTIONS}"${page > 1 ? " again" : ""}, follow up with ${listed(tools, "or")}`
  );
}

/** The sentence before the follow-up that `label` leads to, if that label is in another script. */
export function translatedLeadTo(label: string, tool: string): string | undefined {
  return TRANSLATIONS.find((each) => each.label === label)?.sentence(`\`${tool}\``);
}
