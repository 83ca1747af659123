import { expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { answerers, Source, withoutTabStops } from "../../server/core/service";
import { applyEdits } from "../../server/core/text/edit";
import { pathOf, serviceOn, uriOf } from "../support/memory-files";
import { block, plain, read, rulesIn, wired, withCursor } from "../support/skills";

const CLAUDE = ".claude/skills/notes/SKILL.md";

async function offered(path, marked) {
  const { text, offset } = withCursor(marked);
  const { document, surroundings } = await serviceOn({ [path]: text }).service.load(uriOf(path));
  return complete(document, offset, surroundings).map(({ label }) => label);
}

/** The edited file's path and text after Add a Question, with the snippet's own words left in. */
async function added(path, marked, others = {}) {
  const { text, offset } = withCursor(marked);
  const texts = { ...others, [path]: text };
  const position = new Source(text).positionAt(offset);
  const request = answerers(serviceOn(texts).service)["skillIntake/addQuestion"];
  const { uri, edits, snippet } = await request({ uri: uriOf(path), position });
  const apply = (before, changes) => {
    const source = new Source(before);
    const toEdit = ({ range, newText }) => ({
      start: source.offsetAt(range.start),
      end: source.offsetAt(range.end),
      text: newText,
    });
    return applyEdits(before, changes.map(toEdit));
  };
  const filled = snippet && {
    range: { start: snippet.position, end: snippet.position },
    newText: withoutTabStops(snippet.text),
  };
  return { path: pathOf(uri), text: apply(apply(texts[pathOf(uri)], edits), filled ? [filled] : []) };
}

const questionsIn = (text) =>
  read(text).asked.map(({ host, questions }) => [host.tool, ...questions.map((each) => each.text?.value)]);

test.each([
  [CLAUDE, "¦", ["AskUserQuestion call"]],
  [CLAUDE, "que¦", ["question"]],
  [CLAUDE, "QUE¦", ["QUESTIONS", "QUESTIONS with Step 0"]],
  [".gemini/skills/notes/SKILL.md", "¦", ["ask_user call"]],
  ["notes/SKILL.md", "¦", ["QUESTIONS", "QUESTIONS with Step 0"]],
  ["notes/SKILL.md", "AskU¦", ["AskUserQuestion call", "AskUserQuestion"]],
  [CLAUDE, "Then use `AskU¦`.", ["AskUserQuestion"]],
  [CLAUDE, "Ask¦", []],
  [CLAUDE, "Then use AskUserQuestion¦", []],
])("in %s, %j offers %j", async (path, body, labels) => {
  expect(await offered(path, plain(body))).toEqual(labels);
});

test.each([
  [CLAUDE, "AskUserQuestion"],
  [".agents/skills/notes/SKILL.md", "request_user_input"],
  [".github/skills/notes/SKILL.md", "vscode_askQuestions"],
  [".gemini/skills/notes/SKILL.md", "ask_user"],
])("the first question in %s is a call to %s, below the list at the cursor", async (path, tool) => {
  const { text } = await added(path, plain("- Dig¦\n\n- Sow\n\nRest."));
  expect(text).toMatch(/- Dig\n\n- Sow\n\n```js\n.*\n```\n\nRest\./s);
  expect(questionsIn(text)).toEqual([[tool, "Question?"]]);
});

test.each([
  [
    'Use AskUserQuestion:\n- header: "Crop"\n- question: "Which crop?"\n- options:\n  - "Peas (Recommended)" — Early\n  - "Kale" — Hardy\n  - "Rye" — Tall',
    'Use AskUserQuestion:\n\n- header: "Header"\n- question: "Question?"\n- options:\n  - "First" — What it means\n  - "Second" — What it means',
  ],
  [
    "If the bed is free, use `AskUserQuestion` to settle the crop:\n\nA) Peas\nB) Kale",
    'Use `AskUserQuestion`:\n\n"Question?"\nA) First\nB) Second',
  ],
])("a question in Markdown is laid out like the one before, without its words", async (before, after) => {
  expect((await added(CLAUDE, plain(`${before}¦`))).text).toBe(plain(`${before}\n\n${after}`));
});

test("a side file asks with the tool of its main file", async () => {
  const main = { "notes/SKILL.md": plain("Always use request_user_input. Read steps.md.") };
  expect((await added("notes/steps.md", "¦", main)).text).toContain("request_user_input({");
});

test("a widget skill's question goes into its block, from any of its files", async () => {
  const { path, text } = await added("notes/steps.md", "Dig.¦", { "notes/SKILL.md": wired(block({})) });
  expect(path).toBe("notes/SKILL.md");
  expect(read(text).blocks[0].questions.map(({ key }) => key.value)).toEqual(["Tone", "Key"]);
  expect(rulesIn(text)).not.toContain("syntax-error");
});
