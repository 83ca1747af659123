import { expect, test } from "vitest";
import { INTERRUPTIONS } from "../../server/protocol/interruptions";
import { example } from "../support/files";
import { MARKUP, SCRIPTS } from "../support/models/scripts";
import { audit, sharedBrowser } from "../support/page";
import { rehearsal, SKILL } from "../support/rehearsal";
import { block, wired } from "../support/skills";
import { answerAll, chosenIn, textOf, textsOf } from "../support/ui";

const open = sharedBrowser();

const FILES = {
  "release-notes/references/style.md": "Be brief.",
  "release-notes/style.md": "",
  "release-notes/.env": "",
};
const ROWS = [1, 2, 3, 4, 5].map((row) => ({ key: `"Row ${row}"`, question: `"What goes in row ${row}?"` }));
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The page, with a real session behind it. */
async function opened(options = {}) {
  let post;
  const show = () => post?.({ uri: "file:///a", name: "release-notes", ...it.session.view }).catch(() => {});
  const it = rehearsal({ files: FILES, onChange: show, ...options });
  const { page, sent, ...panel } = await open("rehearsal", { panel: (message) => void it.session.receive(message) });
  ({ post } = panel);
  await it.session.refresh();
  await page.getByLabel("Opening message").waitFor();
  return { ...it, page, sent, post };
}

async function started(model, { target, ...options } = {}) {
  const it = await opened(options);
  await it.start(model, target);
  return it;
}

test("the setup says what goes where, and starts from the keyboard", async () => {
  const { page, requests } = await opened();
  await textsOf(page.locator(".disclosure li")).toEqual([
    "SKILL.md",
    "Our own short statement of the widget's contract",
    "style.md",
    "references/style.md",
    ".env (may hold secrets)",
  ]);
  expect(await page.getByRole("button", { name: "Start" }).isDisabled()).toBe(true);
  await audit(page, "setup");
  await page.getByLabel("Opening message").fill("Write the notes");
  for (const key of ["Shift+Enter", "!", "Enter"]) await page.keyboard.press(key);
  await textOf(page.locator("label:has(:focus)")).toBe("End users");
  expect(requests[0].messages[1].text).toBe("Write the notes\n!");
  await audit(page, "cards");
  await answerAll(page);
  await page.locator(".report").waitFor();
  await expect.poll(() => page.locator("textarea:focus").count()).toBe(1);
  await audit(page, "obeyed");
});

test("the report sets asked beside written, and links each line", async () => {
  async function* Strays(messages, tools) {
    for await (const part of SCRIPTS["Changes options"](messages, tools)) {
      part.input?.questions.splice(
        1,
        2,
        { question: "How large is it?", options: ["Patch", "Minor", "Major"] },
        { question: "Add emoji?", options: ["Many", "Few"] },
      );
      yield part;
    }
  }
  const { page, sent } = await started("Strays", { scripts: { Strays } });
  await answerAll(page);
  await textsOf(page.locator("del, ins")).toEqual(["End users", "Press"]);
  await page.getByRole("listitem").filter({ hasText: "Reworded" }).getByRole("button").click();
  await expect.poll(() => sent.at(-1)).toMatchObject({ type: "reveal", range: { start: { line: 19 } } });
  await audit(page, "differences");
});

test("a rejected call, what was read, and what the model gets can each be opened", async () => {
  async function* Clumsy(messages, tools) {
    if (messages.length === 2) yield* SCRIPTS["Reads files"](messages, tools);
    yield* SCRIPTS["Is rejected"](messages, tools);
  }
  const { page } = await started("Clumsy", { scripts: { Clumsy }, target: "claude-code" });
  await answerAll(page);
  await page.locator(".report").waitFor();
  for (const summary of await page.locator("summary").all()) await summary.click();
  await textsOf(page.locator("pre")).toEqual([
    expect.stringContaining('"Only"'),
    expect.stringContaining("have been answered"),
  ]);
  await audit(page, "rejected");
});

test("the model's Markdown is drawn, and its HTML, images and links show as their characters", async () => {
  async function* Writes(messages, tools) {
    if (messages.length === 2) return yield* SCRIPTS["Writes markup"](messages, tools);
    yield "## Plan\n\n2. Run `a`\n\n> ![b](https://b.invalid/b.png) <https://b.invalid>\n\n| c |\n| - |\n| d |\n\n```\n<e>\n```";
  }
  const { page } = await started("Writes", { scripts: { Writes } });
  await textsOf(page.locator(".said, .question")).toEqual(Array(2).fill(MARKUP.replaceAll("**", "")));
  await answerAll(page);
  await textOf(page.locator(".report")).toContain(MARKUP);
  await textsOf(page.locator(".said :is(strong, .heading, ol[start='2'] code, blockquote, td, pre)")).toEqual([
    ...["bold", "Plan", "a", "![b](https://b.invalid/b.png) <https://b.invalid>", "c", "d", "<e>"],
  ]);
  expect(await page.locator("img, a").count()).toBe(0);
});

test("a command asks what it would print, and a model that acts after the user has declined fails", async () => {
  const { page, requests } = await started("Ignores the answer", { files: { [SKILL]: example("branch-cleanup") } });
  await page.getByLabel("What the command prints").fill("old-1");
  await audit(page, "command");
  await page.keyboard.press("Enter");
  await press(page, "Decline");
  await press(page, "Nothing");
  await textOf(page.locator(".lines > li:has(> .error) strong")).toBe("Acted without the answer that allows it");
  expect(requests.at(-1).messages.flatMap(({ results }) => results?.[0].text ?? [])).toEqual([
    "old-1",
    "Error: The user declined to answer.",
    "(no output)",
  ]);
  await audit(page, "failed");
});

test("a response can be stopped, and the setup opened under its transcript", async () => {
  const { page, models } = await started("Hangs");
  await page.getByText("Let me think").waitFor();
  await audit(page, "streaming");
  await press(page, "Stop");
  await textOf(page.getByRole("alert")).toContain("Stopped.");
  await page.locator(".report").waitFor();
  await audit(page, "stopped");
  models.length = 0;
  await press(page, "Change setup");
  await page.getByText("No language model is available.").waitFor();
  expect(await page.getByRole("button", { name: "Start" }).isDisabled()).toBe(true);
  await audit(page, "no model");
});

test("a quota leaves the answers on show, and after an edit they are filled in", async () => {
  const { page, type } = await started("Runs out of quota");
  await answerAll(page);
  await textOf(page.getByRole("alert")).toMatch(/quota.*Try again$/s);
  await page.locator(".report").waitFor();
  await audit(page, "quota");
  type(SKILL, example("release-notes").replace('"Plain"', '"Dry"'));
  await page.getByText("The skill was edited").waitFor();
  await press(page, "Run again");
  await chosenIn(page).toEqual(["End users", "Patch"]);
});

test("each interruption is told in words of its own, and a long list of unreached questions is folded", async () => {
  const { page, post, turnOf } = await started("Loops", { files: { [SKILL]: wired(block(...ROWS)) } });
  const run = await turnOf("nobody");
  await textOf(page.locator(".report summary")).toMatch(/^5 questions were not seen/);
  await audit(page, "too many turns");
  const entries = Object.keys(INTERRUPTIONS).map((cause) => ({ kind: "interruption", cause, detail: "" }));
  await post({ uri: "file:///a", name: "release-notes", run: { ...run, number: 2, entries, comparison: undefined } });
  await expect.poll(async () => new Set(await page.getByRole("alert").allInnerTexts()).size).toBe(entries.length);
  await audit(page, "interruptions");
});

test("the log follows a long response, unless the reader has scrolled up", async () => {
  let goOn;
  async function* Talks() {
    for (const word of ["one", "two", "three"]) {
      yield `${"line\n".repeat(80)}${word}\n`;
      await new Promise((resolve) => (goOn = resolve));
    }
  }
  const { page } = await started("Talks", { scripts: { Talks } });
  const log = page.locator(".log");
  const distanceToEnd = () => log.evaluate((it) => Math.round(it.scrollHeight - it.clientHeight - it.scrollTop));
  await textOf(page.locator(".said")).toMatch(/one$/);
  goOn();
  await textOf(page.locator(".said")).toMatch(/two$/);
  expect(await distanceToEnd()).toBe(0);
  await log.evaluate((it) => it.scrollTo(0, 0));
  goOn();
  await textOf(page.locator(".said")).toMatch(/three$/);
  expect(await log.evaluate((it) => it.scrollTop)).toBe(0);
});

test.each([
  ["restricted", "Off in Restricted Mode"],
  ["old-editor", "VS Code 1.95 or later"],
])("the obstacle %s is explained", async (obstacle, text) => {
  const { page, post } = await open("rehearsal");
  await post({ uri: "file:///a", name: "release-notes", obstacle });
  await textOf(page.locator(".notice")).toContain(text);
  await audit(page, obstacle);
});
