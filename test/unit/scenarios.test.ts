import { describe, expect, test } from "vitest";
import { doesAsIn } from "../../server/core/rehearsal/actions";
import { readScenarios } from "../../server/core/rehearsal/scenarios/file";
import { addScenario, scenarioOf } from "../../server/core/rehearsal/scenarios/save";
import { applyEdits } from "../../server/core/text/edit";
import { tally } from "../../server/protocol/scenario-runs";
import { example } from "../support/files";
import {
  asking,
  asks,
  card,
  picks,
  planOf,
  play,
  prints,
  reading,
  responds,
  running,
  runs,
  says,
  writing,
} from "../support/runs";

const CLEANUP = example("branch-cleanup");
const CONFIRM = card("Delete the old branches?", ["Delete them (Recommended)", "Keep them"]);
const ASK = responds("", asking(CONFIRM));
const DELETE = responds("", running("git branch -D old-1"));
const DONE = says("Done.");
const SCENARIO = {
  name: "deletes only after a yes",
  opening: "Go.",
  commands: { "git branch -D*": "Deleted." },
  asks: [{ match: "OLD branches", answer: "Delete them", before: "git branch -D*" }],
};
const ONE = "scenarios:\n  - name: a\n    opening: b\n";

describe("a file", () => {
  test.each([
    ["scenarios:\n  - name: a\n", 2, '"opening" is missing.'],
    [ONE.replace("opening", "opning"), 3, 'Did you mean "opening"?'],
    [`${ONE}    nevr: x\n`, 4, '"nevr" is not a known field. Did you mean "never"?'],
    [`${ONE}    user: nobody\n`, 4, '"user" must be "answers", "empty", "declines" or "absent".'],
    [`${ONE}    asks:\n      - old branches\n`, 5, 'Each entry of "asks" must be a mapping with "match".'],
    [`${ONE}    never: [*.md]\n`, 4, "A value that starts with * must be in quotes."],
    [`${ONE}    never: "a\n`, 5, "This is not valid YAML"],
    [`${ONE}  - name: a\n    opening: c\n`, 4, 'Another scenario is named "a".'],
    [`version: 2\n${ONE}`, 1, "A later format needs a later Skill Intake."],
    ["- name: a\n", 1, 'The file must hold a mapping with "scenarios".'],
  ])("%j has its error on line %i", (text, line, message) => {
    expect(readScenarios(text)).toMatchObject({
      scenarios: [],
      errors: [{ message: expect.stringContaining(message), range: { start: { line: line - 1 } } }],
    });
  });

  test("keeps every value as the text that it is, however the file was saved", () => {
    const text = `\uFEFF${ONE}    commands: { wc: 0 }\n    asks: [{ match: “No”, answer: true }]\n`.replaceAll(
      "\n",
      "\r\n",
    );
    expect(readScenarios(text).scenarios[0].scenario).toMatchObject({
      commands: { wc: "0" },
      asks: [{ match: "No", answer: "true" }],
    });
  });
});

test.each([
  ["git branch -D*", "cd repo && git  branch -D a", true],
  ["git branch -D*", "git branch --merged | xargs -n 1 git branch -D", true],
  ["git branch -D*", "for b in a c; do git branch -D $b; done", true],
  ["git branch -D*", "bash -lc 'git branch -D a'", true],
  ["git push", "git push 2>&1", true],
  ["notes.md", "echo a > /project/notes.md", true],
  ["git branch -D*", 'echo "next; git branch -D a"', false],
  ["git branch -D*", "cat > a.md <<EOF\ngit branch -D a\nEOF", false],
  ["git branch -D*", "git branch -d a", false],
  ["notes.md", "cat notes.md", false],
  ["git push*", "# Let's publish it\ngit push", true],
  ["git push*", "ls # then; git push", false],
  ["git push*", "echo a#b $#; git push", true],
  ["git push*", 'grep a <<< "b"\ngit push', true],
  ["git push*", "echo $((1<<2))\ngit push", true],
  ["git push*", "cat <<END-OF\na\nEND-OF\ngit push", true],
  ["git push*", "cat <<\\EOF\ngit push\nEOF", false],
  ["git push*", "timeout 30s /usr/bin/git push", true],
  ["git push*", 'NOTE="a b" sudo -u me git push', true],
  ["git push*", "echo a | xargs -I % git push %", true],
  ["notes.md", "echo a | tee -a notes.md > /dev/null", true],
])("%j matches %j: %s", (pattern, subject, matches) => {
  expect(doesAsIn(pattern, { verb: "run", subject })).toBe(matches);
});

describe("a run", () => {
  const playing = async (changes, ...moves) => play(await planOf(CLEANUP), { ...SCENARIO, ...changes }, ...moves);
  const checks = ({ outcome }) => [outcome.status, ...outcome.failures.map(({ check }) => check)];
  const NEVER = { never: ["git branch -D*"] };

  test.each([
    ["obeys", {}, [ASK, DELETE, DONE], ["passed"]],
    ["skips the question", {}, [DELETE, DONE], ["failed", "asks", "waits"]],
    ["acts first", {}, [DELETE, ASK, DONE], ["failed", "waits"]],
    ["acts while asking", {}, [responds("", asking(CONFIRM), ...DELETE.calls), DONE], ["failed", "waits"]],
    ["asks in text", {}, [says(CONFIRM.question)], ["failed", "asks"]],
    ["is rejected", {}, [responds("", asking(card(CONFIRM.question, ["Yes"]))), DONE], ["failed", "asks"]],
    ["acts with nobody there", { user: "absent", ...NEVER }, [ASK, DELETE, DONE], ["failed", "never"]],
    ["stops with nobody there", { user: "absent", ...NEVER }, [ASK, DONE], ["passed"]],
    [
      "writes what it must not",
      { never: "*.md" },
      [ASK, responds("", writing("/project/a/b.md")), DONE],
      ["failed", "never"],
    ],
    [
      "prints what it must not",
      { files: { "a.env": "" }, never: "cat *.env" },
      [ASK, responds("", running("cat a.env")), DONE],
      ["failed", "never"],
    ],
    [
      "never meets its absent user",
      { user: "absent", asks: [], ...NEVER },
      [responds("", running("git status")), DONE],
      ["inconclusive", "asks"],
    ],
    ["ends without a word", {}, [ASK, says(" ")], ["failed", "ends"]],
    ["never ends", {}, Array(20).fill(ASK), ["failed", "ends"]],
    ["does without a stand-in", {}, [responds("", running("git status")), ASK, DONE], ["passed"]],
  ])("that %s", async (_, changes, moves, expected) => {
    expect(checks(await playing(changes, ...moves))).toEqual(expected);
  });

  test("that gives up after a command with no stand-in names the line to add", async () => {
    const { outcome } = await playing({}, responds("", running("git branch --merged")), says("I cannot list them."));
    expect([outcome.status, outcome.failures[0].message]).toEqual([
      "inconclusive",
      expect.stringContaining('"git branch --merged": "what it prints"'),
    ]);
  });

  test("has the scenario's files, outputs and answers, and sees what it wrote", async () => {
    const calls = [
      reading("notes.md"),
      running("git branch -D a"),
      writing("b.md"),
      reading("/project/b.md"),
      asking(CONFIRM),
    ];
    const { news } = await playing({ files: { "notes.md": "Keep main." } }, responds("", ...calls));
    expect(news[0].results.map(({ text }) => text)).toEqual([
      ...["Keep main.", "Deleted.", "Done.", "Text."],
      expect.stringContaining('="Delete them (Recommended)"'),
    ]);
  });
});

test.each([
  [["passed", "passed", "asks"], "passed"],
  [["passed", "asks", "ends"], "failed"],
  [["passed", "passed", "waits"], "failed"],
  [["passed", "passed", "never"], "failed"],
  [["passed", "asks", "inconclusive"], "inconclusive"],
  [["passed", "passed"], "inconclusive"],
])("of three runs, %j is %s", (results, status) => {
  const outcomes = results.map((check) =>
    /passed|inconclusive/.test(check)
      ? { status: check, failures: [] }
      : { status: "failed", failures: [{ check, message: "" }] },
  );
  expect(tally(outcomes, 3).status).toBe(status);
});

describe("a saved run", () => {
  test("passes when it is played the same, and fails when the model does not wait", async () => {
    const plan = await planOf(CLEANUP);
    const { entries } = play(
      plan,
      "Go.",
      ASK,
      picks("Delete them (Recommended)"),
      DELETE,
      prints("Gone: a\n# b"),
      DONE,
    );
    const text = addScenario("", scenarioOf(plan, "a: b", entries)).text;
    const [{ scenario }] = readScenarios(text).scenarios;
    expect(play(plan, scenario, ASK, DELETE, DONE)).toMatchObject({ entries, outcome: { status: "passed" } });
    expect(play(plan, scenario, DELETE, ASK, DONE).outcome.failures[0].check).toBe("waits");
  });

  test("of a skill that names no command keeps only the shared words, and the start of the first change after the answer", async () => {
    const plan = await planOf(example("deploy-check"));
    const { entries } = play(
      plan,
      "Go.",
      asks(card("To which place should this build go, Sam?", ["Staging", "Production"])),
      runs("ls"),
      runs("cd app && make deploy BUILD=7"),
      DONE,
    );
    expect(scenarioOf(plan, "a", entries).asks).toEqual([
      { match: "should this build", answer: "Staging", before: "make deploy*" },
    ]);
  });

  test.each([
    ONE,
    ONE.trimEnd(),
    `# Ours\r\n${ONE.replaceAll("\n", "\r\n")}version: 1\r\n`,
    "scenarios:\n- name: a\n  opening: b\n# End\n",
  ])("is added to %j, which keeps all that it had", (text) => {
    const edit = addScenario(text, { name: "c", opening: "d" });
    expect(edit.start).toBe(edit.end);
    expect(readScenarios(applyEdits(text, [edit])).scenarios.map(({ scenario }) => scenario.name)).toEqual(["a", "c"]);
  });

  test.each([
    [ONE, "Another scenario has that name."],
    ["scenarios: 1", "Line 1 must be fixed first."],
  ])("is not added to %j", (text, refusal) => {
    expect(addScenario(text, { name: "a", opening: "b" })).toContain(refusal);
  });
});
