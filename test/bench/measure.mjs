import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import { startInBrowser, timeCheckAll } from "./browser.mjs";
import { Collection } from "./collection.mjs";
import { askingBodies, writeGeneratedSkills } from "./generated-skills.mjs";
import { block, json, questions, SCHEMA, SHAPES, skill } from "./inputs.mjs";
import { openForEditing, startServer } from "./lsp.mjs";
import { CHECKERS, CLI, installPeers, SERVERS } from "./programs.mjs";

const LONG_BYTES = 100 * 1024;
const WARM_UP_EDITS = 10;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const figure = (value, unit) => `${value.toFixed(value < 10 ? 2 : 0)} ${unit}`;
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function printComparison(work, unit, [ours, peer]) {
  printRow(work, figure(ours, unit), figure(peer, unit), (ours / peer).toFixed(2));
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

/** Edits `row` of our text, and the middle one of the peer's `peerCount` questions. */
async function timeEdits(folder, { text, row, peerCount, rounds }) {
  const servers = [await startServer(SERVERS[0]), await startServer(SERVERS[1])];
  const uri = (name) => pathToFileURL(join(folder, "bench", name)).href;
  try {
    const settings = { json: { validate: { enable: true }, schemas: [{ fileMatch: ["*.json"], schema: SCHEMA }] } };
    await servers[1].connection.sendNotification("workspace/didChangeConfiguration", { settings });
    const peerDocument = { languageId: "json", text: json(questions(peerCount)), row: peerCount >> 1 };
    const edits = [
      await openForEditing(servers[0], { uri: uri("SKILL.md"), languageId: "skill", text, row }),
      await openForEditing(servers[1], { uri: uri("questions.json"), ...peerDocument }),
    ];
    await alternate(WARM_UP_EDITS, edits);
    const milliseconds = (await alternate(rounds, edits)).map(median);
    return { milliseconds, mebibytes: servers.map((server) => server.residentMiB()) };
  } finally {
    for (const server of servers) server.stop();
  }
}

async function timeLongEdits(folder, name, text) {
  const bytesPerQuestion = json(questions(1000)).length / 1000;
  const peerCount = Math.round(Buffer.byteLength(text) / bytesPerQuestion);
  const { milliseconds } = await timeEdits(folder, { text, row: 2, peerCount, rounds: 150 });
  printComparison(`Edit to findings, ${name}`, "ms", milliseconds);
}

function timeCommand(cwd, args) {
  const began = performance.now();
  const preload = ["--max-old-space-size=512", "-r", join(ROOT, "test/bench/usage.cjs")];
  const { status, signal, output } = spawnSync(process.execPath, [...preload, ...args], {
    cwd,
    stdio: ["ignore", "ignore", "inherit", "pipe"],
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} ended with ${status ?? signal}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, mebibytes: maxRSS / 1024 };
}

/** Each part prints its rows. `--only` takes their names. */
const PARTS = {
  async check(folder, collection) {
    const skills = join(folder, "thousand");
    collection.copyTo(skills, 1000);
    const samples = await alternate(
      7,
      CHECKERS.map((args) => () => timeCommand(skills, args)),
    );
    const medians = (field) => samples.map((runs) => median(runs.map((run) => run[field])));
    printComparison("`check` on 1,000 skills", "s", medians("seconds"));
    printComparison("Its processor time", "s", medians("cpuSeconds"));
    printComparison("Its peak memory", "MiB", medians("mebibytes"));
  },

  async prose(folder, collection) {
    await timeLongEdits(folder, "100 KB of prose", collection.longSkill(LONG_BYTES));
  },

  async asking(folder, collection, isGenerated) {
    const density = (body) => body.split("AskUserQuestion").length / body.length;
    const bodies = isGenerated ? askingBodies(60) : collection.bodies().sort((a, b) => density(b) - density(a));
    await timeLongEdits(folder, "100 KB full of questions", collection.longSkill(LONG_BYTES, bodies));
  },

  async questions(folder) {
    for (const [count, rounds] of [
      [50, 200],
      [500, 100],
      [5000, 40],
    ]) {
      const text = skill(block(questions(count)));
      const { milliseconds, mebibytes } = await timeEdits(folder, { text, row: count / 2, peerCount: count, rounds });
      printComparison(`Edit to findings, ${count.toLocaleString("en")} questions`, "ms", milliseconds);
      if (count === 50) printComparison("Server memory, 50 questions", "MiB", mebibytes);
    }
  },

  async startup() {
    const tasks = SERVERS.map((args) => async () => {
      const server = await startServer(args);
      server.stop();
      return server.startup;
    });
    printComparison("Spawn to `initialize`", "ms", (await alternate(21, tasks)).map(median));
  },

  async browser(_folder, collection) {
    const workbench = await startInBrowser((folder) => collection.copyTo(folder, 250));
    try {
      const tasks = [() => timeCheckAll(workbench), () => timeCommand(workbench.folder, CHECKERS[0]).seconds];
      const samples = await alternate(3, tasks);
      printComparison("Check All on 250 skills in the browser, beside `check`", "s", samples.map(median));
      printComparison("Its first run", "s", [samples[0][0], median(samples[1])]);
    } finally {
      await workbench.stop();
    }
  },

  growth(folder, collection) {
    const cell = (path) => {
      const { seconds, mebibytes } = timeCommand(folder, [CLI, "check", "--format", "json", path]);
      return `${figure(seconds, "s")}, ${figure(mebibytes, "MiB")}`;
    };
    console.log("\n| `check` on | 1× | 10× |\n| --- | --- | --- |");
    for (const [name, shape] of Object.entries(SHAPES)) {
      const cells = [5000, 50_000].map((count) => {
        writeFileSync(join(folder, "bench/SKILL.md"), skill(shape(count)));
        return cell("bench");
      });
      printRow(name, ...cells);
    }
    const cells = [500, 5000].map((count) => {
      collection.copyTo(join(folder, `skills-${count}`), count);
      return cell(`skills-${count}`);
    });
    printRow("500 skills", ...cells);
  },
};

export async function measure({ skills, only = Object.keys(PARTS) }) {
  const unknown = only.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}, not ${unknown}`);
  const folder = mkdtempSync(join(tmpdir(), "skill-intake-"));
  try {
    const collection = new Collection(skills ?? writeGeneratedSkills(join(folder, "generated")));
    installPeers();
    mkdirSync(join(folder, "bench"));
    console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0].model}`);
    console.log(`${collection.skills.length} ${skills ? `skills from ${skills}` : "generated skills"}\n`);
    console.log("| Work | Skill Intake | Peer | Ratio |\n| --- | --- | --- | --- |");
    for (const [name, part] of Object.entries(PARTS)) if (only.includes(name)) await part(folder, collection, !skills);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
