import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/**
 * Runs a bundle, and keeps its compiled code for the next run, as Node can by itself from 22 on. V8 compiles a function
 * at its first call, so the code is saved at the end of the run, and each `command` has a file of its own.
 */
export function runWithCompileCache(bundle: string, command: string): void {
  const source = readFileSync(bundle);
  // V8 refuses another version's code, but of the source it compares only the length.
  const stamp = createHash("sha1").update(source).digest();
  const file = attempt(() => join(cacheFolder(), `${command}-${process.version}-${process.arch}`));
  const saved = file ? attempt(() => readFileSync(file)) : undefined;
  const cachedData = saved?.subarray(0, stamp.length).equals(stamp) ? saved.subarray(stamp.length) : undefined;
  const script = new Script(Module.wrap(source.toString()), { filename: bundle, cachedData });
  if (file && (!cachedData || script.cachedDataRejected))
    process.once("exit", () => attempt(() => save(file, Buffer.concat([stamp, script.createCachedData()]))));
  const module = { exports: {} };
  script.runInThisContext()(module.exports, createRequire(bundle), module, bundle, dirname(bundle));
}

/** It holds code that will be run, so it is the user's own, and not the shared temporary folder. */
function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "skill-intake", "compiled");
}

/** Another run may be reading the file, so it is replaced in one step. */
function save(file: string, bytes: Buffer): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, bytes);
  renameSync(draft, file);
}

/** A cache that cannot be read or written costs only time. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
