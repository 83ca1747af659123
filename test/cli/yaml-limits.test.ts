import { expect, test } from "vitest";
import { project } from "../support/files";

test.each([
  ["stray brackets", "]".repeat(490_000)],
  ["stray commas", `[${",".repeat(490_000)}]`],
  ["open braces", '{ question: "a" '.repeat(2000)],
  ["nested lists", `\n  ${"- ".repeat(16_000)}`],
  ["nested keys", "a: ".repeat(11_000)],
])("a description of %s is refused as too large, within a small heap", (_, description) => {
  const [{ diagnostics }] = project({ "a/SKILL.md": `---\nname: a\ndescription: ${description}\n---\n` }).report();
  expect(diagnostics).toMatchObject([{ rule: "input-too-large" }]);
});

test("a key that is repeated thousands of times is reported each time", () => {
  const text = `---\nname: a\ndescription: Does x\n${"key: value\n".repeat(3000)}---\n`;
  expect(project({ "a/SKILL.md": text }).report()[0].diagnostics).toHaveLength(2999);
});
