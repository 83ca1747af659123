import { callProbes, isRejectedForItsFault, replyProbes } from "../probes/calls.mjs";
import { fingerprint } from "../reply.mjs";
import { runSession } from "../session.mjs";

/** A schema without its prose. A property that is itself named `description` stays. */
function withoutProse(schema) {
  const isProse = (key, value) =>
    key === "$schema" || (["description", "title"].includes(key) && typeof value === "string");
  return JSON.parse(JSON.stringify(schema, (key, value) => (isProse(key, value) ? undefined : value)));
}

function verdictOf({ name, asked, result }) {
  if (asked) return "accepted";
  if (isRejectedForItsFault(name, result)) return "rejected";
  throw new Error(`The call ${name} failed for another reason than the one it tests: ${result}`);
}

/** Sends every probe call in one turn. */
export async function observeCalls(host) {
  const calls = Object.entries(callProbes(host.id)).map(([name, input]) => ({ name, input }));
  const replies = Object.entries(replyProbes(host.id)).map(([name, probe]) => ({ name, ...probe }));
  const { steps, requests } = await runSession(host, {
    steps: [...calls, ...replies].map((step) => ({ ...step, tool: host.tool })),
  });
  const byName = (played, verdict) => Object.fromEntries(played.map((step) => [step.name, verdict(step)]));
  return {
    schema: withoutProse(requests[0].tools.find(({ name }) => name === host.tool).schema),
    calls: byName(steps.slice(0, calls.length), verdictOf),
    replies: byName(steps.slice(calls.length), ({ result }) => fingerprint(result)),
  };
}
