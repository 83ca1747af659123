// What a signal is, and the short tests that the rows are made of.

import { fenceOf } from "../../../markdown/lines";
import { CLOSE, type Evidence, type Reach } from "../evidence";
import { BRANCH } from "../grammar";
import type { ProseOption } from "../parts/option";
import { opening, saying } from "../vocabulary";

export interface Signal {
  id: string;
  weight: number;
  /** How the hover and `explain` put it. */
  says: string;
  /** Markdown in which it holds. A test checks that it does. */
  example: string;
  /** The signs in favour are tested first, and `held` has the ids of those that hold. */
  test(evidence: Evidence, held: readonly string[]): unknown;
}

/** No other signals outweigh this one. */
export const NEVER = -30;
export const USE = "Use AskUserQuestion:\n";
export const CROPS = "- Peas\n- Kale";

export const OFFERS = saying("options", "choose");
export const OPTION_COLUMN = saying("option", "options", "label");
export const ASKS = saying("ask");
const ANSWER = opening("answer");
const OUTCOME = opening("outcome");

export type Test = (option: ProseOption) => unknown;
export const some = ({ options }: Evidence, holds: Test): boolean => options.some(holds);
export const half = ({ options }: Evidence, holds: Test): boolean =>
  options.filter(holds).length * 2 >= (options.length || 1);
export const most = ({ options }: Evidence, holds: Test): boolean => options.filter(holds).length * 2 > options.length;
export const from = (e: Evidence, ...reaches: Reach[]): boolean => reaches.includes(e.reach);
export const isFar = (e: Evidence): boolean => !from(e, ...CLOSE);
export const labelOf = ({ label }: ProseOption): string => label?.value ?? "";
export const nameOf = (label: string): string => label.replace(/\s?[(（].*/s, "").toLowerCase();
export const textOf = (option: ProseOption): string => `${labelOf(option)} ${option.description?.value ?? ""}`;
/** Chinese and Japanese have no spaces, and about three characters to a word. */
export const wordsIn: (option: ProseOption) => number = (option) =>
  nameOf(labelOf(option)).match(/[\u3040-\u9FFF]{1,3}|[^\s\u3040-\u9FFF]+/g)?.length ?? 0;
export const hasCapital: Test = ({ mark }) => /^[A-Z]/.test(mark?.value ?? "");
export const isPlain: Test = (option) => !option.wrap && !hasCapital(option);
export const isQuoted: Test = ({ wrap }) => wrap === "quote" || wrap === "code";
export const isAnswer: Test = (option) =>
  ANSWER.test(labelOf(option)) && wordsIn(option) < 8 && !/^no (?!thank)\p{L}/iu.test(labelOf(option));
export const isBranch = (text: string): boolean => BRANCH.test(text) || OUTCOME.test(text) || /^For ["“]/.test(text);
/** They stand in a quote or a fence, as the user would see them. */
export const isShown = ({ first }: Evidence): boolean => !!(fenceOf(first) ?? first.quote);
/** Something says outright that they answer a question. */
export const isIntroduced = (e: Evidence): boolean => !!e.calledOptions || e.isUnderQuestion;
/** The leads from the items up to the question's text, and this many more. */
export const leadsUpTo = ({ leads, text, start }: Evidence, more: number): string[] =>
  leads
    .slice(0, leads.findIndex(({ line }) => line.start <= (text?.value.start ?? start)) + 1 + more)
    .map((lead) => lead.text.value);

export const writtenOf = ({ source }: Evidence, { start, end }: ProseOption): string =>
  source.text.slice(start, Math.min(end, start + 400));
/** How many items stand between an option and the next. */
export const listsUnder = ({ source, options }: Evidence, option: ProseOption): number =>
  source.text.slice(option.start, options[options.indexOf(option) + 1]?.start ?? option.end).match(/\n[ \t]*[-*] /g)
    ?.length ?? 0;
export const isToldToAsk = (e: Evidence): boolean =>
  ASKS.test(e.handover) || (!!e.text && leadsUpTo(e, 1).some((text) => ASKS.test(text.slice(-80))));
