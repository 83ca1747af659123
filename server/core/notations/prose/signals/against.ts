// The signs that some items are something else: steps, rules, branches, examples or a template.

import { fenceOf } from "../../../markdown/lines";
import { labelsCounterExample } from "../../../markdown/negation";
import { isPlaceholder } from "../../../model/placeholders";
import {
  BRANCH,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  OPTIONS_LABEL,
  QUESTION_MARK,
  REMARK,
  TEXT_LABEL,
} from "../grammar";
import { isItem } from "../lines";
import { multiSelectIn } from "../parts/multi-select";
import { closing, opening, saying } from "../vocabulary";

import type { SIGNS_FOR } from "./for";
import {
  ASKS,
  CROPS,
  from,
  half,
  hasCapital,
  isAnswer,
  isBranch,
  isFar,
  isIntroduced,
  isPlain,
  isQuoted,
  isShown,
  isToldToAsk,
  labelOf,
  leadsUpTo,
  listsUnder,
  most,
  NEVER,
  nameOf,
  OFFERS,
  OPTION_COLUMN,
  type Signal,
  some,
  textOf,
  USE,
  wordsIn,
  writtenOf,
} from "./signal";

const HANDS_OVER = new RegExp(`${OFFERS.source}|${closing("ask", "question").source}`, "i");
const AFTER_ANSWER = saying("afterAnswer");
const PLAIN_TEXT = saying("plainText");
const OPEN_PROMPT = opening("openPrompt");
const BEFORE_FILE = closing("written");
const ADDRESSED = saying("addressed");
const STATEMENT = opening("statement");
const GATHERS = saying("gather");
const TOPIC = opening("topic");
const ORDER = opening("order");
const OTHER_LIST = closing("otherList");
const BEFORE_BRANCH = closing("if", "picked");
const KIND_OF_CHOICE = /\b(?:single|multi)[ -]?select/i;
const BEFORE_EXAMPLE = closing("example");
/** The signs that someone is to pick from the items. Many other lists are as short, numbered or described as options. */
const OFFERING: readonly (typeof SIGNS_FOR)[number]["id"][] = [
  "tool-introduces",
  "follows-order",
  "multi-select",
  "row-of-form",
  "called-options",
  "leads-to-options",
  "option-column",
  "offered",
  "under-question",
  "titled",
  "lettered",
  "recommended",
];

export const SIGNS_AGAINST = [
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
    test: (e) =>
      (isFar(e) || !(e.isUnderQuestion || multiSelectIn(e.leads[0]?.text ?? e.first.body))) &&
      some(e, (each) => /^\W{0,4}\[[ xX]\]/.test(writtenOf(e, each))),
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
    id: "not-offered",
    weight: -10,
    says: "Nothing says that they are put to the user",
    example: "AskUserQuestion is slow.\n\n- Peas — early\n- Kale — hardy",
    test: (e, held) =>
      !OFFERING.some((id) => held.includes(id)) &&
      !(held.includes("answers") && (from(e, "sentence") || held.includes("told-to-ask"))),
  },
  {
    id: "in-passing",
    weight: -3,
    says: "A sentence only quotes the question",
    example: 'Call AskUserQuestion early. Do not wonder "Which?" for long.',
    test: (e, held) =>
      e.shape === "none" &&
      e.distance === 0 &&
      !held.includes("tool-introduces") &&
      !/^\W{0,4}["“「]/.test(e.afterName ?? "") &&
      !TEXT_LABEL.test(e.first.body.value),
  },
  {
    id: "under-heading",
    weight: -3,
    says: "Only a heading introduces them",
    example: `## Options\n${CROPS}`,
    test: (e) =>
      (e.leads[0]?.line.kind === "heading" || e.handover.startsWith("#")) && !(from(e, "parent") && e.calledOptions),
  },
  {
    id: "questions",
    weight: -10,
    says: "They are questions themselves",
    example: "- Which?\n- Where?",
    test: (e) =>
      (e.calledOptions === "label" ? most : half)(e, (each) =>
        e.shape === "run"
          ? ENDS_IN_QUESTION_MARK.test(each.whole.value)
          : QUESTION_MARK.test(e.isUnderQuestion ? labelOf(each) : textOf(each)),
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
        : half(e, ({ whole }) => isBranch(whole.value)) ||
          (e.shape === "run" && BEFORE_BRANCH.test(e.handover.replace(KIND_OF_CHOICE, ""))),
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
      !(BRANCH.test(e.handover) && !some(e, (each) => each.description ?? each.notes[0])) &&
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
      (!isIntroduced(e) && !most(e, hasCapital) && half(e, (each) => listsUnder(e, each) > 2)) ||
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
    test: (e) =>
      !e.calledOptions &&
      BEFORE_EXAMPLE.test(e.shape === "none" ? e.source.text.slice(e.first.start, e.text?.value.start) : e.handover) &&
      !OFFERS.test(e.handover.slice(-40)),
  },
  {
    id: "phrases",
    weight: -4,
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
    weight: -4,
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
    id: "topics",
    weight: -3,
    says: "They are things to ask about, or occasions to ask",
    example: `Gather these with AskUserQuestion:\n${CROPS}`,
    test: (e) =>
      e.shape === "list" &&
      !isIntroduced(e) &&
      !most(e, hasCapital) &&
      (GATHERS.test(e.handover) || most(e, ({ description }) => TOPIC.test(description?.value ?? ""))),
  },
  {
    id: "orders",
    weight: -4,
    says: "They are instructions to the model",
    example: "- Show the bed\n- Store the answer",
    test: (e) =>
      e.shape !== "run" &&
      e.calledOptions !== "label" &&
      half(e, (each) => isPlain(each) && wordsIn(each) > 1 && ORDER.test(labelOf(each))) &&
      !most(e, isAnswer) &&
      !e.isUnderQuestion,
  },
  {
    id: "how-to-ask",
    weight: -15,
    says: "Their heading shows them to be rules on how to ask",
    example: `## AskUserQuestion format\n${CROPS}`,
    test: (e) => e.isInGuide,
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
    weight: -5,
    says: "They are too long for labels",
    example: "- Sow the peas in rows a hand apart, and water them well each day\n- Move the kale",
    test: (e) => half(e, (each) => isPlain(each) && wordsIn(each) > (e.shape === "run" ? 6 : 10)),
  },
  {
    id: "placeholders",
    weight: -4,
    says: "They are only placeholders",
    example: "- [crop]\n- [crop]",
    test: (e) => e.calledOptions !== "label" && e.shape !== "none" && !some(e, (each) => !isPlaceholder(labelOf(each))),
  },
  {
    id: "mid-sentence",
    weight: -3,
    says: "Nothing in the sentence introduces them",
    example: 'Log "done" or "left".',
    test: (e, held) =>
      e.shape === "run" &&
      !isIntroduced(e) &&
      !held.includes("tool-introduces") &&
      !(from(e, "sentence") && /[「“"]$/.test(e.before[0]?.value ?? "")) &&
      !HANDS_OVER.test(e.handover.slice(-30)) &&
      !/(?:^|[:：→—(（[][*_"“`]{0,3}|^`)$/.test(e.before[0]?.value ?? ""),
  },
  {
    id: "not-from-start",
    weight: -10,
    says: "They go on from an earlier item",
    example: "2. Peas\n3. Kale",
    test: ({ options: [first], isFollowUp }) => !isFollowUp && first?.mark && !/^[Aa01①]/.test(first.mark.value),
  },
  {
    id: "in-question",
    weight: -10,
    says: "They are a part of a question whose options follow",
    example: `Sow "now" or "later"?\n${CROPS}`,
    test: ({ shape, next, first, end }) =>
      shape === "run" &&
      next &&
      ((OPTIONS_LABEL.test(next.body.value) &&
        !OPTIONS_LABEL.test(first.body.value) &&
        ENDS_IN_COLON.test(next.body.value)) ||
        (isItem(next) &&
          next.parent === (isItem(first) ? first : first.parent) &&
          QUESTION_MARK.test(first.body.value.slice(end - first.body.start)))),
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
          isPlain(each) &&
          (labelOf(each).includes("e.g.") ||
            (wordsIn(each) > 2 && (STATEMENT.test(labelOf(each)) || /^wait for/i.test(labelOf(each))))),
      ),
  },
  {
    id: "code-names",
    weight: -4,
    says: "They are names from code, or all in capitals",
    example: "- `beds/north.md`\n- DONE",
    test: (e) =>
      !(e.calledOptions === "label" && e.isUnderQuestion && e.options.length > 1) &&
      half(e, (each) => /^[A-Z_ ]{3,}$|\w[/_]\w|\.md\b/.test(labelOf(each))),
  },
  {
    id: "values",
    weight: -3,
    says: "They are the values of a setting",
    example: "Options: `peas`, `kale`",
    test: (e) => isFar(e) && !e.asks && most(e, (each) => each.wrap === "code" && /^\p{Ll}\S*$/u.test(labelOf(each))),
  },
  {
    id: "aside-on-list",
    weight: -10,
    says: "They are a remark on the list that follows",
    example: "Options: (pick two, keep them short)\n  - Peas\n  - Kale",
    test: ({ shape, first, next, before: [before] }) =>
      shape === "run" &&
      before?.value.endsWith("(") &&
      OPTIONS_LABEL.test(before.value) &&
      next &&
      isItem(next) &&
      next.column > first.column,
  },
  {
    id: "in-aside",
    weight: -4,
    says: "They are an aside in a sentence",
    example: "Sow it (peas / kale) in May.",
    test: (e, held) =>
      e.shape === "run" &&
      !e.asks &&
      !from(e, "sentence") &&
      !held.includes("row-of-form") &&
      /[(（]$/.test(e.before[0]?.value ?? ""),
  },
  {
    id: "table",
    weight: -4,
    says: "They are the rows of a table",
    example: "| Crop |\n|-|\n| Peas |\n| Kale |",
    test: (e) => {
      if (e.shape !== "table" || (isToldToAsk(e) && e.asks)) return false;
      // A program's reference has tables of options too, so far from the tool that word shows too little.
      if (from(e, "file", "skill") && !e.asks && !isToldToAsk(e)) return true;
      return !OFFERS.test(e.handover) && !OPTION_COLUMN.test(e.column ?? "");
    },
  },
] as const satisfies readonly Signal[];
