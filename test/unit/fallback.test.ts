import { expect, test } from "vitest";
import { worksOn } from "../../server/core/features/works-on";
import { TOOLS } from "../../server/core/hosts/tools";
import { check } from "../../server/core/lint/check";
import { checkedFixes } from "../../server/core/lint/checked-fixes";
import { fixAll } from "../../server/core/lint/fix-all";
import { fallbackAmong } from "../../server/core/lint/rules/hosts/asking";
import { fallbacksIn } from "../../server/core/lint/rules/hosts/find-fallback";
import { applyEdits, insert } from "../../server/core/text/edit";
import { block, call, fence, plain, read, wired } from "../support/skills";

const CALL = call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]');
const hasFallback = (body, isSubagent = false) => [...fallbacksIn(read(plain(body)), isSubagent)].length > 0;

test.each([
  "If AskUserQuestion is not available, ask the same as a numbered list.",
  "Use AskUserQuestion. If that tool is not available, ask in plain text and wait.",
  "When `AskUserQuestion` isn’t available, just ask.",
  "If the **AskUserQuestion** tool is\nunavailable, use the defaults.",
  "If AskUserQuestion (or a tool like it) does not exist here, write the questions out.",
  "Should `request_user_input` fail or be missing, go on with the first option.",
  "If the call to AskUserQuestion fails, ask in the chat.",
  "Use AskUserQuestion if available.",
  "Use `AskUserQuestion` where supported; else ask directly.",
  "If AskUserQuestion is available, use it. Otherwise ask directly.",
  "Ask with AskUserQuestion, or your host's equivalent.",
  "If you don't have access to the AskUserQuestion tool, list the choices.",
  "If you can't call AskUserQuestion, list the choices.",
  "If you cannot use AskUserQuestion, list the choices.",
  "Without AskUserQuestion, list the choices.",
  "On hosts that lack a question tool, list the choices.",
  "If no such tool exists, write a message instead.",
  "If your environment has no structured question tool, write them out.",
  "- **Fallback**: present the options as a numbered list.",
  "## Fallback\n\nAsk each question in plain text, and wait.",
  "Otherwise, ask the questions in plain text.",
  "If not available, ask in the conversation.",
  "In Codex, ask these as a numbered list.",
  "On other platforms, print the options as plain text.",
  "Load elicitation-widget. If the widget is not installed, ask one question at a time.",
  "如果 AskUserQuestion 不可用，请用纯文本提问。",
  "AskUserQuestion が使えない場合は、テキストで質問する。",
])("a fallback: %s", (body) => {
  expect(hasFallback(body)).toBe(true);
});

test.each([
  "Use AskUserQuestion if the config is missing.",
  "If the file is not available, use AskUserQuestion.",
  "Use AskUserQuestion to learn which tools are unavailable.",
  "Use AskUserQuestion when the build fails.",
  "Use AskUserQuestion: the project has no config yet.",
  "Never go on without AskUserQuestion.",
  "Otherwise, use AskUserQuestion.",
  "Otherwise ask with AskUserQuestion, never in plain text.",
  "Use AskUserQuestion, not plain text.",
  "If git is unavailable, fall back to a numbered copy of the file.",
  "If the input is missing, stop.",
  'Then AskUserQuestion: "Sync is not enabled. Turn it on?"',
  "AskUserQuestion: install missing tools.",
  "If the draft appears without the widget, the user is stuck.",
  "## AskUserQuestion\n\nUnavailable disks are listed first.",
  "<!-- If AskUserQuestion is not available, ask in plain text. -->",
  "If you run as a subagent, hand the AskUserQuestion options back.",
])("no fallback: %s", (body) => {
  expect(hasFallback(body)).toBe(false);
});

test("a subagent's file may say what to do as a subagent", () => {
  expect(hasFallback("If you run as a subagent, hand the AskUserQuestion options back.", true)).toBe(true);
});

function withFallback(text, targets) {
  const [finding] = check(read(text), { targets });
  const [fix] = finding.fixes();
  expect(fix.title).toBe("Add a fallback");
  const result = applyEdits(text, fix.edits);
  expect(check(read(result), { targets })).toEqual([]);
  return result;
}

test("a fallback goes under a deep heading, not above the file's opening words", () => {
  const body = 'You plan beds.\n\n### Working together\n\nUse AskUserQuestion: "Which crop?"\n- A) Peas\n- B) Kale';
  expect(withFallback(plain(body), ["codex"])).toContain("### Working together\n\nIf `AskUserQuestion` is not");
});

test.each([
  ["asks", "If AskUserQuestion is not available ask in plain text."],
  ["asks", "If AskUserQuestion is unavailable, do not guess; list the options and wait."],
  ["asks", "If AskUserQuestion is unavailable, do not pick a default. Ask in the chat."],
  ["asks", "If AskUserQuestion fails:\n\n1. Print the options.\n2. Wait."],
  ["asks", "### When AskUserQuestion is unavailable\n\nWrite the question as a message."],
  ["asks", "Fall back to a numbered list only when no question tool exists or AskUserQuestion fails. Never skip it."],
  ["asks", "Use AskUserQuestion if available; otherwise ask directly."],
  ["asks", "Without AskUserQuestion, list the choices."],
  ["asks", "In CI, if AskUserQuestion is denied, stop.\n\nElsewhere, ask the questions in plain text."],
  ["asks", "如果 AskUserQuestion 不可用，请用纯文本提问。"],
  ["asks", "In text mode, print a numbered list. This is needed where AskUserQuestion is not available."],
  ["asks", "If AskUserQuestion is missing, use `ask_user` instead."],
  ["asks", "No `AskUserQuestion`? Ask in the chat instead."],
  ["goes-without", "If AskUserQuestion is unavailable, write the question to questions.md and continue."],
  ["unsaid", "Use AskUserQuestion if available."],
  ["hands-back", "If AskUserQuestion is missing, return the questions to the caller."],
  ["goes-without", "If AskUserQuestion is not available, pick Formal and carry on without asking."],
  ["goes-without", "Never fall back to plain text if AskUserQuestion is not available; stop with an error."],
  ["goes-without", "If AskUserQuestion is unavailable, use the defaults and say so in the chat."],
  ["goes-without", "If AskUserQuestion is unavailable, go with Formal."],
  ["goes-without", "If AskUserQuestion is unavailable, do not ask in plain text. Abort."],
  ["goes-without", "If AskUserQuestion is unavailable, skip the questions."],
  ["goes-without", "If AskUserQuestion is unavailable, print an error message and exit."],
  ["goes-without", "Ask with AskUserQuestion if available. Otherwise assume Formal."],
  ["goes-without", "Ask the user first, but if AskUserQuestion is missing, assume Formal."],
  ["goes-without", "Without AskUserQuestion, choose for the user instead of asking."],
  ["goes-without", "如果 AskUserQuestion 不可用，不要提问，使用默认值。"],
])("the outcome is %s: %s", (outcome, body) => {
  expect(fallbackAmong([read(plain(body))]).outcome).toBe(outcome);
});

test("a fallback that does not ask ends the finding, but the skill cannot ask", () => {
  const sentence = "Never use plain text if `AskUserQuestion` is missing; stop with an error.";
  const document = read(plain(`${CALL}\n\n${sentence}`));
  expect(check(document, { targets: ["codex"] })).toEqual([]);
  expect(worksOn(document, {}).find(({ id }) => id === "codex").asks).toMatchObject({
    answer: "no",
    reason: `Codex has no AskUserQuestion, and then the user is not asked: "${sentence}"`,
  });
});

test("the fallback opens the section that asks, in the file's line endings", () => {
  const text = plain(`## Read\n\nRead.\n\n## Ask\n\n### Tone\n\n1. First:\n\n${CALL}`).replaceAll("\n", "\r\n");
  expect(withFallback(text, ["codex"])).toMatch(
    /## Ask\r\n\r\nIf `AskUserQuestion` is not available,[^\n]*\r\n[^\n]*\r\n\r\n### Tone/,
  );
});

const SERIES = plain(
  `## Setup\n\nUse AskUserQuestion with all questions in one call:\n\n${[1, 2, 3, 4, 5]
    .map(
      (n) => `### Question ${n}\n\n${fence(`question: "Which ${n}?"\noptions:\n  - label: A\n  - label: B`, "yaml")}`,
    )
    .join("\n\n")}`,
);

test("the fallback stands once, before a call that spans several sections", () => {
  const { document, diagnostics } = fixAll(read(SERIES), { targets: ["codex"] }, ["safe", "unsafe"]);
  expect(document.file.text.split("is not available")).toHaveLength(2);
  expect(document.file.text).toMatch(/before you go on\.\n\nUse AskUserQuestion with all/);
  expect(diagnostics.map(({ rule }) => rule)).toContain("too-many-questions");
});

test.each(["unsafe", "choice"])("an %s fix that changes how other questions are read is not offered", (safety) => {
  const document = read(SERIES);
  const offered = (marker) => {
    const edits = [insert(SERIES.indexOf(marker), "Never use AskUserQuestion here.\n\n")];
    const finding = { rule: "name-mismatch", span: { start: 4, end: 8 }, fixes: () => [{ title: "", safety, edits }] };
    return checkedFixes(document, [finding], finding, {}).filter(({ refusal }) => !refusal);
  };
  expect(offered("## Setup")).toHaveLength(1);
  expect(offered("### Question 3")).toEqual([]);
});

test("a widget skill's fallback goes in Step 0", () => {
  const result = withFallback(`${wired(block({}))}\n## STEP 1\n\nWrite.`, ["claude-code"]);
  expect(result).toMatch(/## STEP 0[^#]*If the `elicitation-widget` skill or its tool is not available[^#]*## STEP 1/);
});

test.each(TOOLS.map(({ tool }) => tool))("the fallback for %s is recognised", (tool) => {
  const text = plain(fence(`${tool}({ questions: [{ question: "Which tone fits?", options: tones }] })`, "js"));
  expect(withFallback(text.trimEnd(), ["claude-code", "codex"])).toContain(`\n\nIf \`${tool}\` is not available`);
});
