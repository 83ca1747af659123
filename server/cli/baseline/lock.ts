import { existsSync, mkdirSync, realpathSync, rmdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const WAIT_MS = 5000;
const POLL_MS = 20;

/** Runs `work` while no other run of skill-intake does so for this file. Only one process can make a folder. */
export async function whileLocked(path: string, work: () => void): Promise<void> {
  const lock = `${existsSync(path) ? realpathSync(path) : path}.lock`;
  for (let waited = 0; !tryLock(lock); waited += POLL_MS) {
    if (waited >= WAIT_MS) throw new Error(`another run is writing it. If none is, delete ${lock}`);
    await sleep(POLL_MS);
  }
  try {
    work();
  } finally {
    rmdirSync(lock);
  }
}

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
