import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { run, which } from "../../scripts/shell.mjs";

export const PINNED = fileURLToPath(new URL("pinned", import.meta.url));
export const DUMMY_KEY = "dummy-key-for-the-scripted-model";

/** Its own process namespace, so that whatever a host starts ends with the suite. */
const NAMESPACES = ["--user", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"];
/** Hosts read these whatever HOME is. */
const MACHINE_WIDE_SETTINGS = ["/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/opencode"];
/** Hosts look for these in every folder above the project. */
const INHERITED_SETTINGS = [
  ...[".agents", ".claude", ".codex", ".gemini", ".opencode", ".env", ".git", ".mcp.json"],
  ...["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "opencode.json", "opencode.jsonc"],
];
/** Replaced by an empty folder inside the namespace. */
const SCRATCH = "/var/tmp";
/** All that a host finds on its PATH, besides Node. */
const PROGRAMS = ["sh", "bash"];

function refuse(reason) {
  throw new Error(`The hosts cannot be isolated here, so none was run: ${reason}.`);
}

export function requireNamespaces() {
  if (process.platform !== "linux") refuse("the suite needs Linux's network namespaces");
  for (const program of ["unshare", "ip", "mount", "nice"]) if (!which(program)) refuse(`${program} is not installed`);
  const { status, stderr } = spawnSync("unshare", [...NAMESPACES, "ip", "link", "set", "lo", "up"]);
  if (status !== 0) refuse(String(stderr).trim());
}

/** Runs a script in new namespaces, with nothing of this environment but PATH. Returns its exit status. */
export function runIsolated(script, args) {
  const command = ["unshare", ...NAMESPACES, process.execPath, script, ...args];
  return spawnSync("nice", command, { env: { PATH: process.env.PATH }, stdio: "inherit" }).status ?? 1;
}

let isSealed = false;

/** The first step inside the namespaces. No sandbox can be made before it. */
export function seal() {
  if (process.pid !== 1) refuse("this is not the suite's own namespace; use npm run conformance");
  run("ip", ["link", "set", "lo", "up"]);
  const others = Object.keys(networkInterfaces()).filter((name) => name !== "lo");
  if (others.length > 0) refuse(`the network has ${others.join(", ")} besides loopback`);
  for (const folder of [SCRATCH, ...MACHINE_WIDE_SETTINGS.filter(existsSync)])
    run("mount", ["-t", "tmpfs", "none", folder]);
  const above = [dirname(SCRATCH), "/"].flatMap((folder) => INHERITED_SETTINGS.map((name) => join(folder, name)));
  const inherited = above.find(existsSync);
  if (inherited) refuse(`a host would read ${inherited}`);
  isSealed = true;
}

/** A fresh home and project for one run of a host. */
export class Sandbox {
  #processes = [];
  /** What the host wrote to stderr or its terminal, to explain a run that fails. */
  log = "";

  /** `programs` maps further names on the PATH to their files. */
  constructor(programs = {}) {
    if (!isSealed) refuse("the namespace was not checked");
    this.root = mkdtempSync(join(SCRATCH, "run-"));
    const [home, project, bin, temp] = ["home", "project", "bin", "tmp"].map((name) => join(this.root, name));
    for (const folder of [home, project, bin, temp]) mkdirSync(folder);
    for (const [name, file] of Object.entries({ node: process.execPath, ...programs }))
      symlinkSync(file, join(bin, name));
    for (const program of PROGRAMS) symlinkSync(which(program), join(bin, program));
    this.project = project;
    this.env = { HOME: home, PATH: bin, TMPDIR: temp };
  }

  /** Writes files by their path from the root, such as `home/.codex/config.toml`. `{ linkTo }` is a link, and any other object JSON. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.root, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content.linkTo) symlinkSync(content.linkTo, path);
      else
        writeFileSync(
          path,
          typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
        );
    }
  }

  /** Starts a program of the pinned install, named by its path in node_modules. */
  start(program, args, variables) {
    const options = { cwd: this.project, env: { ...this.env, ...variables }, detached: true };
    const child = spawn(pinned(program), args, options);
    child.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.#processes.push(child.pid);
    return child;
  }

  /** The same in a pseudo-terminal, through the library that Gemini CLI ships. */
  startInTerminal(program, args, variables) {
    const options = { cwd: this.project, env: { ...this.env, ...variables }, cols: 160, rows: 80 };
    const terminal = createRequire(import.meta.url)(pinned("@lydell/node-pty")).spawn(pinned(program), args, options);
    terminal.onData((chunk) => {
      this.log += stripVTControlCharacters(chunk);
    });
    this.#processes.push(terminal.pid);
    return terminal;
  }

  /** Runs a program to its end, and returns what it printed. */
  async output(program, args, variables) {
    const child = this.start(program, args, variables);
    child.stdin.end();
    const [chunks] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    return Buffer.concat(chunks).toString();
  }

  /** Ends the process group of each program that was started. */
  close() {
    for (const pid of this.#processes)
      try {
        process.kill(-pid, "SIGKILL");
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
  }
}

export function pinned(path) {
  return join(PINNED, "node_modules", path);
}
