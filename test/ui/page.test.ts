import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formsOf } from "../../server/core/intake/form";
import { replyTo } from "../../server/core/intake/reply";
import { planSelfTest, planSkillTest, reportOn } from "../../server/core/intake/self-test";
import { check } from "../../server/core/lint/check";
import { answerers } from "../../server/core/service";
import { example, ROOT } from "../support/files";
import { serviceOn, uriOf } from "../support/memory-files";
import { audit, sharedBrowser, THEMES } from "../support/page";
import { block, fence, plain, read, SECOND, TALL, wired } from "../support/skills";
import { answerAll, chosenIn, textOf, textsOf } from "../support/ui";

const open = sharedBrowser();

const URI = "file:///notes/SKILL.md";
const line = (number) => ({ start: { line: number - 1, character: 0 }, end: { line: number - 1, character: 4 } });
const lastOf = (sent, type) => expect.poll(() => sent.findLast((message) => message.type === type));
const ask = (...questions) => fence(`AskUserQuestion(${JSON.stringify({ questions }, null, 1)})`);
const choice = (question, ...labels) => ({ question, options: labels.map((label) => ({ label })) });

/** The preview of a text, with the real core behind it. `extra` adds to the view. */
async function preview(text, extra = {}, state = undefined) {
  let document;
  const viewOf = (next) => {
    document = read(next);
    const forms = formsOf(document, check(document));
    const view = { state: "skill", uri: URI, name: "notes", isLocked: false, isSkill: true, forms, problems: [] };
    return { type: "show", view: { ...view, ...extra } };
  };
  const panel = ({ type, uri, form, formId, selections }) => {
    if (type === "ready") return viewOf(text);
    return type === "submit" && { type: "reply", uri, formId, reply: replyTo(document, form, selections) };
  };
  const opened = await open("preview", { panel, state });
  await opened.page.getByRole("heading", { level: 1 }).waitFor();
  return { ...opened, load: (next) => opened.post(viewOf(next)) };
}

test("the recorded themes hold every variable that the page uses", () => {
  const used = new Set(readFileSync(join(ROOT, "dist/page.css"), "utf8").match(/--vscode-[\w-]+/g));
  for (const theme of Object.values(THEMES)) expect(Object.keys(theme).sort()).toEqual([...used].sort());
});

test("a skill is one map from each of its files, and keeps its answers between them", async () => {
  const [main, side] = ["notes/SKILL.md", "notes/steps/setup.md"];
  const requests = answerers(
    serviceOn({
      [main]: plain(
        `## Start\n\n${ask(choice("Run `npm test` *now*?", "Yes", "No"))}\n\nRead steps/setup.md.\n\n## End\n\n${ask(choice("Done?", "Yes", "No"))}`,
      ),
      [side]: `## Theme\n\n${ask(choice("Which theme?", "Light", "Dark"))}\n\n## Name\n\nUse AskUserQuestion to get a **name**.\n\n- Show the bed\n- Store the answer`,
    }).service,
  );
  const viewOf = async (path) => {
    const model = await requests["skillIntake/preview"]({ uri: uriOf(path) });
    return { type: "show", view: { state: "skill", uri: uriOf(path), name: "notes", isLocked: false, ...model } };
  };
  const panel = async (message) => {
    if (message.type === "ready") return viewOf(main);
    return (
      message.type === "submit" && { ...message, type: "reply", reply: await requests["skillIntake/submit"](message) }
    );
  };
  const { page, post, sent } = await open("preview", { panel });
  const outline = ["SKILL.md", "Start", "steps/setup.md", "Theme", "SKILL.md", "End"];
  await textsOf(page.locator(".call > h2")).toEqual(outline);
  await textsOf(page.locator(".question :is(code, em)")).toEqual(["npm test", "now"]);
  await textOf(page.locator(".unread .statement")).toContain("Use AskUserQuestion to get a name");

  await page.getByRole("button", { name: "Mark as a question" }).click();
  await lastOf(sent, "markQuestion").toMatchObject({ uri: uriOf(side) });

  await page.getByRole("button", { name: "Which theme?" }).click();
  await answerAll(page);
  await page.locator(".open .call-row .link").click();
  await lastOf(sent, "reveal").toMatchObject({ uri: uriOf(side) });
  await post(await viewOf(side));
  await textsOf(page.locator(".call > h2")).toEqual(outline);
  await textOf(page.locator("pre").first()).toContain('"Which theme?"="Light"');
});

describe("a widget block", () => {
  test("folds into a reply on Submit, marks the key where it is used, and has a way back", async () => {
    const { page, post, sent } = await preview(example("release-notes"));
    await page.getByRole("radio", { name: "Developers" }).check();
    await post({ type: "cursor", position: line(20).start });
    await textOf(page.locator("[aria-current] .tag")).toBe("Release size");
    expect(await page.getByRole("button", { name: "Submit" }).isDisabled()).toBe(true);
    await audit(page, "block");

    for (const name of ["End users", "Major", "Plain"]) await page.getByRole("radio", { name }).check();
    await page.getByRole("button", { name: "Submit" }).click();
    await textsOf(page.locator(".bubble dd")).toEqual(["End users", "Major", "Plain"]);
    await textsOf(page.locator(".uses mark")).toEqual(["Audience", "Release size", "Tone"]);
    await textOf(page.locator(".uses .statement").nth(1)).toBe(
      'If answers["Release size"] == "Major", open with the steps to upgrade.',
    );
    expect([await page.getByRole("radio").count(), await page.locator(".callout").count()]).toEqual([0, 0]);
    await audit(page, "reply");
    await page.getByRole("button", { name: "line 42" }).click();
    await lastOf(sent, "reveal").toMatchObject({ range: { start: { line: 41 } } });

    await page.getByRole("button", { name: "Change answers" }).click();
    await chosenIn(page).toEqual(["End users", "Major", "Plain"]);
    await textOf(page.locator("label:has(:focus)")).toBe("End users");
    await page.getByRole("button", { name: "Start over" }).click();
    await chosenIn(page).toEqual([]);
  });

  test("keeps its reply current, and unfolds when a question loses its answer", async () => {
    const { page, load } = await preview(wired(TALL));
    await answerAll(page);
    await load(wired(TALL.replace("Formal", "Stiff")));
    await textOf(page.locator("pre").first()).toContain("Tone: Stiff | Length: Short");
    await load(wired(TALL.replace('"Formal", "Casual"', '"Cold", "Warm"')));
    await chosenIn(page).toEqual(["Short"]);
  });

  test("with errors shows them on its cards, and warns about its result", async () => {
    const arabic = { ...SECOND, question: '"ما هو الطول المناسب؟"', options: '["قصير", "طويل"]', type: '"x"' };
    const { page } = await preview(wired(block({ options: `["${"Unbreakable".repeat(9)}", "B"]` }, arabic)));
    await textsOf(page.locator(".faulty .tag")).toEqual(["Length"]);
    await audit(page, "faulty");
    await answerAll(page);
    await textOf(page.locator(".result .callout")).toMatch(/have errors.*single_select/s);
    await audit(page, "faulty reply");
  });

  test("can be filled in with the keyboard alone, and nothing covers the focus at 300 px", async () => {
    const { page } = await preview(wired(TALL));
    await page.setViewportSize({ width: 300, height: 200 });
    for (const key of ["Tab", "Tab", "Tab", "ArrowDown", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
    const isOnTop = await page.locator("label:has(:focus)").evaluate((option) => {
      const { left, top, bottom } = option.getBoundingClientRect();
      return [top + 1, bottom - 1].every((y) => option.contains(document.elementFromPoint(left + 20, y)));
    });
    expect(isOnTop).toBe(true);
    await page.keyboard.press("Enter");
    await textOf(page.locator(".result:focus")).toContain("Tone: Casual | Length: Short");
  });

  test("shows markup as its characters", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const question = { key: `"${markup}"`, question: `"${markup}?"`, options: `["${markup}", "B"]` };
    const { page } = await preview(wired(`${block(question)}\n\nUse answers["${markup}"].`));
    await textOf(page.locator(".question")).toBe(`${markup}?`);
    await answerAll(page);
    await textsOf(page.locator(".bubble dd, .uses mark")).toEqual([markup, markup]);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("opens with the answers of saved state of version 1", async () => {
    const answers = { [URI]: [{ key: "Length", question: "How long should it be?", labels: ["Long"] }] };
    const { page } = await preview(wired(TALL), {}, { version: 1, uri: URI, isLocked: false, answers });
    await chosenIn(page).toEqual(["Long"]);
  });
});

describe("a call", () => {
  test("takes the user's own words as soon as Other is chosen, and ticks its checkboxes", async () => {
    const { page } = await preview(example("deploy-check"));
    await page.getByText("Other").first().click();
    await page.keyboard.type("My laptop");
    for (const name of ["Unit tests About a minute", "Smoke tests"]) await page.getByRole("checkbox", { name }).check();
    expect(await page.locator(".option .tick").filter({ visible: true }).count()).toBe(2);
    await audit(page, "call");
    await page.getByRole("radio", { name: "Staging" }).check();
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type("!");
    await page.keyboard.press("Enter");
    await textsOf(page.locator(".bubble dd")).toEqual(["My laptop!", "Unit tests, Smoke tests"]);
    await textOf(page.locator("pre")).toContain("My laptop!");
  });

  test("draws the preview of the option in focus", async () => {
    const options = [
      {
        label: "Sidebar",
        description: "Links at the left",
        preview:
          "+-----+------------------------------------+\n| nav | text                               |\n+-----+------------------------------------+",
      },
      { label: "Top bar", description: "Links above", preview: "[ nav ]\ntext" },
    ];
    const { page } = await preview(plain(ask({ question: "Which layout?", header: "Layout", options })));
    await textOf(page.locator("figure pre")).toBe(options[0].preview);
    await audit(page, "option preview");
    await page.getByRole("radio", { name: "Top bar" }).check();
    await textOf(page.locator("figure pre")).toBe(options[1].preview);
  });

  test("is ranked with buttons that keep the focus", async () => {
    const ranking = '{ question: "Rank these.", type: "rank_priorities", options: ["Speed", "Cost", "Looks"] }';
    const { page } = await preview(
      plain(fence(`ask_user_input_v0([${ranking}, { question: "Why?", options: reasons }])`)),
    );
    await page.getByRole("button", { name: "Move Speed down" }).click();
    await page.keyboard.press("Enter");
    await page.getByRole("textbox").fill("No reason");
    await audit(page, "ranking");
    await page.getByRole("button", { name: "Submit" }).click();
    await textsOf(page.locator(".bubble dd")).toEqual(["Cost, Looks, Speed", "No reason"]);
  });
});

test("a question in prose may have no text, and an open list", async () => {
  const list = "Options:\n- Keep it\n- Drop it\n- Merge it (only if a branch exists)";
  const { page } = await preview(plain(`## Old file\n\nUse AskUserQuestion.\n\n${list}`));
  await textOf(page.locator(".card")).toMatch(/no text is written.*decides the options when the skill runs.*Keep it/s);
  await answerAll(page);
  await textOf(page.locator(".bubble dd")).toBe("Keep it");
});

describe("several calls", () => {
  const STEPS = plain(
    [
      "# Release",
      "## Step 1: **Scope**",
      ask(choice("Which packages changed?", "All", "Only the core"), choice("Is it a breaking change?", "Yes", "No")),
      ask(choice("Proceed?", "Yes", "No")),
      "## Step 2: Publish",
      "### Registry",
      ask(choice("Which registry should the packages be published to first?", "Public", "Private", "Both", "None")),
      ask(choice("Proceed?", "Yes")),
    ].join("\n\n"),
  );
  const opened = (page) => textOf(page.locator(".open .question"));

  test("stand in order under their headings, with the one at the cursor open", async () => {
    const { page, post, sent } = await preview(STEPS);
    await textsOf(page.locator(".call > h2")).toEqual(["Step 1: Scope", "Step 2: Publish", "Registry"]);
    await opened(page).toContain("Which packages changed?");
    await page.getByRole("radio", { name: "Only the core" }).check();
    const { start } = formsOf(read(STEPS))[2].cards[0].range;
    await post({ type: "cursor", position: start });
    await opened(page).toMatch(/^Which registry/);
    await textsOf(page.locator(".summary .name")).toEqual([
      "Which packages changed?",
      "Is it a breaking change?",
      "Proceed?",
      expect.stringMatching(/^Which registry/),
      "Proceed?",
    ]);
    await textsOf(page.locator(".chosen")).toEqual(["Only the core"]);
    await audit(page, "several calls");
    await page.getByRole("button", { name: "Proceed?" }).first().click();
    await opened(page).toBe("Proceed?");
    await lastOf(sent, "showing").toMatchObject({ position: formsOf(read(STEPS))[1].range.start });
  });

  test("stay on the same one when another is added above, and after a reload", async () => {
    const { page, load } = await preview(STEPS);
    await page.getByRole("button", { name: "Which registry" }).click();
    const longer = STEPS.replace("## Step 1", `${ask(choice("Ready?", "Yes", "No"))}\n\n## Step 1`);
    await load(longer);
    await page.getByRole("button", { name: "Ready?" }).waitFor();
    await opened(page).toMatch(/^Which registry/);
    const reloaded = await preview(longer, {}, await page.evaluate(() => window.saved));
    await opened(reloaded.page).toMatch(/^Which registry/);
  });
});

test("Works on gives each host's verdicts, links a reason to its line, and adds a target", async () => {
  const yes = { answer: "yes" };
  const skipped = { answer: "no", reason: "Codex skips a skill that has no description.", range: line(3) };
  const worksOn = [
    { id: "claude-code", name: "Claude Code", target: "inferred", loads: yes, asks: yes },
    {
      id: "claude-ai",
      name: "claude.ai",
      loads: { answer: "unknown" },
      asks: { answer: "unknown", reason: "It was not run." },
    },
    { id: "codex", name: "Codex", target: "named", loads: skipped, asks: skipped },
    { id: "vscode", name: "VS Code", loads: yes, asks: { answer: "caveat", reason: "It asks in plain text." } },
  ];
  const { page, sent } = await preview(plain(ask(choice("Proceed?", "Yes", "No"))), { worksOn });
  await textsOf(page.locator("tbody tr:first-child")).toEqual(
    [/Claude Code\s+Yes\s+Yes/, /Codex\s+No\s+No/, /claude.ai\s+Not known\s+Not known/, /VS Code\s+Yes\s+Caveat/].map(
      (row) => expect.stringMatching(row),
    ),
  );
  await audit(page, "works on");
  await page.locator(".works-on").getByRole("button", { name: "line 3" }).click();
  await lastOf(sent, "reveal").toMatchObject({ range: line(3) });
  await page.getByRole("button", { name: "Make VS Code a target" }).click();
  await lastOf(sent, "addTarget").toMatchObject({ host: "vscode" });
});

test.each([
  ["no skill", "", { state: "no-skill" }, "No skill is open"],
  ["stopped", "", { state: "stopped" }, "The language server has stopped"],
  ["no questions", "", {}, "No questions yet"],
  ["no calls", "", { isSkill: false }, "No questions in this file"],
  ["empty list", wired("QUESTIONS = []"), {}, "The list is empty"],
  [
    "unread",
    "",
    { problems: [{ rule: "input-too-large", severity: "error", message: "This file is too large.", range: line(1) }] },
    "This file is too large.",
  ],
  [
    "only mentions",
    "",
    { mentions: [12, 12, 40].map((number) => ({ tool: "AskUserQuestion", range: line(number) })) },
    /No written-out question was found.*This file names AskUserQuestion on line 12, line 40\./s,
  ],
])("with no cards, the preview says why: %s", async (state, text, extra, expected) => {
  const { page } = await preview(text, extra);
  await textOf(page.locator(".notice")).toMatch(expected);
  await audit(page, state);
});

describe("a test", () => {
  test("reports what the page drew, and folds the answers above its report", async () => {
    const view = { title: "Self-Test", run: 1, ...planSelfTest() };
    const presentations = [];
    const panel = ({ type, questions, selections }) => {
      if (type === "drawn") presentations.push(questions);
      if (type === "submit")
        return { ...view, selections, report: reportOn(view.form, { presentations, selections }, true) };
      return type === "ready" ? view : type === "runAgain" && { ...view, run: 2 };
    };
    const { page } = await open("test", { panel });
    await expect.poll(() => presentations.length).toBe(1);
    await audit(page, "self-test");
    await answerAll(page);
    await textOf(page.locator(".result:focus .verdict")).toBe("Self-test PASSED.");
    await textOf(page.locator(".bubble dd").first()).toBe("Website");
    await audit(page, "self-test passed");
    await page.getByRole("button", { name: "Run again" }).click();
    await textOf(page.getByRole("status")).toBe("0 of 5 answered");
    await expect.poll(() => presentations.length).toBe(2);
  });

  test("that fails links each fault to its line", async () => {
    const view = { title: "Skill Test: trip-planner", run: 1, ...planSkillTest(read(example("trip-planner")), 0) };
    const { page, sent } = await open("test", { panel: ({ type }) => type === "ready" && view });
    await page.getByRole("button", { name: "line 20" }).click();
    await lastOf(sent, "reveal").toMatchObject({ range: { start: { line: 19 } } });
    await audit(page, "test failed");
  });
});
