import { join } from "node:path";
import { run } from "../../../scripts/shell.mjs";
import { inputsIn } from "../evaluate.mjs";
import { Sandbox } from "../isolation.mjs";
import { SOURCES } from "../probes/sources.mjs";
import { runSession } from "../session.mjs";

function convert(text, host) {
  const sandbox = new Sandbox();
  sandbox.write({ "project/beds/SKILL.md": text });
  const args = ["dist/cli.js", "convert", "--to", host.convertTo, join(sandbox.project, "beds/SKILL.md")];
  const inputs = inputsIn(run(process.execPath, args, { stdio: "pipe" }), host.tool);
  if (inputs.length === 0) throw new Error(`convert wrote no call for ${host.id} from:\n${text}`);
  return inputs;
}

/** Sends the host every call that the built CLI writes for it. */
export async function observeConverted(host) {
  const calls = Object.entries(SOURCES).flatMap(([source, text]) =>
    convert(text, host).map((input) => ({ source, input, tool: host.tool })),
  );
  const { steps } = await runSession(host, { steps: calls });
  const isAccepted = (name) => steps.every(({ source, asked }) => source !== name || asked);
  const verdicts = Object.keys(SOURCES).map((name) => [name, isAccepted(name) ? "accepted" : "rejected"]);
  return { converted: Object.fromEntries(verdicts) };
}
