// The signs for and against some items being a question's options. To read a new shape, add a row with an example.

import { fenceOf } from "../../markdown/lines";
import { labelsCounterExample } from "../../markdown/negation";
import { isPlaceholder } from "../../model/placeholders";
import { CLOSE, type Evidence, type Reach } from "./evidence";
import {
  ASIDE,
  BRANCH,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  HEADER_LABEL,
  ignoringCase,
  QUESTION_MARK,
  RECOMMENDED,
  REMARK,
  SERIES_LABEL,
} from "./grammar";
import { isItem } from "./lines";
import type { ProseOption } from "./parts/option";
import { closing, opening, saying, words } from "./vocabulary";

export interface Signal {
  id: string;
  weight: number;
  /** How the hover and `explain` put it. */
  says: string;
  /** Markdown in which it holds. A test checks that it does. */
  example: string;
  test(evidence: Evidence): unknown;
}

/** No other signals outweigh this one. */
const NEVER = -30;
const USE = "Use AskUserQuestion:\n";
const CROPS = "- Peas\n- Kale";

const ONLY_A_COLON = ignoringCase(
  String.raw`^[\x60*]{0,3}\s?(?:${words("handOver")})?[\x60*]{0,3}${ASIDE}[*_]{0,3}\s?[:：→—(][*_]{0,3}$`,
);
const OFFERS = saying("options", "choose");
const HANDS_OVER = new RegExp(`${OFFERS.source}|${closing("ask", "question").source}`, "i");
const ASKS = saying("ask");
const AFTER_ANSWER = saying("afterAnswer");
const PLAIN_TEXT = saying("plainText");
const HOW_TO_ASK = saying("howToAsk");
const OPTION_COLUMN = saying("option", "options", "label");
const VOICE = saying("voice");
const OPEN_PROMPT = opening("openPrompt");
const BEFORE_FILE = closing("written");
const ADDRESSED = saying("addressed");
const STATEMENT = opening("statement");
const ON_ANSWER = opening("onAnswer");
const ANSWER = opening("answer");
const ORDER = opening("order");
const OUTCOME = opening("outcome");
const OTHER_LIST = closing("otherList");
const BEFORE_BRANCH = closing("if", "picked");
const BEFORE_EXAMPLE = closing("example");

type Test = (option: ProseOption) => unknown;
const some = ({ options }: Evidence, holds: Test): boolean => options.some(holds);
const half = ({ options }: Evidence, holds: Test): boolean => options.filter(holds).length * 2 >= (options.length || 1);
const most = ({ options }: Evidence, holds: Test): boolean => options.filter(holds).length * 2 > options.length;
const from = (e: Evidence, ...reaches: Reach[]): boolean => reaches.includes(e.reach);
const isFar = (e: Evidence): boolean => !from(e, ...CLOSE);
const labelOf = ({ label }: ProseOption): string => label?.value ?? "";
const nameOf = (label: string): string => label.replace(/\s?[(（].*/s, "").toLowerCase();
const textOf = (option: ProseOption): string => `${labelOf(option)} ${option.description?.value ?? ""}`;
/** Chinese and Japanese have no spaces, and about three characters to a word. */
const wordsIn: (option: ProseOption) => number = (option) =>
  nameOf(labelOf(option)).match(/[\u3040-\u9FFF]{1,3}|[^\s\u3040-\u9FFF]+/g)?.length ?? 0;
const hasCapital: Test = ({ mark }) => /^[A-Z]/.test(mark?.value ?? "");
const isPlain: Test = (option) => !option.wrap && !hasCapital(option);
const isQuoted: Test = ({ wrap }) => wrap === "quote" || wrap === "code";
const isAnswer: Test = (option) =>
  ANSWER.test(labelOf(option)) && wordsIn(option) < 8 && !/^no (?!thank)\p{L}/iu.test(labelOf(option));
const isBranch = (text: string): boolean => BRANCH.test(text) || OUTCOME.test(text) || /^For ["“]/.test(text);
/** They stand in a quote or a fence, as the user would see them. */
const isShown = ({ first }: Evidence): boolean => !!(fenceOf(first) ?? first.quote);
/** Something says outright that they answer a question. */
const isIntroduced = (e: Evidence): boolean => !!e.calledOptions || e.isUnderQuestion;
/** The leads from the items up to the question's text, and this many more. */
const leadsUpTo = ({ leads, text, start }: Evidence, more: number): string[] =>
  leads
    .slice(0, leads.findIndex(({ line }) => line.start <= (text?.value.start ?? start)) + 1 + more)
    .map((lead) => lead.text.value);

const writtenOf = ({ source }: Evidence, { start, end }: ProseOption): string =>
  source.text.slice(start, Math.min(end, start + 400));
const isToldToAsk = (e: Evidence): boolean =>
  ASKS.test(e.handover) || (!!e.text && leadsUpTo(e, 1).some((text) => ASKS.test(text.slice(-80))));

export const SIGNALS = [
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
    weight: 2,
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
        (from(e, "sentence") ? e.isUnderQuestion : ENDS_IN_COLON.test(e.afterName ?? "") && isIntroduced(e))),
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
    weight: 3,
    says: "Their table calls them options",
    example: "| Option | Sown |\n|-|-|\n| Peas | May |\n| Kale | June |",
    test: (e) => OPTION_COLUMN.test(e.column ?? ""),
  },
  {
    id: "offered",
    weight: 2,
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
    id: "question-above",
    weight: 1,
    says: "A question stands further up",
    example: `Which?\n\nThink first.\n\n${CROPS}`,
    test: (e) => !e.isUnderQuestion && e.asks && e.strangers < (e.text?.line.kind === "heading" ? 1 : 3),
  },
  {
    id: "titled",
    weight: 3,
    says: "They have a title, close to the tool's name",
    example: `${USE}Q1: Crop\n${CROPS}`,
    test: (e) => !e.asks && e.text?.by === "title" && e.strangers === 0 && !isFar(e),
  },
  {
    id: "numbered-question",
    weight: 1,
    says: "Their question has a number",
    example: `Q1: Crop\n${CROPS}`,
    test: (e) => e.text && SERIES_LABEL.test(e.text.line.body.value),
  },
  {
    id: "header",
    weight: 2,
    says: "There is a header",
    example: `Header: Crop\n\n${CROPS}`,
    test: (e) => e.leads.slice(0, 4).some(({ text }) => HEADER_LABEL.test(text.value)),
  },
  {
    id: "message",
    weight: 1,
    says: "They end a message to the user",
    example: "> It is May.\n> 1. Peas\n> 2. Kale",
    test: (e) => e.text?.by === "shown" && e.shape === "list" && (!isShown(e) || e.next?.leaf !== e.last.leaf),
  },

  // What the items look like.
  {
    id: "lettered",
    weight: 3,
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
    weight: 2,
    says: "They are numbered for the user to pick from",
    example: "Which?\n1. Peas\n2. Kale",
    test: (e) =>
      most(e, (each) => each.mark && !hasCapital(each)) && (isShown(e) || e.isUnderQuestion || e.first.letter),
  },
  {
    id: "alternatives",
    weight: 1,
    says: "Slashes or bars part them",
    example: "- Crop: Peas | Kale",
    test: (e) => e.options[1] && /^\s[|/]\s$/.test(e.source.text.slice(e.options[0]?.end, e.options[1].start)),
  },
  {
    id: "recommended",
    weight: 4,
    says: "One is marked as recommended",
    example: "- Peas (Recommended)\n- Kale",
    test: (e) => some(e, (each) => RECOMMENDED.test((each.whole.value + labelOf(each)).replace(/"\([^()]*\)"/g, ""))),
  },
  {
    id: "answers",
    weight: 2,
    says: 'One reads like an answer, such as "Yes" or "Skip"',
    example: "- Sow\n- Skip",
    test: (e) => some(e, isAnswer),
  },
  {
    id: "more-answers",
    weight: 2,
    says: "Another does too",
    example: "- Yes\n- No",
    test: (e) => e.options.filter(isAnswer).length > 1,
  },
  {
    id: "user-speaks",
    weight: 1,
    says: "One speaks as the user",
    example: "- Sow it for me\n- Wait",
    test: (e) => some(e, (each) => VOICE.test(textOf(each))),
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
    weight: 2,
    says: "Each has a short label and a description",
    example: "- Peas — early\n- Kale — hardy",
    test: (e) => e.shape === "list" && most(e, (each) => each.description && !isQuoted(each) && wordsIn(each) <= 6),
  },
  {
    id: "short",
    weight: 1,
    says: "Their labels are short",
    example: CROPS,
    test: (e) => most(e, (each) => wordsIn(each) <= 3),
  },

  // What shows that they are something else.
  {
    id: "tool-ruled-out",
    weight: NEVER,
    says: "The tool is ruled out here",
    example: `Do not use AskUserQuestion:\n${CROPS}`,
    test: (e) => from(e, "banned"),
  },
  {
    id: "no-cue",
    weight: NEVER,
    says: "Nothing near them speaks of asking or choosing",
    example: CROPS,
    test: (e) => !e.isCued,
  },
  {
    id: "plain-text",
    weight: NEVER,
    says: "They are to be asked in plain text",
    example: `Ask in plain text:\n${CROPS}`,
    test: (e) =>
      e.leads
        .slice(0, 3)
        .filter(({ line }) => line.leaf.start !== e.anchor?.start && line !== e.text?.line)
        .some(({ text }) => ENDS_IN_COLON.test(text.value) && PLAIN_TEXT.test(text.value.slice(-80))),
  },
  {
    id: "counter-example",
    weight: NEVER,
    says: "They are an example of what not to do",
    example: `Wrong:\n${CROPS}`,
    test: (e) => leadsUpTo(e, 2).some(labelsCounterExample),
  },
  {
    id: "checklist",
    weight: NEVER,
    says: "They are a checklist",
    example: "- [ ] Dig\n- [ ] Sow",
    test: (e) => (isFar(e) || !e.isUnderQuestion) && some(e, ({ whole }) => /^\[[ xX]\]/.test(whole.value)),
  },
  {
    id: "flags",
    weight: NEVER,
    says: "They are a program's flags",
    example: "- `--deep`\n- `--dry`",
    test: (e) => half(e, (each) => /^`?(?:--\w|-\w\b)/.test(labelOf(each))),
  },
  {
    id: "one-item",
    weight: NEVER,
    says: 'There is one item, and no label such as "Options:"',
    example: "- Peas",
    test: (e) => e.options.length === 1 && e.calledOptions !== "label",
  },
  {
    id: "unread-options",
    weight: NEVER,
    says: "Items follow that could not be read as its options",
    example: `${USE}"Which?"\n- Show the bed\n- Store it`,
    test: ({ shape, next, first }) =>
      shape === "none" &&
      next &&
      isItem(next) &&
      (next.parent === first || !isItem(first)) &&
      !isBranch(next.body.value),
  },
  {
    id: "questions",
    weight: -10,
    says: "They are questions themselves",
    example: "- Which?\n- Where?",
    test: (e) =>
      (e.calledOptions === "label" ? most : half)(e, (each) =>
        e.shape === "run" ? ENDS_IN_QUESTION_MARK.test(each.whole.value) : QUESTION_MARK.test(textOf(each)),
      ),
  },
  {
    id: "branches",
    weight: -10,
    says: "They say what to do with the answer",
    example: "- If yes: sow\n- If no: wait",
    test: (e) =>
      e.calledOptions === "label"
        ? !some(e, ({ whole }) => !BRANCH.test(whole.value))
        : half(e, ({ whole }) => isBranch(whole.value)) || (e.shape === "run" && BEFORE_BRANCH.test(e.handover)),
  },
  {
    id: "in-branch",
    weight: -10,
    says: "They stand in a branch after the question",
    example: `Sow?\n\nIf so:\n${CROPS}`,
    test: ({ leads: [lead, above], text, shape, calledOptions }) =>
      shape === "list" &&
      !calledOptions &&
      text &&
      lead?.line !== text.line &&
      above?.line === text.line &&
      ON_ANSWER.test(lead?.text.value ?? "") &&
      !OFFERS.test(lead?.text.value ?? ""),
  },
  {
    id: "remarks",
    weight: -10,
    says: "They are notes on a question, such as its default",
    example: "- Default: Peas\n- Note: it is May",
    test: (e) =>
      !e.calledOptions && half(e, (each) => !each.wrap && REMARK.test(e.source.slice(each).replace(/^\W+/, ""))),
  },
  {
    id: "open-prompt",
    weight: -6,
    says: "The user is asked to describe something",
    example: 'Question: "Describe the bed"\n- Its size\n- Its soil',
    test: (e) =>
      !e.calledOptions &&
      e.shape === "list" &&
      OPEN_PROMPT.test(e.text?.value.value ?? "") &&
      !QUESTION_MARK.test(e.text?.value.value ?? ""),
  },
  {
    id: "file-content",
    weight: -10,
    says: "They are a part of a file that the model writes",
    example: `Then write:\n~~~\n${CROPS}\n~~~`,
    test: (e) => {
      const intro = e.leads.find(({ line }) => line.leaf !== e.first.leaf)?.text.value ?? "";
      return fenceOf(e.first) && !e.isUnderQuestion && ENDS_IN_COLON.test(intro) && BEFORE_FILE.test(intro);
    },
  },
  {
    id: "repeated",
    weight: -10,
    says: "They repeat the options of the question before",
    example: `${USE}${CROPS}\n\nThen:\n- Peas: sow\n- Kale: plant`,
    test: (e) =>
      !e.calledOptions &&
      !e.name &&
      !(e.text && (e.text.by !== "asked" || ENDS_IN_QUESTION_MARK.test(e.text.line.body.value))) &&
      most(e, (each) => e.earlierLabels.some((label) => nameOf(label) === nameOf(labelOf(each)))),
  },
  {
    id: "steps",
    weight: -10,
    says: "One of them tells the model to ask",
    example: "1. Dig\n2. Use AskUserQuestion",
    test: (e) => e.holdsName && !isIntroduced(e) && !from(e, "sentence"),
  },
  {
    id: "lists-of-their-own",
    weight: -10,
    says: "They introduce lists of their own",
    example: "- In May:\n  - Peas\n- In June:\n  - Kale",
    test: (e) =>
      half(e, ({ whole, description }) => ENDS_IN_COLON.test((description ?? whole).value)) ||
      (!isIntroduced(e) &&
        e.shape === "list" &&
        most(e, ({ whole }) => /:.*\s[|/]\s.*\s[|/]\s/.test(whole.value.slice(0, 200)))),
  },
  {
    id: "examples",
    weight: -10,
    says: "They are examples",
    example: 'Consent (e.g., "yes", "go on") is needed.',
    test: (e) => !e.calledOptions && BEFORE_EXAMPLE.test(e.handover) && !OFFERS.test(e.handover.slice(-40)),
  },
  {
    id: "phrases",
    weight: -3,
    says: "They are phrases that a sentence quotes",
    example: 'Stop on "done" or "enough".',
    test: (e) =>
      e.shape === "run" &&
      most(e, isQuoted) &&
      !isIntroduced(e) &&
      !from(e, "sentence") &&
      !HANDS_OVER.test(e.handover.slice(-40)),
  },
  {
    id: "own-lead-in",
    weight: -3,
    says: "What introduces them says nothing of asking",
    example: `Sow?\n\nThis needs:\n${CROPS}`,
    test: ({ shape, handover, calledOptions, options, leads: [lead] }) =>
      shape === "list" &&
      !options.some(hasCapital) &&
      !calledOptions &&
      ENDS_IN_COLON.test(handover) &&
      !lead?.line.hasCue &&
      !BRANCH.test(handover),
  },
  {
    id: "after-answer",
    weight: -6,
    says: "They come after the user has answered",
    example: `Based on the answer:\n${CROPS}`,
    test: (e) =>
      !isIntroduced(e) && !isShown(e) && !(from(e, "sentence") && e.anchor?.isOrder) && AFTER_ANSWER.test(e.handover),
  },
  {
    id: "other-list",
    weight: -4,
    says: "The sentence before introduces steps, rules or facts",
    example: `Do the following:\n${CROPS}`,
    test: (e) => !e.isUnderQuestion && ENDS_IN_COLON.test(e.handover) && OTHER_LIST.test(e.handover),
  },
  {
    id: "orders",
    weight: -4,
    says: "They are orders to the model",
    example: "- Show the bed\n- Store the answer",
    test: (e) =>
      !e.calledOptions &&
      half(e, (each) => isPlain(each) && wordsIn(each) > 1 && ORDER.test(labelOf(each))) &&
      !e.isUnderQuestion,
  },
  {
    id: "how-to-ask",
    weight: -4,
    says: "The section is about how to ask",
    example: `## How to ask\n${CROPS}`,
    test: (e) => !e.text && HOW_TO_ASK.test(e.title),
  },
  {
    id: "moved-on",
    weight: -2,
    says: "The text has moved on from the tool to something else",
    example: `${USE}\nThen dig.\n\n${CROPS}`,
    test: (e) =>
      !e.text &&
      from(e, "near", "section") &&
      e.anchor &&
      e.anchor.name.start < e.start &&
      !e.anchor.isFence &&
      (e.anchor.isOrder
        ? e.distance > 0 && !e.calledOptions && !OFFERS.test(e.handover) && !ASKS.test(e.handover)
        : !!e.leads.find(({ line }) => line.leaf.start === e.anchor?.start)?.line.marker),
  },
  {
    id: "sentences",
    weight: -3,
    says: "They are too long for labels",
    example: "- Sow the peas in rows a hand apart, and water them well each day\n- Move the kale",
    test: (e) => half(e, (each) => isPlain(each) && wordsIn(each) > (e.shape === "run" ? 6 : 10)),
  },
  {
    id: "placeholders",
    weight: -3,
    says: "They are only placeholders",
    example: "- [crop]\n- [crop]",
    test: (e) => e.calledOptions !== "label" && e.shape !== "none" && !some(e, (each) => !isPlaceholder(labelOf(each))),
  },
  {
    id: "mid-sentence",
    weight: -3,
    says: "Nothing in the sentence hands over to them",
    example: 'Log "done" or "left".',
    test: (e) =>
      e.shape === "run" &&
      !isIntroduced(e) &&
      !HANDS_OVER.test(e.handover.slice(-30)) &&
      !/(?:^|[:：→—(（][*_"“]{0,3})$/.test(e.before[0]?.value ?? ""),
  },
  {
    id: "not-from-start",
    weight: -10,
    says: "They go on from an earlier item",
    example: "2. Peas\n3. Kale",
    test: ({ options: [first], isFollowUp }) => !isFollowUp && first?.mark && !/^[Aa01①]/.test(first.mark.value),
  },
  {
    id: "self-check",
    weight: -3,
    says: "The question is one for the model itself",
    example: `Is it dry?\n${CROPS}`,
    test: (e) =>
      e.asks &&
      isFar(e) &&
      e.text?.by === "asked" &&
      !isToldToAsk(e) &&
      !ADDRESSED.test(e.text.value.value) &&
      !/["“「]/.test(e.source.text.charAt(e.text.value.start - 1)),
  },
  {
    id: "fields",
    weight: -3,
    says: "They are names with values",
    example: "- Crop: peas\n- Bed: north",
    test: (e) =>
      e.shape === "list" &&
      !from(e, "sentence") &&
      !most(e, hasCapital) &&
      most(
        e,
        ({ label, description }) =>
          label &&
          description &&
          /:/.test(e.source.text.slice(label.end, description.start)) &&
          !/desc/i.test(e.source.text.slice(label.end, description.start)),
      ),
  },
  {
    id: "to-fill-in",
    weight: -3,
    says: "They are the fields of a template",
    example: "- Crop: [name]\n- Bed: [name]",
    test: (e) => half(e, ({ description }) => /^[[<{]/.test(description?.value ?? "")) && !most(e, ({ mark }) => mark),
  },
  {
    id: "statements",
    weight: -6,
    says: "They are notes for the model",
    example: "- This names the folder\n- Examples: peas, kale",
    test: (e) =>
      !e.calledOptions &&
      half(
        e,
        (each) =>
          isPlain(each) && wordsIn(each) > 2 && (STATEMENT.test(labelOf(each)) || labelOf(each).includes("e.g.")),
      ),
  },
  {
    id: "about-the-user",
    weight: -2,
    says: "They speak of the user",
    example: "- Tell the user\n- Wait for the user",
    test: (e) => half(e, (each) => /\bthe user\b/i.test(writtenOf(e, each))),
  },
  {
    id: "cases",
    weight: -1,
    says: "Each leads to something, as cases do",
    example: "- Dry → water\n- Wet → wait",
    test: (e) => e.shape === "list" && most(e, (each) => /\s(?:→|->)\s/.test(writtenOf(e, each))),
  },
  {
    id: "code-names",
    weight: -3,
    says: "They are names from code, or all in capitals",
    example: "- `beds/north.md`\n- DONE",
    test: (e) => half(e, (each) => /^[A-Z_ ]{3,}$|\w[/_]\w|\.md\b/.test(labelOf(each))),
  },
  {
    id: "in-cell",
    weight: -2,
    says: "They stand in a cell of a table",
    example: "| Bed | Crop |\n|-|-|\n| North | Peas / Kale |",
    test: (e) => e.shape === "run" && e.first.row && !e.asks,
  },
  {
    id: "in-aside",
    weight: -4,
    says: "They are an aside in a sentence",
    example: "Sow it (peas / kale) in May.",
    test: (e) => e.shape === "run" && !e.asks && !from(e, "sentence") && /[(（]$/.test(e.before[0]?.value ?? ""),
  },
  {
    id: "wordy",
    weight: -1,
    says: "Each is a paragraph",
    example: `- ${"Sow it. ".repeat(30)}\n- ${"Dig it. ".repeat(30)}`,
    test: (e) => most(e, ({ start, end }) => end - start > 160),
  },
  {
    id: "many",
    weight: -2,
    says: "There are more than a user would pick from",
    example: Array(4).fill(CROPS).join("\n"),
    test: (e) => e.options.length > 7 && isFar(e),
  },
  {
    id: "in-template",
    weight: -3,
    says: "They stand under a heading in a fence",
    example: `~~~\n## Crops\n${CROPS}\n~~~`,
    test: (e) =>
      fenceOf(e.first) &&
      !e.isUnderQuestion &&
      !OFFERS.test(e.handover) &&
      e.leads.some(({ line, text }) => line.leaf === e.first.leaf && /^#+ /.test(text.value)),
  },
  {
    id: "table",
    weight: -2,
    says: "They are the rows of a table",
    example: "| Crop |\n|-|\n| Peas |\n| Kale |",
    test: (e) => e.shape === "table",
  },
] as const satisfies readonly Signal[];

export type SignalId = (typeof SIGNALS)[number]["id"];
