import { expect, test } from "vitest";
import { worksOn } from "../../server/core/features/works-on";
import { check } from "../../server/core/lint/check";
import { fixAll } from "../../server/core/lint/fix-all";
import { fence, plain, read } from "../support/skills";

const agent = (body, keys = "") =>
  read(`---\nname: planner\ndescription: Plans.\n${keys}---\n\n${body}\n`, { name: "planner.md", kind: "agent" });
const forked = (body) => read(plain(body).replace("\n---\n", "\ncontext: fork\n---\n"));
const marked = (document, surroundings = {}) =>
  check(document, surroundings).map(({ severity, span }) => `${severity} «${document.source.slice(span)}»`);

test.each([
  "Never use `AskUserQuestion`, `request_user_input`, `ask_user`, or other question tools.",
  "Do not call Task, WebFetch or\nAskUserQuestion.",
  "You may use any tool except the ones that are banned: `Task`, `AskUserQuestion`.",
  "Use all tools except AskUserQuestion.",
  "You do not have access to the `AskUserQuestion` tool.",
  "You cannot use AskUserQuestion.",
  "Refrain from using `AskUserQuestion`.",
  "Under no circumstances should you call AskUserQuestion.",
  "You are not allowed to use tools such as `AskUserQuestion`.",
  "`AskUserQuestion` and `ask_user` are forbidden.",
  "AskUserQuestion must never be called.",
  "**Forbidden tools:** Task, AskUserQuestion",
  "Never use these tools:\n\n- `Task`\n- `AskUserQuestion`",
  "## Banned tools\n\n- AskUserQuestion",
  "| Tool | Use |\n| --- | --- |\n| AskUserQuestion | ❌ |",
  "禁止使用 AskUserQuestion。",
  "AskUserQuestion は使用禁止。",
])("a ban is no use: %s", (body) => {
  expect(agent(body).mentions).toEqual([]);
});

test.each([
  "Never use Bash, use AskUserQuestion.",
  "Do not use `Task`. AskUserQuestion gets the answer.",
  "Never use any tool except AskUserQuestion.",
  "If not, AskUserQuestion: which one?",
  "If the branch is blocked, AskUserQuestion: go on?",
  "Use these tools:\n\n- `Task`\n- `AskUserQuestion`",
])("a use: %s", (body) => {
  expect(marked(agent(body))).toEqual(["warning «AskUserQuestion»"]);
});

test.each([
  ["Show the plan and wait for the user's reply.", "wait for the user's reply"],
  ["3. **Get approval from the user** first.", "Get approval from the user"],
  ["If the scope is unclear, ask the user.", "ask the user"],
  ["Do not proceed until the user confirms.", "Do not proceed until the user confirms"],
  ["Ask which bed to plant, then wait for their answer.", "wait for their answer"],
])("waiting needs no tool's name: %s", (body, words) => {
  expect(marked(agent(body))).toEqual([`warning «${words}»`]);
  expect(marked(agent(body), { targets: ["gemini-cli"] })).toEqual([]);
  expect(marked(forked(body))).toEqual(["warning «context: fork»"]);
  expect(worksOn(forked(body), {})[0].asks.answer).toBe("no");
  expect(marked(read(plain(body)))).toEqual([]);
});

test.each([
  "Never wait for the user's reply.",
  "Do not stop and ask the user.",
  "Work without waiting for user input.",
  "The form should ask the user for a name.",
  "Build dialogs that validate and ask the user to retry.",
  "Stop, and ask the user to run the setup.",
  "Wait for the response of the server.",
  fence("# ask the user for a name", "sh"),
  "If in doubt, ask the user. To do so, return your questions to the caller.",
  "Use AskUserQuestion. If AskUserQuestion is not available, take the first option.",
])("no finding: %s", (body) => {
  expect(marked(agent(body))).toEqual([]);
});

test("to ask in plain text is no way out for a subagent", () => {
  expect(marked(agent("Use AskUserQuestion. If AskUserQuestion fails, ask in plain text and wait."))).toHaveLength(1);
});

test.each(["tools: Read, AskUserQuestion\n", "tools:\n  - AskUserQuestion\n"])("%j is a warning", (keys) => {
  expect(marked(agent("Plan.", keys))).toEqual(["warning «AskUserQuestion»"]);
  expect(fixAll(agent("Plan.", keys), {}, ["unsafe"]).diagnostics).toEqual([]);
});

test("the fallback stands inside the tag that holds the prompt", () => {
  const document = agent("<Prompt>\n  <Rules>\n    - Ask with AskUserQuestion.\n  </Rules>\n</Prompt>");
  const { document: after, diagnostics } = fixAll(document, {}, ["unsafe"]);
  expect(after.file.text).toMatch(/<Prompt>\n {2}As a subagent[^<]*\n\n {2}<Rules>/);
  expect(diagnostics).toEqual([]);
});
