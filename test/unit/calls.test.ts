import { describe, expect, test } from "vitest";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { afterFix, block, fence, fixed, plain, prefixed, read, rulesIn } from "../support/skills";

const levels = (body) =>
  check(read(plain(body)), { levels: { "question-tool-unavailable": "off" } }).map(
    ({ severity, rule }) => `${severity} ${rule}`,
  );
const sizes = (text) => read(text).sets.map(({ questions }) => questions.length);
const labels = (count) => Array.from({ length: count }, (_, index) => `"Choice ${index}"`).join(", ");
const ask = (tool, options, more = "") =>
  fence(`${tool}({ questions: [{ question: "Which?", options: ${options}${more} }] })`);

test.each([
  fence(
    `const reply = await functions.AskUserQuestion({ questions: [{ question: "Which?", options: [${labels(5)}] }] })`,
  ),
  fence(`AskUserQuestion(question=f"Which {thing}?", multiSelect=False, options=[${labels(5)}])`),
  fence(`AskUserQuestion([{ question: \`Of \${list.map((x) => \`\${x}\`)}?\`, options: [${labels(5)}, ...more] }])`),
  fence(
    `{ "name": "AskUserQuestion", "input": { "questions": [{ "question": "Which?", "options": [${labels(5)}] }] } }`,
    "json",
  ),
  fence(
    "AskUserQuestion with questions:\n- question: Which?\n  options:\n  - A\n  - B\n  - C\n  - D\n  - E\nThen go on: quickly: now.",
  ),
  fence(`tool: AskUserQuestion\nquestions:\n  - question: Which?\n    options: [${labels(5)}]`),
  `### Ask with AskUserQuestion\n\n${fence(`question: "Which?",\noptions: [${labels(5)}]`)}`,
  `1. Use AskUserQuestion:\n\n${prefixed(fence(`Question: Which?\nOptions: [${labels(5)}]`), "   ")}`,
  `AskUserQuestion({ question: "Which?",\n\n  options: [${labels(5)}] })`,
  fence(
    `AskUserQuestion:\n  question: Found 3: fix which, \n  options:\n${[..."ABCDE"].map((name) => `    - ${name}: note: more`).join("\n")}`,
  ),
  `Never go on without calling AskUserQuestion:\n\n${fence(`{ "question": "Which?", "options": [${labels(5)}] }`)}`,
  fence(`AskUserQuestion ({ question: "Which?", options: [${labels(5)}] })`),
])("finds the fifth option in %s", (body) => {
  expect(levels(body)).toEqual(["error too-many-options"]);
  expect(check(read(plain(body)))[0].message).toContain("Claude Code");
});

test.each([
  ask("AskUserQuestion", '["One", ...others]'),
  ask("AskUserQuestion", '["<top five>"]'),
  ask("AskUserQuestion", '[{ label: "{name}" }]'),
  ask("AskUserQuestion", "[{ label: first.name }]"),
  ask("AskUserQuestion", '["One" /* and more */]'),
  ask("AskUserQuestion", "[\n// one for each\n]"),
  ask("AskUserQuestion", `[${labels(4)}, "..."]`),
  ask("AskUserQuestion", `[${labels(5)}].slice(0, 4)`),
  ask("AskUserQuestion", '[{ label: "A" }, { ... }]', ", ...rest"),
  fence('AskUserQuestion({ question: "Which?",\n  // filled in below\n  options: [] })'),
  fence("AskUserQuestion({ questions: rows.map((row) => ({\n  question: row.text,\n  options: [row.only]\n})) })"),
  fence("AskUserQuestion(which one? options: yes / no"),
  fence("AskUserQuestion:\n  question: Which?\n  options:\n    1. One\n    2. Two"),
  fence("AskUserQuestion:\n  question: Which?\n  options:\n    - Fast: skips the tests\n    - Slow: runs them"),
  `Use AskUserQuestion.\n\nThe quiz file:\n\n${fence(`{ "question": "Which?", "options": [${labels(5)}] }`)}`,
  `Do not use AskUserQuestion for this:\n\n${fence(`{ "question": "Which?", "options": [${labels(5)}] }`)}`,
  fence(`ask_user({ question: "Which?", choices: [${labels(5)}] })`),
  `<!-- ${ask("AskUserQuestion", "[]")} -->`,
  `Confirm with AskUserQuestion, then write:\n\n${fence(`id: env\ntype: choice\noptions: [${labels(5)}]`)}`,
  `AskUserQuestion returns:\n\n${fence('{ "question": "Which?", "answer": "A" }')}`,
  `Like AskUserQuestion:\n\n${fence(`picker(\n{ question: "Which?", options: [${labels(5)}] })`)}`,
  fence("AskUserQuestion:\n  question: Which?\n  options: [one per framework found]"),
  ask("AskUserQuestion", '[{ label: "string", description: "string" }]'),
  fence("AskUserQuestion:\n  question: Which?\n  options: [list of branches]"),
  fence("AskUserQuestion:\n  question: Which?\n  options: [detected_branches]"),
  fence('/* retired\nAskUserQuestion({ question: "Which?", options: ["A"] })\n*/'),
  ask("AskUserQuestion", '[{ label: "(from step 2)" }]'),
])("is silent on the sketch %s", (body) => {
  expect(levels(body)).toEqual([]);
});

test.each([
  [ask("ask_user_input_v0", `[${labels(5)}]`), ["warning too-many-options"]],
  [ask("request_user_input", `[${labels(4)}]`), ["info too-many-options"]],
  [ask("request_user_input", `[${labels(1)}]`), ["info too-few-options"]],
  [ask("request_user_input", "[]"), ["error too-few-options"]],
  [ask("request_user_input", `[${labels(2)}]`, ", multiSelect: true"), ["warning unknown-field"]],
  [ask("ask_user", `[${labels(5)}]`, ', header: "Sixteen letters!"'), ["error too-many-options"]],
  [ask("ask_user", "[]", ', type: "text"'), []],
  [ask("vscode_askQuestions", "[]"), []],
  [ask("vscode_askQuestions", `[${labels(9)}]`, `, header: "${"x".repeat(51)}"`), ["warning long-header"]],
  [ask("vscode_askQuestions", `[${labels(1)}]`), ["error too-few-options"]],
  [
    ask("AskUserQuestion", '["A", "A"]', ' }, { question: "Which?"'),
    ["error duplicate-option", "error duplicate-question"],
  ],
  [ask("ask_user_input_v0", '["A", "A"]', ' }, { question: "Which?"'), []],
])("follows the host's limit in %s", (body, expected) => {
  expect(levels(body)).toEqual(expected);
});

test("no fix in a call is safe", () => {
  const text = plain(ask("ask_user_input_v0", '["A", "B"]', ', tpye: "multi-select"'));
  expect([rulesIn(text), fixed(text)]).toEqual([["unknown-field", "unsupported-type"], text]);
  expect(fixed(text, ["safe", "unsafe"])).toContain('type: "multi_select"');
});

test("a side file has only its calls read", () => {
  const document = read(`${block({ options: "[]" })}\n\n[a](gone.md)\n\n${ask("AskUserQuestion", "[]")}`, {
    name: "phase.md",
    isInSkill: true,
  });
  expect(check(document).map(({ rule }) => rule)).toEqual(["too-few-options"]);
});

test("flattened YAML questions in one fence are separate calls", () => {
  const one = (text) => `Question: ${text}\nOptions: [A, B]\n`;
  expect(sizes(plain(`Use AskUserQuestion:\n${fence(`${one("First?")}\n${one("Second?")}`)}`))).toEqual([1, 1]);
});

describe("splitting a call", () => {
  const nine = (write, separator) => Array.from({ length: 9 }, (_, index) => write(`"Row ${index}?"`)).join(separator);
  test.each([
    fence(
      `const reply = AskUserQuestion({\n  questions: [\n${nine((text) => `    // note\n    { question: ${text} }`, ",\n")}\n  ]\n})`,
    ),
    fence(`AskUserQuestion(questions=[${nine((text) => `{"question": ${text}}`, ", ")}])`),
    fence(
      `AskUserQuestion:\n  questions:\n${nine((text) => `    # note\n    - question: ${text}\n      options: [A, B]`, "\n")}`,
      "yaml",
    ),
    `Use AskUserQuestion:\n\n${prefixed(fence(`{ "questions": [\n${nine((text) => `  { "question": ${text} }`, ",\n")}\n] }`, "json"), "> ")}`,
    fence(
      `steps:\n  - tool: AskUserQuestion\n    questions:\n${nine((text) => `      - question: ${text} # note`, "\n")}`,
    ),
    `Use AskUserQuestion:\n\n${fence(nine((text) => `- question: ${text}`, "\n"))}`,
  ])("%s", (body) => {
    const split = afterFix(plain(body), "too-many-questions");
    expect([sizes(split), rulesIn(split)]).toEqual([[4, 4, 1], []]);
    expect(
      read(split).sets.flatMap(({ errors }) => errors.filter(({ fix }) => fix?.title !== 'Change to ":"')),
    ).toEqual([]);
    expect(split.split("note").length).toBe(plain(body).split("note").length);
  });
});

test("removing options keeps YAML's layout", () => {
  const yaml = (count) =>
    plain(
      fence(
        `AskUserQuestion:\n  question: Which?\n  options:\n${Array.from({ length: count }, (_, index) => `    - label: L${index}\n      description: D\n`).join("")}  header: H`,
      ),
    );
  const [, removal] = check(read(yaml(6)))[0].fixes();
  expect(applyEdits(yaml(6), removal.edits)).toBe(yaml(4));
});

test("each part of a split call is awaited and has a name of its own", () => {
  const questions = [..."ABCDE"].map((text) => `{ question: "${text}?" }`).join(", ");
  expect(
    afterFix(plain(fence(`const reply = await AskUserQuestion([${questions}]);`)), "too-many-questions"),
  ).toContain('}]);\nconst reply2 = await AskUserQuestion([{ question: "E?" }]);');
});

test.each([
  ["if (isFirst) CALL;", false],
  ["if (isFirst)\n  CALL;", false],
  ["if (isFirst) // ask once\n  CALL;", false],
  ["show(CALL);", false],
  ["const { answers } = await CALL;", false],
  ["const reply =\n  CALL;", false],
  ["return CALL;", false],
  ["CALL.then(go);", false],
  ["if (isFirst) {\n  CALL;\n}", true],
  ["Then call CALL", true],
])("in %j, whether a split is offered is %s", (code, isOffered) => {
  const questions = [..."ABCDE"].map((text) => `{ question: "${text}?" }`).join(", ");
  const [finding] = check(read(plain(fence(code.replace("CALL", `AskUserQuestion([${questions}])`)))));
  expect([finding.rule, finding.fixes().length > 0]).toEqual(["too-many-questions", isOffered]);
});

test.each([
  ["steps:\n  - name: ask\n    tool: AskUserQuestion\n    questions: LIST\n  - name: deploy", false],
  ["first_run:\n  AskUserQuestion:\n    questions: LIST\nalways: build", false],
  ["- name: ask\n  tool: AskUserQuestion\n  questions: LIST", false],
  ["  # Ask first\n  tool: AskUserQuestion\n  questions: LIST", true],
])("in the YAML %j, whether a split is offered is %s", (yaml, isOffered) => {
  const questions = [..."ABCDE"].map((text) => `\n      - question: ${text}?`).join("");
  const [finding] = check(read(plain(fence(yaml.replace(" LIST", questions)))));
  expect([finding.rule, finding.fixes().length > 0]).toEqual(["too-many-questions", isOffered]);
});

test.each([
  ["- label: PR #12\n    - label: PR #13", ["PR #12", "PR #13"]],
  ["- Post to #general\n    - Post to #random  # the default", ["Post to #general", "Post to #random"]],
  ["- label: Yes # recommended\n    - label: No  #rare", ["Yes", "No"]],
])("in a YAML sketch, a # that touches its word is text: %j", (options, labels) => {
  const text = plain(fence(`AskUserQuestion:\n  question: Which?\n  options:\n    ${options}`));
  expect([rulesIn(text), read(text).sets[0].questions[0].labels.map(({ value }) => value)]).toEqual([[], labels]);
});

test.each(["", "  ", "    "])("an ellipsis under a YAML list, indented by %j, leaves it open", (indent) => {
  const call = "AskUserQuestion:\n  question: Which?\n  options:\n    - label: main";
  expect([rulesIn(plain(fence(call))), rulesIn(plain(fence(`${call}\n${indent}...`)))]).toEqual([
    ["too-few-options"],
    [],
  ]);
});

test.each([
  ["deploy(); // was", []],
  ["deploy()  # was", []],
  ["If the # of files > 3:", ["too-few-options"]],
  ["Step #2:", ["too-few-options"]],
  ['open("https://example.test"); await', ["too-few-options"]],
])("a call after %j gives %j", (lead, rules) => {
  expect(rulesIn(plain(fence(`${lead} AskUserQuestion({ question: "Which?", options: ["A"] })`)))).toEqual(rules);
});

test("YAML between a call's parentheses is read, and its question can be split", () => {
  const options = ["A", "B", "C", "D", "E"].map((label) => `\n    - "${label}"`).join("");
  const text = plain(
    fence(`AskUserQuestion(\n  header: "Crop"\n  question: |\n    ## Beds\n\n    Which?\n  options:${options}\n)`),
  );
  expect(rulesIn(text)).toEqual(["too-many-options"]);
  const { sets } = read(afterFix(text, "too-many-options"));
  expect(sets.map(({ questions: [question] }) => [question.text.value, question.labels.length])).toEqual([
    ["## Beds\n\nWhich?\n", 4],
    ["## Beds\n\nWhich?\n", 2],
  ]);
});
