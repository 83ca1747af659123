import { soundCall } from "../probes/calls.mjs";
import { SITUATIONS } from "../probes/situations.mjs";
import { runSession } from "../session.mjs";

function verdictOf({ asked, declared, result }) {
  if (asked) return "asks";
  if (result.startsWith("{")) return "unanswered";
  return declared ? "refused" : "absent";
}

/** Makes one sound call in each situation, which takes a run of its own. */
export async function observeSituations(host) {
  const situations = {};
  for (const [name, { before = [], when, call, ...options }] of Object.entries(SITUATIONS[host.id])) {
    const probe = { tool: host.tool, input: soundCall(host.id), when, ...call };
    const { steps } = await runSession(host, { steps: [...before, probe], ...options });
    situations[name] = verdictOf(steps.at(-1));
  }
  return { situations };
}
