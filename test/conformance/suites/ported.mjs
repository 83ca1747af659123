import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../scripts/shell.mjs";
import { inputsIn } from "../evaluate.mjs";
import { Sandbox } from "../isolation.mjs";
import { PORTED_EXAMPLES } from "../probes/sources.mjs";
import { runSession } from "../session.mjs";
import { listSkills } from "./skills.mjs";

/** Ports our examples with the built CLI. The host must list each copy, and accept the calls that the port wrote. */
export async function observePorted(host) {
  const out = new Sandbox().project;
  const sources = PORTED_EXAMPLES.map((name) => join("examples", name));
  run(process.execPath, ["dist/cli.js", "port", ...sources, "--to", host.id, "--out", out], { stdio: "pipe" });
  const copies = readdirSync(out).map((name) => [name, readFileSync(join(out, name, "SKILL.md"), "utf8")]);
  const { shown } = await listSkills(
    host,
    copies.map(([name, text]) => [`${host.skillsFolder}/${name}/SKILL.md`, text]),
  );
  const calls = copies.flatMap(([name, text]) =>
    inputsIn(text, host.tool).map((input) => ({ name, input, tool: host.tool })),
  );
  const { steps } = await runSession(host, { steps: calls });
  const verdictOn = (name) => ({
    isListed: shown.includes(name),
    calls: steps.filter((step) => step.name === name).map(({ asked }) => (asked ? "accepted" : "rejected")),
  });
  return { ported: Object.fromEntries(copies.map(([name]) => [name, verdictOn(name)])) };
}
