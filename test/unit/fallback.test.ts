import { expect, test } from "vitest";
import { TOOLS } from "../../server/core/hosts/tools";
import { check } from "../../server/core/lint/check";
import { fallbackIn } from "../../server/core/lint/rules/hosts/find-fallback";
import { applyEdits } from "../../server/core/text/edit";
import { block, call, fence, plain, read, wired } from "../support/skills";

const CALL = call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]');
const hasFallback = (body, isSubagent = false) => fallbackIn(read(plain(body)), isSubagent) !== undefined;

test.each([
  "If AskUserQuestion is not available, ask the same as a numbered list.",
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

test("the fallback ends the section that asks, above its rule, in the file's line endings", () => {
  const text = plain(`## Ask\n\n1. First:\n\n${CALL}\n\n2. Then wait.\n\n---\n\n## Work`).replaceAll("\n", "\r\n");
  expect(withFallback(text, ["codex"])).toMatch(
    /2\. Then wait\.\r\n\r\nIf `AskUserQuestion` is not available,[^\n]*\r\n[^\n]*\r\n\r\n---\r\n\r\n## Work/,
  );
});

test("a widget skill's fallback goes in Step 0", () => {
  const result = withFallback(`${wired(block({}))}\n## STEP 1\n\nWrite.`, ["claude-code"]);
  expect(result).toMatch(/## STEP 0[^#]*If the `elicitation-widget` skill or its tool is not available[^#]*## STEP 1/);
});

test.each(TOOLS.map(({ tool }) => tool))("the fallback for %s is recognised", (tool) => {
  const text = plain(fence(`${tool}({ questions: [{ question: "Which tone fits?", options: tones }] })`, "js"));
  expect(withFallback(text.trimEnd(), ["claude-code", "codex"])).toContain(`\`\`\`\n\nIf \`${tool}\` is not available`);
});
