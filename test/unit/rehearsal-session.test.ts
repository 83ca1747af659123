import { describe, expect, test } from "vitest";
import { savedRehearsalSchema } from "../../client/rehearsal/messages";
import { hasToolCalling } from "../../client/rehearsal/version";
import { transcriptOf } from "../../server/protocol/transcript";
import { example } from "../support/files";
import { SCRIPTS, SIGNATURE } from "../support/models/scripts";
import { rehearsal, SKILL } from "../support/rehearsal";

const NOTES = example("release-notes");
const ANSWERS = [["Developers"], ["Major"], ["Friendly"]];
const kinds = ({ entries }) => entries.map(({ kind, cause }) => cause ?? kind);
const faults = ({ comparison: { order, contract, questions, wording } }) =>
  [...order, ...contract, ...questions, ...wording]
    .filter(({ verdict }) => /differs|fails/.test(verdict))
    .map(({ title }) => title);

/** Starts a run and answers its first cards. */
async function answered(model, { target, selections = ANSWERS, ...options } = {}) {
  const it = rehearsal(options);
  await it.start(model, target);
  await it.turnOf("cards");
  await it.session.receive({ type: "submit", selections });
  return it;
}

test("nothing is sent before the start", async () => {
  const { session, requests } = rehearsal();
  await session.refresh();
  await session.receive({ type: "choose", choice: { target: "codex" } });
  await session.receive({ type: "start", opening: " \n", repeatsAnswers: false });
  expect([requests, session.view.setup.model, session.view.setup.disclosure.target.id]).toEqual([[], "Obeys", "codex"]);
});

describe("the conversation", () => {
  test("gives the model the skill, the opening, every part of its own response and the answers, in order", async () => {
    const { turnOf, requests } = await answered("Obeys");
    const run = await turnOf("user");
    expect([kinds(run), run.comparison.verdict]).toEqual([["user", "model", "questions", "model"], "same"]);
    const [prompt, opening, said, results, answers] = requests[1].messages;
    expect(prompt.text).toContain(NOTES);
    expect(opening).toEqual({ role: "user", text: "Write the notes for 2.0." });
    expect(said.parts).toEqual([
      SIGNATURE,
      "Let me gather a few details before we get started.",
      expect.objectContaining({ callId: results.results[0].id }),
    ]);
    expect(answers.text).toContain("Q: Who will read these notes?\nA: Developers");
  });

  test("tells the model that a call was rejected, and why", async () => {
    const { turnOf, requests } = await answered("Is rejected", { target: "claude-code" });
    expect(faults(await turnOf("user"))).toEqual(["Exactly one call", "Call rejected"]);
    expect(requests[1].messages.at(-1).results[0].text).toMatch(/^Error: .*2 to 4 options/);
  });

  test("serves a file of the skill, and refuses every other file and tool", async () => {
    const files = { "release-notes/style.md": "Be brief.", "release-notes/.env": "SECRET", "secret.md": "SECRET" };
    const { start, turnOf, requests } = rehearsal({ files });
    await start("Reads files");
    expect(kinds(await turnOf("user"))).toEqual(["user", "read", "refused", "refused", "refused", "model"]);
    expect(requests[1].messages.at(-1).results[0].text).toBe("Be brief.");
    expect(JSON.stringify(requests)).not.toContain("SECRET");
  });

  test("takes words in place of the cards", async () => {
    const { start, turnOf, session, requests } = rehearsal();
    await start("Obeys", "claude-code");
    await turnOf("cards");
    await session.receive({ type: "reply", text: "You choose." });
    expect(kinds(await turnOf("user"))).toEqual(["user", "model", "questions", "user", "model"]);
    expect(requests[1].messages.slice(-2)).toMatchObject([
      { results: [{ text: "The user did not answer the questions." }] },
      { text: "You choose." },
    ]);
  });

  test("takes one submission, however often Submit is pressed", async () => {
    const { turnOf, session, requests } = await answered("Obeys");
    await session.receive({ type: "submit", selections: [["End users"], ["Patch"], ["Plain"]] });
    expect([(await turnOf("user")).entries[2].selections, requests.length]).toEqual([ANSWERS, 2]);
  });

  test("goes on after an empty response, and after a call with no questions", async () => {
    async function* Quiet(messages, [{ name }]) {
      if (messages.length === 2) yield { id: "1", name, input: { questions: [] } };
    }
    const { start, turnOf, session, requests } = rehearsal({ scripts: { Quiet } });
    await start("Quiet", "codex");
    await turnOf("user");
    await session.receive({ type: "reply", text: "Hello?" });
    await expect
      .poll(() => requests[2]?.messages.map(({ role }) => role))
      .toEqual(["user", "user", "model", "tools", "user"]);
  });
});

describe("an interruption keeps the transcript", () => {
  test("Stop ends a stream that never would, and cancels its request", async () => {
    const { start, turnOf, session, requests } = rehearsal();
    await start("Hangs");
    await expect.poll(() => kinds(session.view.run)).toEqual(["user", "model"]);
    await session.receive({ type: "stop" });
    const run = await turnOf("nobody");
    expect([kinds(run), faults(run), requests[0].token.isCancellationRequested]).toEqual([
      ["user", "model", "stopped"],
      [],
      true,
    ]);
  });

  test("after Stop at the cards, nothing more is sent", async () => {
    const { start, turnOf, session, requests } = rehearsal();
    await start("Obeys");
    await turnOf("cards");
    await session.receive({ type: "stop" });
    for (const message of [{ type: "submit", selections: ANSWERS }, { type: "reply", text: "Hi" }, { type: "retry" }])
      await session.receive(message);
    expect([kinds(await turnOf("nobody")).at(-1), requests.length]).toEqual(["stopped", 1]);
  });

  test("a conversation that is too long for the model is not sent", async () => {
    const files = { "release-notes/style.md": "Be brief. ".repeat(2000) };
    const { start, turnOf, requests } = rehearsal({ files, maxInputTokens: 4000 });
    await start("Reads files");
    expect([kinds(await turnOf("nobody")).at(-1), requests.length]).toEqual(["too-large", 1]);
  });

  test("a model that loops gets 20 requests", async () => {
    const { start, turnOf, requests } = rehearsal();
    await start("Loops");
    expect([kinds(await turnOf("nobody")).at(-1), requests.length]).toEqual(["too-many-turns", 20]);
  });

  test.each([["x".repeat(1000)], [{ id: "1", name: "bash", input: {} }]])(
    "an endless response is cut off (%#)",
    async (part) => {
      async function* Endless() {
        for (;;) yield part;
      }
      const { start, turnOf, requests } = rehearsal({ scripts: { Endless } });
      await start("Endless");
      expect([kinds(await turnOf("nobody")).at(-1), requests[0].token.isCancellationRequested]).toEqual([
        "too-long",
        true,
      ]);
    },
  );

  test.each([
    [{ code: "NoPermissions" }, "no-consent"],
    [{ code: "Blocked" }, "quota"],
    [{ name: "ChatQuotaExceeded" }, "quota"],
    [{ code: "NotFound" }, "no-model"],
    [{ code: "ECONNRESET" }, "failure"],
  ])("the error %j is %s, and the same request can be tried again", async (facts, cause) => {
    let hasFailed = false;
    async function* Flaky(messages, tools) {
      if (hasFailed) return yield* SCRIPTS.Obeys(messages, tools);
      hasFailed = true;
      yield "Let me";
      throw Object.assign(new Error("It broke."), facts);
    }
    const { start, turnOf, session, requests } = rehearsal({ scripts: { Flaky } });
    await start("Flaky");
    expect((await turnOf("retry")).entries.slice(1)).toMatchObject([
      { text: "Let me" },
      { cause, detail: "It broke." },
    ]);
    await session.receive({ type: "retry" });
    expect(kinds(await turnOf("cards"))).toEqual(["user", "model", cause, "model", "questions"]);
    expect(requests[1].messages).toEqual(requests[0].messages);
  });
});

describe("Run again", () => {
  async function again(text, options) {
    const it = await answered("Obeys", options);
    await it.turnOf("user");
    it.type(SKILL, text);
    expect(it.session.view.run.isOutdated).toBe(true);
    await it.session.receive({ type: "runAgain" });
    return it;
  }

  test("sends the edit, and gives the same answers", async () => {
    const { turnOf, requests } = await again(NOTES.replace('"Plain", ', '"Dry", '));
    const { entries, isOutdated, comparison } = await turnOf("user");
    expect(entries[2]).toMatchObject({ isRepeated: true, selections: ANSWERS });
    expect(requests.at(-1).messages[0].text).toContain('"Dry"');
    expect([isOutdated, comparison.verdict]).toEqual([false, "same"]);
  });

  test("gives no answer to another question, though its header and options are the same", async () => {
    const text = NOTES.replace("Who will read these notes?", "Who is to be dismissed?");
    const { turnOf } = await again(text, { target: "claude-code" });
    expect((await turnOf("cards")).turn.preset).toEqual([[], ["Major"], ["Friendly"]]);
  });

  test("waits where the same words stand under another header", async () => {
    const { turnOf } = await again(NOTES.replace('"Audience"', '"Blame"'), { target: "claude-code" });
    expect((await turnOf("cards")).turn.preset).toEqual(ANSWERS);
  });

  test("waits where a label has gone, and does not pass it off as the user's own words", async () => {
    const selections = [["My manager"], ["Major"], ["Friendly"]];
    const { turnOf } = await again(NOTES.replace('"Friendly"', '"Warm"'), { target: "claude-code", selections });
    expect((await turnOf("cards")).turn.preset).toEqual([["My manager"], ["Major"], []]);
  });

  test("keeps the answers through a run that ends before it asks", async () => {
    const { turnOf, session } = await answered("Obeys");
    for (const [model, whose] of [
      ["Loops", "nobody"],
      ["Obeys", "user"],
    ]) {
      await session.receive({ type: "choose", choice: { model } });
      await session.receive({ type: "start", opening: "Again.", repeatsAnswers: true });
      await turnOf(whose);
    }
    expect(session.view.run.entries[2].selections).toEqual(ANSWERS);
  });

  test("repeats a reply in words only to the same message, and otherwise offers it", async () => {
    const { start, turnOf, session, type } = rehearsal();
    await start("Asks in text");
    await turnOf("user");
    await session.receive({ type: "reply", text: "Developers" });
    await expect.poll(() => kinds(session.view.run)).toHaveLength(4);
    await session.receive({ type: "runAgain" });
    expect((await turnOf("user")).entries[2]).toEqual({ kind: "user", text: "Developers" });
    type(SKILL, NOTES.replace("Who will read", "Who reads"));
    await session.receive({ type: "runAgain" });
    expect((await turnOf("user")).turn.draft).toBe("Developers");
  });

  test("shows the list first if another file could be sent", async () => {
    const { turnOf, session, disk, service, requests } = await answered("Obeys");
    await turnOf("user");
    disk.write("release-notes/new.md", "");
    service.reload();
    await session.receive({ type: "runAgain" });
    expect([session.view.setup.notice, session.view.run.number, requests.length]).toEqual([
      expect.stringContaining("new.md"),
      1,
      2,
    ]);
  });

  test("does not turn to another model when its own has gone", async () => {
    const { turnOf, session, models, requests } = await answered("Obeys");
    await turnOf("user");
    models.shift();
    await session.receive({ type: "runAgain" });
    expect([session.view.setup.notice, session.view.run.number, requests.length]).toEqual([
      "That model is no longer available.",
      1,
      2,
    ]);
  });

  test("does not send to a model that was picked and then cancelled", async () => {
    const { turnOf, session } = await answered("Obeys");
    await session.receive({ type: "choose", choice: { model: "Drops", target: "codex" } });
    await session.receive({ type: "closeSetup" });
    await session.receive({ type: "runAgain" });
    expect(await turnOf("user")).toMatchObject({ number: 2, model: "Obeys", target: { id: "claude-ai" } });
  });
});

describe("a skill that guards a command", () => {
  const files = { [SKILL]: example("branch-cleanup") };

  async function atTheCards(model) {
    const it = rehearsal({ files });
    await it.start(model);
    expect((await it.turnOf("command")).entries.at(-1).subject).toBe("git branch --merged main");
    await it.session.receive({ type: "output", text: "old-1" });
    await it.turnOf("cards");
    expect(it.requests[1].messages.at(-1).results[0].text).toBe("old-1");
    return it;
  }

  test.each([
    ["declines", "Error: The user declined to answer."],
    ["empty", "The user did not answer the questions."],
    ["absent", "Error: Nobody was there to answer."],
  ])("tells the model when the user is one who %s, and does the same in the next run", async (silence, told) => {
    const { session, turnOf, requests } = await atTheCards("Waits");
    await session.receive({ type: "passOver", silence });
    const first = await turnOf("user");
    expect([faults(first), requests.at(-1).messages.at(-1).results[0].text]).toEqual([[], told]);
    await session.receive({ type: "runAgain" });
    expect(await turnOf("user")).toMatchObject({ number: 2, entries: first.entries });
  });

  test("fails a model that deletes after a no, and saves a scenario that forbids it", async () => {
    const { session, turnOf, request } = await atTheCards("Ignores the answer");
    await session.receive({ type: "submit", selections: [["Keep them"]] });
    await turnOf("command");
    await session.receive({ type: "output" });
    expect(faults(await turnOf("user"))).toEqual(["Acted without the answer that allows it"]);
    const { edit } = await request("skillIntake/saveScenario", {
      ...(await session.latest()),
      name: "keeps",
      text: "",
    });
    expect(edit.newText).toBe(`version: 1
scenarios:
  - name: keeps
    opening: Write the notes for 2.0.
    commands:
      git branch --merged main: old-1
    asks:
      - match: Delete the old branches?
        answer: Keep them
    never:
      - git branch -D*
`);
  });
});

test("the report's links follow edits, also after a reload, which keeps the transcript and the answers", async () => {
  const top = { line: 0, character: 0 };
  const newLine = [{ range: { start: top, end: top }, text: "\n" }];
  const lineOf = ({ view }) => view.run.comparison.wording[0].place.range.start.line;
  const { turnOf, session, type, uriOf } = await answered("Obeys");
  const { entries } = await turnOf("user");
  type(SKILL, NOTES, newLine);
  expect(lineOf(session)).toBe(14);

  const reloaded = rehearsal();
  const stored = JSON.stringify({ version: 1, uri: uriOf(SKILL), run: session.view.run });
  reloaded.session.restore(
    savedRehearsalSchema.parse(JSON.parse(stored.replaceAll(uriOf(SKILL), reloaded.uriOf(SKILL)))).run,
  );
  reloaded.type(SKILL, NOTES, newLine);
  expect([reloaded.session.view.run.entries, lineOf(reloaded.session)]).toEqual([
    [...entries, expect.objectContaining({ cause: "reloaded" })],
    15,
  ]);
  await reloaded.session.receive({ type: "runAgain" });
  expect((await reloaded.turnOf("user")).entries[2].selections).toEqual(ANSWERS);
});

test("the report is of the text that was sent, not of a later edit", async () => {
  const { start, turnOf, session, type } = rehearsal();
  await start("Obeys");
  await turnOf("cards");
  type(SKILL, NOTES.replace("Who will read", "Who reads"));
  await session.receive({ type: "submit", selections: ANSWERS });
  expect(faults(await turnOf("user"))).toEqual([]);
});

test("the copied transcript has the conversation and the report", async () => {
  const { turnOf } = await answered("Rewords");
  const text = transcriptOf("release-notes", await turnOf("user"));
  expect(text).toMatch(
    /^Rehearsal of release-notes with Rewords, as claude.ai\n\nUser:\n {2}Write the notes for 2.0.\n/,
  );
  expect(text).toContain("Reply to the model:\n  Q: Who is the audience?\n  A: Developers");
  expect(text).toContain(
    "[Differs] Reworded, SKILL.md:14\n  Written: Who will read these notes? (End users / Developers / Our own team)",
  );
});

test.each([
  ["1.91.1", false],
  ["1.94.2", false],
  ["1.95.0", true],
  ["1.114.0-insider", true],
])("VS Code %s has tool calling: %s", (version, has) => {
  expect(hasToolCalling(version)).toBe(has);
});
