import { expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { withoutTabStops } from "../../server/core/notations/completion";
import { applyEdits } from "../../server/core/text/edit";
import {
  block,
  fence,
  plain,
  prefixed,
  question,
  read,
  rulesIn,
  SECOND,
  TALL,
  wired,
  withCursor,
} from "../support/skills";

function offered(marked) {
  const { text, offset } = withCursor(marked);
  return complete(read(text), offset).map(({ label }) => label);
}

function accept(marked, label) {
  const { text, offset } = withCursor(marked);
  const { span, snippet, extraEdits = [] } = complete(read(text), offset).find((item) => item.label === label);
  return applyEdits(text, [...extraEdits, { start: span.start, end: span.end, text: withoutTabStops(snippet) }]);
}

const inList = (typed) => wired(`QUESTIONS = [\n  ${typed}\n  ${question(SECOND)}\n]`);
const afterBlock = (typed) => wired(`${TALL}\n\n${typed}`);

test.each([
  ["{ ¦ },", ["key", "question", "type", "options"]],
  ['{ key: "A", ¦', ["question", "type", "options"]],
  ['{ key: "A", qu¦', ["question", "type", "options"]],
  ['{ key: "A",\n    op¦\n    type: "single_select" },', ["question", "options"]],
  ['{ "key": "A", "¦" },', ["question", "type", "options"]],
  ["{ type: ¦ },", ['"single_select"']],
  ['{ type: "sin¦', ['"single_select"']],
  ['{ key: "¦", question: "Which output format do you want?" },', ['"Output format"']],
  ['{ key: ¦, question: "What kind of project is it?" },', ['"Project kind"']],
  ['{ type: "single_select"¦ },', []],
  ['{ question: "Which ¦" },', []],
  ['{ options: ["A", ¦] },', []],
  ["{ -- the ¦\n },", []],
  ["¦", ["question"]],
])("in a block, at %s", (typed, expected) => {
  expect(offered(inList(typed))).toEqual(expected);
});

test.each([
  ['answers["¦"]', ["Tone", "Length"]],
  ["answers[¦", ["Tone", "Length"]],
  ["If answers['Tone'] != '¦", ["Formal", "Casual"]],
  ['answers["Tone"] == "Formal" and answers["Length"] == ¦', ["Short", "Long"]],
  [fence('answers = {\n  "Tone": "Formal",\n  "¦"\n}'), ["Tone", "Length"]],
  [fence('answers = { "Tone": "Formal", "Length": "¦" }'), ["Short", "Long"]],
  ["[Elicitation complete]\n¦", ["Tone", "Length"]],
  ["[Elicitation complete]\nTone: Formal | Length: ¦", ["Short", "Long"]],
  ['answers = { "Tone": "Formal" }\n"¦', []],
  ['Say "¦', []],
  ["The key ¦", []],
  ["Qu¦", []],
  ["¦", []],
])("after a block, at %s", (typed, expected) => {
  expect(offered(afterBlock(typed))).toEqual(expected);
});

test.each([
  ['answers["Le¦n"] x', "Length", 'answers["Length"] x'],
  ['answers["¦', "Tone", 'answers["Tone"]'],
  ["answers[¦]", "Tone", 'answers["Tone"]'],
  ['answers["Tone"] == ¦', "Casual", 'answers["Tone"] == "Casual"'],
  ["[Elicitation complete]\nTone: Formal | Le¦", "Length", "[Elicitation complete]\nTone: Formal | Length: "],
  ["[Elicitation complete]\nTone: Formal |¦", "Length", "[Elicitation complete]\nTone: Formal | Length: "],
  ['answers = {\n  "Tone": "Formal"\n  ¦\n}', "Length", 'answers = {\n  "Tone": "Formal",\n  "Length": \n}'],
])("%s accepts %s", (typed, label, expected) => {
  expect(accept(afterBlock(typed), label)).toBe(afterBlock(expected));
});

test("an accepted field or question brings the commas and alignment that it needs", () => {
  expect(accept(wired(TALL.replace('type:     "single_select",', "ty¦")), "type")).toBe(wired(TALL));
  expect(rulesIn(accept(wired(TALL.replace(/\n\]$/, "\n  ¦\n]")), "question"))).toEqual([]);
});

test("an accepted key is drawn from the question", () => {
  expect(accept(inList('{ question: "Who is the audience?", k¦ },'), "key")).toContain('key: "Audience"');
});

test("the block snippet makes a sound widget skill", () => {
  expect(rulesIn(accept(plain("QUE¦"), "QUESTIONS with Step 0"))).toEqual([]);
});

test("fields are offered before the skill shows that it is the widget's", () => {
  expect(offered(plain("QUESTIONS = [{ ¦ }]"))).toHaveLength(4);
});

test("an author's text is no snippet syntax", () => {
  const text = wired(`${block({ key: '"Cost $1 {a} \\\\"' })}\n\nanswers["¦"]`);
  expect(rulesIn(accept(text, "Cost $1 {a} \\"))).toEqual([]);
});

test.each([
  ['AskUserQuestion({ questions: [{ question: "A?", ¦ }] })', ["header", "multiSelect", "options"]],
  ['request_user_input({ questions: [{ question: "A?", ¦ }] })', ["id", "header", "options"]],
  ['AskUserQuestion({ question: "A?", options: [{ label: "A", ¦ }] })', ["description", "preview"]],
  ['ask_user_input_v0([{ question: "A?", type: "¦" }])', ['"single_select"', '"multi_select"', '"rank_priorities"']],
  ["AskUserQuestion:\n  question: A?\n  he¦\n  options: [A, B]", ["header", "multiSelect", "options"]],
  ["AskUserQuestion:\n  question: A?\n  options:\n    - label: A\n      ¦", ["description", "preview"]],
  ["AskUserQuestion:\n  question: A?\n  multiSelect: ¦", ["false", "true"]],
  ["AskUserQuestion({ ¦ })", ["questions"]],
  ['AskUserQuestion(question="A?", multiSelect=¦)', ["False", "True"]],
])("in a call, at %s", (typed, expected) => {
  expect(offered(plain(fence(typed)))).toEqual(expected);
});

test("a snippet stays inside its quote", () => {
  expect(rulesIn(accept(wired(prefixed(fence(TALL.replace(/\n\]$/, "\n  ¦\n]")), "> ")), "question"))).toEqual([]);
});

test.each([
  ['{ key: "A", opt¦ ["B", "C"] },', "options", '{ key: "A", options: ["B", "C"] },'],
  ['{ qu¦e "A?", key: "A" },', "question", '{ question: "A?", key: "A" },'],
  ['{ opt¦： ["B"] },', "options", '{ options： ["B"] },'],
  ['{ opt¦ /* two */ : ["B"] },', "options", '{ options /* two */ : ["B"] },'],
  ['{ key: "A"\n    opt¦ ["B"] },', "options", '{ key: "A",\n    options: ["B"] },'],
  ['{ key¦ "A" },', "key", '{ key: "A" },'],
])("in %s, a name is completed before the value that is there", (typed, label, expected) => {
  expect(accept(inList(typed), label)).toBe(inList(expected));
});

test.each([
  ["// ", false],
  ["-- see docs/ ", false],
  ["/* note */ ", true],
  ["<!-- note --> ", true],
])("after %j, whether fields are offered is %j", (comment, isOffered) => {
  const { text, offset } = withCursor(wired(`QUESTIONS = [\n  {\n    key: "Tone", ${comment}¦\n  }\n]`));
  expect(complete(read(text), offset).length > 0).toBe(isOffered);
});
