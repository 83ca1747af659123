import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Sandbox } from "./isolation.mjs";
import { ScriptedModel } from "./model.mjs";

const PATIENCE_MS = 400_000;
const POLL_MS = 50;

/**
 * Runs a host once, until every step has its result. `options` go to the host's `converse`.
 * Returns the played `steps`, the model's `requests`, and the `skills` that the host listed.
 */
export async function runSession(host, { steps = [], files = {}, programs, ...options }) {
  const sandbox = new Sandbox(programs);
  const model = new ScriptedModel(host.dialect, steps);
  const giveUp = new AbortController();
  try {
    await model.listen();
    sandbox.write(files);
    const timeout = sleep(PATIENCE_MS, undefined, giveUp).then(() => Promise.reject(new Error("It took too long")));
    const { skills } = (await Promise.race([host.converse(sandbox, model, options), timeout])) ?? {};
    if (!model.isFinished) throw new Error("It ended early");
    return { steps: model.steps, requests: model.requests, skills };
  } catch (error) {
    const call = JSON.stringify(model.current?.input);
    throw new Error(`${host.id} failed: ${error.message}. The last call was ${call}.\n${sandbox.log.slice(-2000)}`);
  } finally {
    giveUp.abort();
    sandbox.close();
    model.close();
  }
}

/** Waits until `read` gives something, and returns it. */
export async function until(read) {
  for (;;) {
    const value = await read();
    if (value) return value;
    await sleep(POLL_MS);
  }
}

/** Speaks JSON lines with a process. */
export function jsonLines(child) {
  return {
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    async *messages() {
      for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line);
    },
  };
}
