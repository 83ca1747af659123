import { BODY_PROBES, INCLUDED, markOf, OTHER_MODEL, STARTS } from "../probes/body.mjs";
import { runSession } from "../session.mjs";

/** What stands in a probe's place, without what differs from run to run. Undefined if it is as it was written. */
function changeTo(name, request) {
  const mark = markOf(name);
  if (request.includes(`${INCLUDED} ${mark}`)) return "included";
  const [, sent, rest] = request.split(mark);
  if (rest === undefined) throw new Error(`The model was not sent the probe ${name}.`);
  if (sent.trim() === BODY_PROBES[name].trim()) return undefined;
  return sent
    .trim()
    .replace(/\/var\/tmp\/run-\w+/, "")
    .replace(/^[\da-f-]{36}$/, "an id");
}

/** Those that are declared, and those that Claude Code names for the model to fetch. */
function toolNamesIn({ tools, text }) {
  const deferred = /deferred tools are now available.*\n((?:\w+\n)+)/.exec(text)?.[1].trim().split("\n") ?? [];
  return [...tools.map(({ name }) => name), ...deferred].sort();
}

/** Starts a skill of our own in each way that the host has, and reads what the model is sent. */
export async function observeBodies(host) {
  const bodies = {};
  const toolNames = new Set();
  for (const [start, options] of Object.entries(STARTS[host.id])) {
    const { requests } = await runSession(host, options);
    const { text, model } = requests.at(-1);
    const changes = Object.keys(BODY_PROBES).map((name) => [name, changeTo(name, text)]);
    bodies[start] = { changed: Object.fromEntries(changes), usesModelKey: model === OTHER_MODEL };
    for (const name of toolNamesIn(requests[0])) toolNames.add(name);
  }
  return { bodies, toolNames: [...toolNames].sort() };
}
