import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../shell.mjs";
import { installCodeServer } from "./install.mjs";

const { name, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
export const VSIX = join(ROOT, `${name}-${version}.vsix`);

const QUIET_SCREEN = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "telemetry.telemetryLevel": "off",
};

export function writeUserFile(home, name, value) {
  mkdirSync(join(home, "data/User"), { recursive: true });
  writeFileSync(join(home, "data/User", name), JSON.stringify(value, null, 2));
}

export function writeSettings(home, settings) {
  writeUserFile(home, "settings.json", { ...QUIET_SCREEN, ...settings });
}

/**
 * Starts code-server on loopback, with everything it writes under `home`.
 * With no `password` anyone on this machine gets a terminal, which is for tests only.
 */
export async function startCodeServer({ home, release, settings = {}, password, installsVsix = true, flags = [] }) {
  const { node, entry } = await installCodeServer(release);
  const folders = [
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
    "--config",
    join(home, "config.yaml"),
  ];
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(?:VSCODE_|CODE_SERVER_|XDG_|HASHED_PASSWORD$|PORT$)/.test(key),
  );
  const env = { ...Object.fromEntries(inherited), HOME: home, EXTENSIONS_GALLERY: "{}", PASSWORD: password };
  writeSettings(home, settings);
  if (installsVsix)
    run(node, [entry, ...folders, "--install-extension", VSIX], { env, stdio: ["ignore", "ignore", "inherit"] });

  const local = ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const child = spawn(node, [entry, ...folders, ...local, "--auth", password ? "password" : "none", ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  const kill = () => {
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  process.once("exit", kill);
  // Once it has ended, its id may go to another process.
  child.once("exit", () => process.off("exit", kill));

  let log = "";
  const address = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log = (log + chunk).slice(-10_000);
      const match = /listening on (http:\/\/[\d.:]+)/.exec(log);
      if (match) resolve(match[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)), reject);
  });

  return {
    pid: child.pid,
    exited,
    /** The address that opens a folder or a workspace file. `payload` maps the workbench's options to paths. */
    url(place, payload = {}) {
      const options = Object.entries(payload).map(([key, path]) => [
        key,
        `vscode-remote://${new URL(address).host}${path}`,
      ]);
      const query = new URLSearchParams({ [place.endsWith(".code-workspace") ? "workspace" : "folder"]: place });
      if (options.length > 0) query.set("payload", JSON.stringify(options));
      return `${address}/?${query}`;
    },
    async stop() {
      kill();
      await exited;
    },
  };
}
