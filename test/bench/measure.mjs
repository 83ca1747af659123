import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CACHE } from "../../scripts/editor/install.mjs";
import { ROOT, run, say } from "../../scripts/shell.mjs";
import { block, json, questions, SCHEMA, SHAPES, skill, writeSkills } from "./inputs.mjs";
import { openForEditing, startServer } from "./lsp.mjs";

const PEERS = join(CACHE, "peers");
const CLI = join(ROOT, "dist/cli.js");
const SERVERS = [
  [CLI, "lsp", "--stdio"],
  [join(PEERS, "node_modules/vscode-langservers-extracted/bin/vscode-json-language-server"), "--stdio"],
];
const PEER_CLI = join(PEERS, "node_modules/skill-check/bin/skill-check.js");

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const figure = (value, unit) => `${value.toFixed(value < 10 ? 2 : 0)} ${unit}`;

function printComparison(work, unit, goal, [ours, peer]) {
  const ratio = ours / peer;
  console.log(
    `| ${work} | ${figure(ours, unit)} | ${figure(peer, unit)} | ${ratio.toFixed(2)} | ${goal.toFixed(2)}${ratio > goal ? ", missed" : ""} |`,
  );
}

/** Runs each task in turn, round after round, so that a busy moment falls on all of them. */
async function alternate(rounds, tasks) {
  const samples = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const index of round % 2 ? [...tasks.keys()].reverse() : tasks.keys())
      samples[index].push(await tasks[index]());
  }
  return samples;
}

async function compareEdits(folder, count, rounds, goal) {
  const servers = [await startServer(SERVERS[0]), await startServer(SERVERS[1])];
  const uri = (name) => pathToFileURL(join(folder, "bench", name)).href;
  try {
    const settings = { json: { validate: { enable: true }, schemas: [{ fileMatch: ["*.json"], schema: SCHEMA }] } };
    await servers[1].connection.sendNotification("workspace/didChangeConfiguration", { settings });
    const edits = [
      await openForEditing(servers[0], uri("SKILL.md"), "skill", skill(block(questions(count)))),
      await openForEditing(servers[1], uri("questions.json"), "json", json(questions(count))),
    ];
    await alternate(10, edits);
    printComparison(
      `Edit to diagnostics, ${count} questions`,
      "ms",
      goal,
      (await alternate(rounds, edits)).map(median),
    );
    if (count === 50)
      printComparison(
        "Server memory, 50 questions",
        "MiB",
        1,
        servers.map((server) => server.residentMiB()),
      );
  } finally {
    for (const server of servers) server.stop();
  }
}

async function compareStartup() {
  const tasks = SERVERS.map((args) => async () => {
    const server = await startServer(args);
    server.stop();
    return server.startup;
  });
  printComparison("Spawn to `initialize`", "ms", 0.6, (await alternate(15, tasks)).map(median));
}

function timeCommand(cwd, args) {
  const began = performance.now();
  const preload = ["--max-old-space-size=512", "-r", join(ROOT, "test/bench/peak-memory.cjs")];
  const { status, output } = spawnSync(process.execPath, [...preload, ...args], {
    cwd,
    stdio: ["ignore", "ignore", "inherit", "pipe"],
  });
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} ended with ${status}`);
  return { seconds: (performance.now() - began) / 1000, mebibytes: Number(output[3]) / 1024 };
}

async function compareCheck(folder) {
  writeSkills(join(folder, "skills"), 1000);
  const commands = [
    [CLI, "check", "."],
    [PEER_CLI, "check", ".", "--no-security-scan", "--no-installs"],
  ];
  const samples = await alternate(
    7,
    commands.map((args) => () => timeCommand(folder, args)),
  );
  printComparison(
    "`check`, 1,000 skills",
    "s",
    0.75,
    samples.map((runs) => median(runs.map(({ seconds }) => seconds))),
  );
  printComparison(
    "Its peak memory",
    "MiB",
    1,
    samples.map((runs) => median(runs.map(({ mebibytes }) => mebibytes))),
  );
}

function showGrowth(folder) {
  const cell = (...args) => {
    const { seconds, mebibytes } = timeCommand(folder, [CLI, "check", "--format", "json", ...args]);
    return `${figure(seconds, "s")}, ${figure(mebibytes, "MiB")}`;
  };
  console.log("\n| `check` on | 1× | 10× |\n| --- | --- | --- |");
  for (const [name, shape] of Object.entries(SHAPES)) {
    const cells = [5000, 50_000].map((count) => {
      writeFileSync(join(folder, "bench/SKILL.md"), skill(shape(count)));
      return cell("bench");
    });
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
  writeSkills(join(folder, "more"), 10_000);
  console.log(`| 1,000 skills | ${cell("skills")} | ${cell("more")} |`);
}

export async function measureAll() {
  if (!existsSync(PEER_CLI)) {
    say(`Installing the peers into ${PEERS}`);
    run("npm", [
      "install",
      "--prefix",
      PEERS,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "vscode-langservers-extracted@4.10.0",
      "skill-check@1.2.0",
    ]);
  }
  const folder = mkdtempSync(join(tmpdir(), "skill-intake-"));
  try {
    console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0].model}\n`);
    console.log("| Work | Skill Intake | Peer | Ratio | Goal |\n| --- | --- | --- | --- | --- |");
    for (const [count, rounds, goal] of [
      [5, 200, 1],
      [50, 200, 1],
      [500, 100, 0.5],
      [5000, 40, 0.5],
    ])
      await compareEdits(folder, count, rounds, goal);
    await compareStartup();
    await compareCheck(folder);
    mkdirSync(join(folder, "bench"));
    showGrowth(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
