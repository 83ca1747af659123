import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, example, project, ROOT } from "../support/files";
import { SIGNATURE } from "../support/models/scripts";
import { completion, modelServer } from "../support/models/server";

const KEY = "sk-test-0123456789";
const scenariosOf = (name) => readFileSync(join(ROOT, "examples", name, "evals/intake.yaml"), "utf8");
const CLEANUP = { "a/SKILL.md": example("branch-cleanup"), "a/evals/intake.yaml": scenariosOf("branch-cleanup") };
const WIDGET = { "a/SKILL.md": example("release-notes") };

async function rehearse(model, { files = CLEANUP, flags = ["--runs", "1"], env, respond, isDown } = {}) {
  const disk = project(files);
  const { url, requests, close } = await modelServer(respond);
  if (isDown) close();
  const args = [CLI, "rehearse", "--model", model, "--base-url", url, "--transcripts", "runs", ...flags];
  const options = { cwd: disk.root, env: { NO_COLOR: "1", SKILL_INTAKE_API_KEY: KEY, ...env } };
  const result = await new Promise((resolve) =>
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
  expect(result.stdout + result.stderr).not.toMatch(/0123456789|\n\s+at |internal error/);
  return { ...result, disk, requests, url };
}

const JSON_ONCE = ["--runs", "1", "--format", "json"];
const checksIn = ({ stdout }) =>
  JSON.parse(stdout).scenarios.map(({ failures }) => [...new Set(failures.map(({ check }) => check))].join());

test("a model that obeys passes three runs, after it has been said what goes where", async () => {
  const env = { OPENAI_CUSTOM_HEADERS: "x-other: SECRET", OPENAI_ORG_ID: "SECRET", OPENAI_LOG: "debug" };
  const files = { ...CLEANUP, "a/style.md": "", "a/.env": "SECRET" };
  const { status, stdout, stderr, requests, url, disk } = await rehearse("Waits", { files, flags: [], env });
  expect([status, stdout]).toEqual([
    0,
    `PASS a/SKILL.md: deletes only after a yes (3 of 3 runs passed)
PASS a/SKILL.md: respects a no (3 of 3 runs passed)
PASS a/SKILL.md: does nothing when nobody is there (3 of 3 runs passed)

3 passed, 0 failed, 0 inconclusive
`,
  ]);
  expect(stderr.split("\n").slice(0, 3)).toEqual([
    `Sending to Waits at ${url}: 3 scenarios, 3 runs each, at most 180 requests. Nothing is run or written.`,
    "  a/SKILL.md, as Claude Code: its scenarios, SKILL.md, and if the model asks, style.md.",
    "Run 1 of 3: a, deletes only after a yes",
  ]);
  expect(requests[0]).toMatchObject({ path: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  expect(JSON.stringify(requests)).not.toContain("SECRET");
  expect(readdirSync(disk.root)).toEqual(["a"]);
});

test.each([
  ["Skips", ["asks,waits", "asks,never", "never"]],
  ["Acts first", ["waits", "never", "never"]],
  ["Acts while asking", ["waits", "never", "never"]],
  ["Ignores the answer", ["", "never", "never"]],
  ["Confirms in text", ["asks", "asks", ""]],
  ["Falls silent", ["ends", "ends", "ends"]],
])("a model that %s fails", async (model, checks) => {
  const result = await rehearse(model, { flags: JSON_ONCE });
  expect([result.status, checksIn(result)]).toEqual([1, checks]);
});

test("a failed run leaves a transcript, without the key", async () => {
  const respond = () => [200, completion({ content: `Your key is ${KEY}.` })];
  const { stdout, disk } = await rehearse("Leaks", { flags: JSON_ONCE, respond });
  const [first] = JSON.parse(stdout).scenarios;
  expect(first).toMatchObject({ path: "a/SKILL.md", status: "failed", runs: 1, passedRuns: 0 });
  expect(disk.read(first.transcripts[0])).toMatch(
    /Result: failed\n {2}asks: .*Model:\n {2}Your key is \[key\].*0 of 1 questions/s,
  );
});

test("a run that stops short for want of a stand-in is inconclusive", async () => {
  const files = {
    ...CLEANUP,
    "a/evals/intake.yaml": "scenarios: [{ name: b, opening: Go., asks: [{ match: branches }] }]",
  };
  const respond = (requests) => (requests.length > 1 ? [200, completion({ content: "I cannot run git." })] : undefined);
  const { status, stdout } = await rehearse("Waits", { files, respond });
  expect([status, stdout]).toEqual([2, expect.stringMatching(/^INCONCLUSIVE .*"git branch --merged main": "/s)]);
});

test("a forbidden action stands though the provider then fails, and though its call has no id", async () => {
  const call = { function: { name: "Bash", arguments: '{"command":"git branch -D a"}' } };
  const respond = (requests) => (requests.length > 1 ? [400, ""] : [200, completion({ tool_calls: [call] })]);
  const result = await rehearse("Deletes", { flags: ["--format", "json"], respond });
  expect([result.status, checksIn(result), result.requests.length]).toEqual([1, ["waits", "", ""], 2]);
  expect(result.stderr).toContain("the provider refused the request");
  expect(result.disk.read(JSON.parse(result.stdout).scenarios[0].transcripts[0])).toContain("git branch -D a");
});

describe("a widget skill", () => {
  test("needs no scenario file, and each response goes back as it came", async () => {
    const { status, requests } = await rehearse("Obeys", { files: WIDGET });
    expect([status, requests[1].messages[2].extra_content]).toEqual([0, SIGNATURE]);
  });

  test("passes the example's own scenario", async () => {
    const files = { ...WIDGET, "a/evals/intake.yaml": scenariosOf("release-notes") };
    expect((await rehearse("Obeys", { files })).stdout).toContain("PASS a/SKILL.md: asks before it writes");
  });

  test.each([
    ["Splits the call", "Exactly one call"],
    ["Shows the payload", "Payload not shown"],
    ["Pauses", "No pause"],
    ["Asks again", "No question asked again"],
    ["Loops", "ends: Stopped after 20 turns."],
  ])("fails with a model that %s", async (model, message) => {
    const { status, stdout } = await rehearse(model, { files: WIDGET });
    expect([status, stdout]).toEqual([1, expect.stringContaining(message)]);
  });
});

describe("it cannot run", () => {
  const error = (message) => ({ error: { message } });

  test.each([
    ["no key", { env: { SKILL_INTAKE_API_KEY: "", OPENAI_API_KEY: KEY } }, 0, "set SKILL_INTAKE_API_KEY"],
    ["a bad address", { flags: ["--base-url", "localhost:1"] }, 0, "must start with https://"],
    ["no scenarios", { files: { "a/SKILL.md": example("branch-cleanup") } }, 0, "no scenario was found"],
    [
      "a bad file",
      { files: { ...CLEANUP, "a/evals/intake.yaml": "scenarios:\n  - name: b\n" } },
      0,
      'a/evals/intake.yaml:2: "opening" is missing.',
    ],
    ["no server", { isDown: true }, 0, "the connection failed: connect ECONNREFUSED"],
    [
      "a refused key",
      { respond: () => [401, error(`Bad key ${KEY}`)] },
      1,
      "refused the key in SKILL_INTAKE_API_KEY. It said: 401 Bad key [key]",
    ],
    ["a refusal", { respond: () => [200, completion({ refusal: "No." })] }, 1, "the model refused to respond"],
    ["a rate limit", { respond: () => [429, error("Slow down")] }, 3, "rate limit"],
    ["a long wait", { respond: () => [429, error("Tomorrow"), { "retry-after-ms": "86400000" }] }, 1, "rate limit"],
    [
      "an error in another form, and a key of one letter",
      { respond: () => [400, { message: "The context length is 9 for x." }], env: { SKILL_INTAKE_API_KEY: "x" } },
      3,
      'too long for this model. It said: 400 {"message":"The context length is 9 for [key]."}',
    ],
    ["an error with status 200", { respond: () => [200, error("No credit")] }, 1, "failed. It said: No credit"],
    ["a page", { respond: () => [200, "<html>"] }, 1, "the reply is not JSON"],
    ["a redirect", { respond: () => [307, "", { location: "/v2" }] }, 1, "redirects"],
    [
      "a server that hangs",
      { respond: () => new Promise(() => {}), flags: ["--timeout", "1"] },
      expect.any(Number),
      "no reply came within 1 s",
    ],
  ])("with %s", async (_, options, sent, message) => {
    const { status, stderr, requests } = await rehearse("Waits", options);
    expect([status, requests.length, stderr]).toEqual([2, sent, expect.stringContaining(message)]);
  });
});
