#!/usr/bin/env node
import Module from "node:module";
import { join } from "node:path";
import { runWithCompileCache } from "./compile-cache";

/** These are run again and again: after each edit, or before each commit. */
const FREQUENT = ["check", "hook"];

// An editor waits for the server to start, so that one command skips loading the rest of the CLI.
const [command = "", transport, ...others] = process.argv.slice(2);
const isServer =
  command === "lsp" && transport === "--stdio" && others.every((flag) => flag.startsWith("--clientProcessId"));

// Before Node 20 the rest does not even load. An early 20 is not tested, but is no reason to refuse.
if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`skill-intake: this is Node ${process.versions.node}. Install Node 20.19 or later.`);
  process.exitCode = 2;
} else {
  const bundle = join(__dirname, isServer ? "server.js" : "commands.js");
  const { enableCompileCache } = Module as { enableCompileCache?(): void };
  enableCompileCache?.();
  const needsOurCache = !enableCompileCache && !process.env.NODE_DISABLE_COMPILE_CACHE && FREQUENT.includes(command);
  if (needsOurCache) runWithCompileCache(bundle, command);
  else require(bundle);
}
