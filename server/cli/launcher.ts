#!/usr/bin/env node
import { join } from "node:path";

// An editor waits for the server to start, so that one command skips loading the rest of the CLI.
const [command, transport, ...others] = process.argv.slice(2);
const isServer =
  command === "lsp" && transport === "--stdio" && others.every((flag) => flag.startsWith("--clientProcessId"));
require(join(__dirname, isServer ? "server.js" : "commands.js"));
