import { readFileSync, writeFileSync } from "node:fs";
import { main, say } from "../../scripts/shell.mjs";
import { claudeCode } from "./hosts/claude-code.mjs";
import { codex } from "./hosts/codex.mjs";
import { geminiCli } from "./hosts/gemini-cli.mjs";
import { openCode } from "./hosts/opencode.mjs";
import { pinned, Sandbox, seal } from "./isolation.mjs";
import { observeBodies } from "./suites/bodies.mjs";
import { observeCalls } from "./suites/calls.mjs";
import { observeConverted } from "./suites/converted.mjs";
import { observeHook } from "./suites/hook.mjs";
import { observePorted } from "./suites/ported.mjs";
import { observeSituations } from "./suites/situations.mjs";
import { observeSkills } from "./suites/skills.mjs";

const TABLE = new URL("observed.json", import.meta.url);
const HOSTS = [claudeCode, codex, geminiCli, openCode];
const SUITES = {
  calls: observeCalls,
  skills: observeSkills,
  bodies: observeBodies,
  situations: observeSituations,
  converted: observeConverted,
  ported: observePorted,
  hook: observeHook,
};

/** The names of `all` that the command line has, or else all of them. */
function chosen(all) {
  const named = all.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : all;
}

async function identify(host) {
  const { version } = JSON.parse(readFileSync(pinned(`${host.package}/package.json`), "utf8"));
  const printed = await new Sandbox().output(host.program, ["--version"]);
  return { version: /\d+\.\d+\.\d+/.exec(printed)[0], package: `${host.package}@${version}`, tool: host.tool };
}

/** A part of the suite renews its own verdicts only, so those of another version must not stay beside them. */
function record(hostId, identity, verdicts) {
  const table = JSON.parse(readFileSync(TABLE, "utf8"));
  const earlier = table[hostId]?.package === identity.package ? table[hostId] : {};
  table[hostId] = { ...earlier, ...identity, ...verdicts };
  writeFileSync(TABLE, `${JSON.stringify(table, null, 2)}\n`);
}

await main(async () => {
  const [hostIds, suites] = [HOSTS.map(({ id }) => id), Object.keys(SUITES)];
  const unknown = process.argv.slice(2).find((name) => ![...hostIds, ...suites].includes(name));
  if (unknown)
    throw new Error(`"${unknown}" is neither a host (${hostIds.join(", ")}) nor a suite (${suites.join(", ")}).`);
  seal();
  for (const host of HOSTS.filter(({ id }) => chosen(hostIds).includes(id))) {
    const identity = await identify(host);
    for (const suite of chosen(suites).filter((name) => name !== "hook" || host.hasHooks)) {
      say(`${host.id}: ${suite}`);
      record(host.id, identity, await SUITES[suite](host));
    }
  }
});
