import { expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { rejectionOf } from "../../server/core/hosts/input";
import { hostById } from "../../server/core/hosts/tools";
import { formsOf } from "../../server/core/intake/form";
import { replyTo } from "../../server/core/intake/reply";
import { testSkill } from "../../server/core/intake/skill-test";
import { check } from "../../server/core/lint/check";
import { block, fence, plain, read, wired } from "../support/skills";

const called = (code) => read(plain(fence(code)));
const one = (tool, fields) => `${tool}({ questions: [{ question: "Which?", header: "Pick", ${fields} }] })`;
const problemsIn = (code) =>
  check(called(code))
    .filter(({ severity, rule }) => severity !== "info" && rule !== "question-tool-unavailable")
    .map(({ severity, rule }) => `${severity} ${rule}`);
const cardOf = (code) => formsOf(called(code))[0].cards[0];

test.each([
  [one("vscode_askQuestions", 'allowFreeformInput: true, options: [{ label: "A" }]'), []],
  [one("vscode_askQuestions", 'allowFreeformInput: isOpen, options: [{ label: "A" }]'), []],
  [one("vscode_askQuestions", 'allowFreeformInput: false, options: [{ label: "A" }]'), ["error too-few-options"]],
  [one("vscode_askQuestions", 'options: [{ label: "A" }]'), ["error too-few-options"]],
  [one("vscode_askQuestions", 'message: "Read **this** first."'), []],
  [
    one("ask_user_input_v0", 'type: "text", options: ["A", "B"]').replace(' header: "Pick",', ""),
    ["warning unsupported-type"],
  ],
  [one("ask_user_question", 'options: [{ label: "A", description: "" }, "B"]'), ["error empty-text"]],
  [one("ask_user", 'options: [{ label: "" }, { label: "" }]'), []],
  [one("question", 'multiSelect: true, options: ["A"]'), ["warning unknown-field"]],
  ['AskUserQuestion({ multiSelect: true, questions: [{ question: "Which?" }] })', ["error unknown-field"]],
  ['{ "tool": "AskUserQuestion", "questions": [{ "question": "Which?" }] }', []],
])("%s", (code, expected) => {
  expect(called(code).sets).toHaveLength(1);
  expect(problemsIn(code)).toEqual(expected);
});

test.each([
  [one("vscode/askQuestions", ""), "vscode-ask-questions"],
  [one("askQuestions", ""), "vscode-ask-questions"],
  [one("question", ""), "opencode-question"],
  [one("ask_user", ""), "gemini-ask-user"],
  ['ask_user(question="Which?", choices=["A", "B"], allow_freeform=False)', "copilot-ask-user"],
  ['ask_user({ question: "Which?" })', "unknown"],
  ['ask_user({ question: "Which?", options: ["A", "B"] })', "unknown"],
  ['ask_user({ question: "Which?", choices: ["A", "B"], timeout: 5 })', "unknown"],
  ['rl.question("Which?", (answer) => go({ question: "Which?", options: [] }))', undefined],
])("%s is read as %s", (code, id) => {
  expect(called(code).sets.map(({ host }) => host.id)).toEqual(id ? [id] : []);
});

test("the word question is OpenCode's tool only where OpenCode is named", () => {
  const data = fence('{ "questions": [{ "question": "Which?", "options": ["A", "B"] }] }');
  const hostsAfter = (words) => read(plain(`${words}\n\n${data}`)).sets.map(({ host }) => host.name);
  expect(hostsAfter("Each record has a `question`:")).toEqual([]);
  expect(hostsAfter("Call AskUserQuestion, with one `question` each:")).toEqual(["Claude Code"]);
  expect(hostsAfter("In OpenCode, call the question tool:")).toEqual(["OpenCode"]);
});

test.each([
  ["Use #tool:vscode/askQuestions to ask.", 1],
  ["Use #askQuestions to ask.", 1],
  ["Use the askQuestions tool.", 1],
  [fence("async function askQuestions(rl) {}\nawait askQuestions();"), 0],
])("%s names VS Code's tool %i times", (body, count) => {
  expect(read(plain(body)).mentions).toHaveLength(count);
});

test("a conversion says which revision of MCP has a multi-select", () => {
  const lossesFor = (flag) =>
    convert(called(one("AskUserQuestion", `${flag}options: ["A", "B"]`)), "mcp").losses.join();
  expect(lossesFor("multiSelect: true, ")).toContain("2025-11-25");
  expect(lossesFor("")).not.toContain("2025-11-25");
});

test.each([
  ["AskUserQuestion", "multi_select"],
  ["question", "multiple"],
])("%s allows several picks with %s", (tool, flag) => {
  const code = one(tool, `${flag}: true, options: ["A", "B"]`);
  expect([problemsIn(code), cardOf(code).control]).toEqual([[], "multiple"]);
  const { text, losses } = convert(called(code), "gemini-ask-user");
  expect(text).toContain("multiSelect: true");
  expect(losses.join()).not.toContain("dropped");
});

test("Gemini CLI adds Other to yes or no", () => {
  expect(cardOf(one("ask_user", 'type: "yesno"')).hasOther).toBe(true);
});

test("Copilot CLI's choices are options", () => {
  const code = 'ask_user({ question: "Which?", choices: ["A", "B"], allowFreeform: false })';
  expect(cardOf(code)).toMatchObject({ options: [{ label: "A" }, { label: "B" }], hasOther: false });
  expect(convert(called(code), "widget").losses.join()).toContain('The field "allowFreeform" is dropped');
  expect(replyTo(called(code), 0, [["B"]]).payload).toBe('{"answer":"B","wasFreeform":false}');
});

test.each([
  [
    one("request_user_input", 'id: "pick", options: ["A", "B"]'),
    '{"answers":{"pick":{"answers":["user_note: mine"]}}}',
  ],
  [one("ask_user_question", 'options: ["A", "B"]'), "User has provided the following answers:\n\n**Pick**: mine"],
])("a typed answer to %s", (code, reply) => {
  expect(replyTo(called(code), 0, [["mine"]]).payload).toBe(reply);
});

test("quotes in a question or a label do not spoil a reply that is a sentence", () => {
  const questions = [1, 2].map((number) => ({
    question: `Is "a", "b" or "${number}"="c"?`,
    options: ['"a", "b"', "c"],
  }));
  expect(testSkill(called(`AskUserQuestion(${JSON.stringify({ questions })})`)).status).toBe("passed");
});

test("a conversion says when its result needs Plan mode, or a description that it lacks", () => {
  const lossesFor = (to) => convert(read(wired(block({}))), to).losses.join("\n");
  expect(lossesFor("request-user-input")).toContain("Plan mode only");
  expect(lossesFor("ask-user-question")).not.toContain("Plan mode");
  expect(lossesFor("qwen-ask-user-question")).toContain("the label stands in");
});

test.each([
  ["ask-user-question", null, 'a list named "questions"'],
  ["ask-user-question", { questions: ["Which?"] }, "an object for question 1"],
  ["ask-user-input", { questions: [{ question: "Which?", options: [{ label: "A" }] }] }, "a string for option 1"],
  ["vscode-ask-questions", { questions: [{ header: "H", question: "Q", options: [{ label: "A" }] }] }, "has 1"],
  ["copilot-ask-user", { choices: ["A"] }, 'the field "question"'],
])("%s rejects %j", (id, input, reason) => {
  expect(rejectionOf(hostById(id), input)).toContain(reason);
});

test("a limit that is only declared rejects nothing", () => {
  const questions = Array.from({ length: 5 }, () => ({ question: "Which?", options: ["A"] }));
  expect(rejectionOf(hostById("ask-user-input"), { questions })).toBeUndefined();
});
