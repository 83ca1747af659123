// The signs that some items are a question's options. To read a new shape, add a row with an example.

import { ARROW, ASIDE, ENDS_IN_COLON, ignoringCase, RECOMMENDED, SERIES_LABEL } from "../grammar";
import { words } from "../vocabulary";

import {
  CROPS,
  from,
  hasCapital,
  isAnswer,
  isFar,
  isIntroduced,
  isQuoted,
  isShown,
  isToldToAsk,
  labelOf,
  most,
  OFFERS,
  OPTION_COLUMN,
  type Signal,
  some,
  USE,
  wordsIn,
} from "./signal";

const ONLY_A_COLON = ignoringCase(
  String.raw`^[\x60*]{0,3}\s?(?:${words("handOver")})?[\x60*]{0,3}${ASIDE}[*_]{0,3}\s?[:：→—(][*_]{0,3}$`,
);

const STRAIGHT_TO_RUN = new RegExp(String.raw`^.{0,6}「$|^[\x60*]{0,3}${ASIDE}\s?(?:with|for|で)\s?\x60?$`);
const BEFORE_REMARK = new RegExp(String.raw`^\W{0,3}?\s?(?:[—–]|-{1,2}\s|${ARROW})`);
const NAME_OF_ROW = /^[^.?？:：(（]{1,40}(?:\([^()]{1,30}\))?\W{0,3}[:：(（→][*_]{0,3}$/;
const HOW_MANY = /multi-?select/i;

export const SIGNS_FOR = [
  // Where the tool is named.
  {
    id: "tool-in-sentence",
    weight: 5,
    says: "The sentence before the items names the tool",
    example: USE + CROPS,
    test: (e) => from(e, "sentence"),
  },
  {
    id: "tool-near",
    weight: 4,
    says: "The tool is named close by, or close to a question like this one just before",
    example: `${USE}\nWhich?\n${CROPS}`,
    test: (e) => from(e, "near", "series"),
  },
  {
    id: "tool-in-scope",
    weight: 1,
    says: "The tool is named in this section, in one around it, or in a rule for the whole file",
    example: `## Rules\nAlways use AskUserQuestion.\n## Crop\n${CROPS}`,
    test: (e) => from(e, "section", "parent", "rule"),
  },
  {
    id: "tool-elsewhere",
    weight: 1,
    says: "The tool is named elsewhere in the file or the skill",
    example: `## Bed\n${USE}## Crop\n${CROPS}`,
    test: (e) => from(e, "file", "skill"),
  },
  {
    id: "tool-introduces",
    weight: 2,
    says: "The tool's name leads straight to them",
    example: USE + CROPS,
    test: (e) =>
      e.distance === 0 &&
      (ONLY_A_COLON.test(e.afterName ?? "") ||
        (e.shape === "run" && STRAIGHT_TO_RUN.test(e.afterName ?? "")) ||
        (from(e, "sentence") ? e.isUnderQuestion : ENDS_IN_COLON.test(e.afterName ?? "") && isIntroduced(e))),
  },
  {
    id: "follows-order",
    weight: 1,
    says: "They follow the order to use the tool, and are written as options are",
    example: "Use AskUserQuestion to learn the crop:\n- Peas — early\n- Kale — hardy",
    // "Crop: peas or kale" is more often a topic to ask about.
    test: (e) =>
      e.distance === 0 &&
      e.anchor?.isOrder &&
      e.shape !== "table" &&
      most(
        e,
        ({ wrap, label, end }) => wrap === "quote" || BEFORE_REMARK.test(e.source.text.slice(label?.end ?? end, end)),
      ),
  },
  {
    id: "multi-select",
    weight: 2,
    says: "The words before them say how many may be picked",
    example: `Use AskUserQuestion with multiSelect:\n${CROPS}`,
    test: (e) =>
      e.shape === "list" && e.distance === 0 && !isIntroduced(e) && HOW_MANY.test(e.leads[0]?.text.value ?? ""),
  },
  {
    id: "row-of-form",
    weight: 3,
    says: "They follow a name, in a list of what the tool is to ask",
    example: "Use AskUserQuestion to collect:\n- Bed\n- Crop: peas / kale",
    test: (e) =>
      e.shape === "run" &&
      e.first.marker &&
      e.anchor?.isOrder &&
      NAME_OF_ROW.test(e.before[0]?.value ?? "") &&
      /^\W{0,3}\s[/|·]\s/.test(e.source.text.slice(e.options[0]?.end, e.options[1]?.start)) &&
      e.leads.slice(0, -1).every(({ line }) => line.marker) &&
      // The leads end at the row before, if that was read.
      (e.leads.at(-1)?.line.leaf.start === e.anchor.start
        ? ENDS_IN_COLON.test(e.leads.at(-1)?.text.value ?? "")
        : e.leads.length === 1 && from(e, "series")),
  },

  // What leads up to the items.
  {
    id: "called-options",
    weight: 5,
    says: "A label calls them options",
    example: `Options:\n${CROPS}`,
    test: (e) => e.calledOptions === "label" && !e.column,
  },
  {
    id: "leads-to-options",
    weight: 3,
    says: "The sentence before calls them options",
    example: `Offer these choices:\n${CROPS}`,
    test: (e) => e.calledOptions === "sentence" && !e.column,
  },
  {
    id: "option-column",
    weight: 4,
    says: "Their table calls them options",
    example: "| Option | Sown |\n|-|-|\n| Peas | May |\n| Kale | June |",
    test: (e) => OPTION_COLUMN.test(e.column ?? ""),
  },
  {
    id: "offered",
    weight: 1,
    says: "The sentence before speaks of choosing",
    example: `Let them pick:\n${CROPS}`,
    test: (e) => e.shape !== "none" && !isIntroduced(e) && OFFERS.test(e.handover),
  },
  {
    id: "told-to-ask",
    weight: 1,
    says: "The model is told to ask",
    example: `Ask the user:\n${CROPS}`,
    test: isToldToAsk,
  },
  {
    id: "under-question",
    weight: 4,
    says: "A question stands right before them",
    example: `Which?\n${CROPS}`,
    test: (e) => e.isUnderQuestion,
  },
  {
    id: "titled",
    weight: 1,
    says: "They have a title, close to the tool's name",
    example: `${USE}Q1: Crop\n${CROPS}`,
    test: (e) => !e.asks && e.text?.by === "title" && e.strangers === 0 && !isFar(e),
  },
  {
    id: "numbered-question",
    weight: 2,
    says: "Their question has a number",
    example: `Q1: Crop\n${CROPS}`,
    test: (e) => e.text && SERIES_LABEL.test(e.text.line.body.value),
  },
  {
    id: "message",
    weight: 2,
    says: "They end a message to the user",
    example: "> It is May.\n> 1. Peas\n> 2. Kale",
    test: (e) => e.text?.by === "shown" && e.shape === "list" && (!isShown(e) || e.next?.leaf !== e.last.leaf),
  },

  // What the items look like.
  {
    id: "lettered",
    weight: 4,
    says: "They are lettered",
    example: "A) Peas\nB) Kale",
    test: (e) => e.options.length > 1 && most(e, hasCapital),
  },
  {
    id: "small-letters",
    weight: 3,
    says: "They have small letters",
    example: "(a) Peas\n(b) Kale",
    test: (e) =>
      e.options.length > 1 &&
      !/\sand\s$/.test(e.source.text.slice(e.options.at(-2)?.end, e.options.at(-1)?.start)) &&
      most(e, ({ mark }) => /^[a-z]/.test(mark?.value ?? "")),
  },
  {
    id: "numbered",
    weight: 3,
    says: "They are numbered for the user to pick from",
    example: "Which?\n1. Peas\n2. Kale",
    test: (e) =>
      most(e, (each) => each.mark && !hasCapital(each)) && (isShown(e) || e.isUnderQuestion || e.first.letter),
  },
  {
    id: "recommended",
    weight: 4,
    says: "One is marked as recommended",
    example: "- Peas (Recommended)\n- Kale",
    test: (e) =>
      some(
        e,
        (each) =>
          /^[^(（]/.test(labelOf(each)) &&
          RECOMMENDED.test((each.whole.value + labelOf(each)).replace(/["`]\([^()]*\)["`]/g, "")),
      ),
  },
  {
    id: "answers",
    weight: 3,
    says: 'One reads like an answer, such as "Yes" or "Skip"',
    example: "- Sow\n- Skip",
    test: (e) => some(e, isAnswer),
  },
  {
    id: "more-answers",
    weight: 1,
    says: "Another does too",
    example: "- Yes\n- No",
    test: (e) => e.options.filter(isAnswer).length > 1,
  },
  {
    id: "quoted",
    weight: 2,
    says: "They are in quotes",
    example: '- "Peas"\n- "Kale"',
    test: (e) => most(e, (each) => each.wrap === "quote"),
  },
  {
    id: "in-backticks",
    weight: 1,
    says: "They are in backticks",
    example: "- `Peas`\n- `Kale`",
    test: (e) => most(e, (each) => each.wrap === "code"),
  },
  {
    id: "described",
    weight: 1,
    says: "Each has a short label and a description",
    example: "- Peas — early\n- Kale — hardy",
    test: (e) =>
      (e.shape === "list" ||
        (e.shape === "table" &&
          (OPTION_COLUMN.test(e.column ?? "") || (isToldToAsk(e) && e.asks) || OFFERS.test(e.handover)))) &&
      most(e, (each) => each.description && !isQuoted(each) && wordsIn(each) <= 6),
  },
  {
    id: "short",
    weight: 1,
    says: "Their labels are short",
    example: CROPS,
    test: (e) => most(e, (each) => wordsIn(each) <= 3),
  },
] as const satisfies readonly Signal[];
