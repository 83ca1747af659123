// What is measured: our build first, then its peer.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../../scripts/editor/install.mjs";
import { ROOT, run, say } from "../../scripts/shell.mjs";

const PEERS = join(CACHE, "peers");
const PEER_CLI = join(PEERS, "node_modules/skill-check/bin/skill-check.js");

export const CLI = join(ROOT, "dist/cli.js");

export const SERVERS = [
  [CLI, "lsp", "--stdio"],
  [join(PEERS, "node_modules/vscode-langservers-extracted/bin/vscode-json-language-server"), "--stdio"],
];

export const CHECKERS = [
  [CLI, "check", "."],
  [PEER_CLI, "check", ".", "--no-security-scan", "--no-installs"],
];

export function installPeers() {
  if (existsSync(PEER_CLI)) return;
  say(`Installing the peers into ${PEERS}`);
  const flags = ["--prefix", PEERS, "--ignore-scripts", "--no-audit", "--no-fund"];
  run("npm", ["install", ...flags, "vscode-langservers-extracted@4.10.0", "skill-check@1.2.0"]);
}
