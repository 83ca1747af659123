import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { run, say, which } from "../shell.mjs";

/** VS Code 1.114, where SKILL.md has the language id `skill`. */
export const CURRENT = "4.114.0";
/** VS Code 1.99, where it is plain `markdown`. */
export const OLDEST = "4.99.4";

export const CACHE =
  process.env.SKILL_INTAKE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "skill-intake");

/** `desktop` or `code-server`: SKILL_INTAKE_HOST, or else desktop VS Code if it is installed. */
export function chosenHost() {
  const host = process.env.SKILL_INTAKE_HOST ?? (desktopCommand() ? "desktop" : "code-server");
  if (host !== "desktop" && host !== "code-server")
    throw new Error(`SKILL_INTAKE_HOST must be desktop or code-server, not ${host}`);
  return host;
}

/** The `code` command of an installed desktop VS Code that has a screen to open on. */
export function desktopCommand() {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  const command = [which("code"), "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"].find(
    (path) => path && existsSync(path),
  );
  // In a remote window, `code` only talks to an editor on another machine.
  return command && !realpathSync(command).includes("remote-cli") ? command : undefined;
}

/** The program behind that command, which is what @vscode/test-electron runs. Undefined makes it download one. */
export function desktopExecutable() {
  const command = desktopCommand();
  if (!command) return undefined;
  const bin = dirname(realpathSync(command));
  return ["../code", "../Code.exe", "../../../MacOS/Code", "../../../MacOS/Electron"]
    .map((path) => join(bin, path))
    .find(existsSync);
}

/** The `node` and script that start the code-server under `prefix`. Its own wrapper splits arguments at spaces. */
function launcherIn(prefix) {
  const layouts = [
    ["bin/node", "share/code-server"],
    ["lib/node", "."],
  ];
  return layouts
    .map(([node, root]) => ({
      node: join(prefix, node),
      entry: join(prefix, root, "out/node/entry.js"),
      root: join(prefix, root),
    }))
    .find(({ node, entry }) => existsSync(node) && existsSync(entry));
}

/** Uses what is installed, then a conda-forge package, and downloads a release only as the last resort. */
export async function installCodeServer(version = CURRENT) {
  const onPath = which("code-server");
  const installed = onPath && launcherIn(join(dirname(realpathSync(onPath)), ".."));
  if (installed && JSON.parse(readFileSync(join(installed.root, "package.json"), "utf8")).version === version)
    return installed;

  const prefix = join(CACHE, `code-server-${version}`);
  const marker = join(prefix, ".installed");
  if (!existsSync(marker)) {
    rmSync(prefix, { recursive: true, force: true });
    const conda = which("micromamba", "mamba", "conda");
    say(
      `Installing code-server ${version} into ${prefix}, ${conda ? "from conda-forge" : "from its makers' releases"}`,
    );
    if (conda)
      run(conda, [
        "create",
        "-q",
        "-y",
        "-p",
        prefix,
        "--override-channels",
        "-c",
        "conda-forge",
        `code-server=${version}`,
      ]);
    else await download(version, prefix);
    writeFileSync(marker, "");
  }
  return launcherIn(prefix);
}

async function download(version, prefix) {
  const system = { linux: "linux", darwin: "macos" }[process.platform];
  if (!system) throw new Error("code-server does not run on this system. Install VS Code, or use WSL.");
  const name = `code-server-${version}-${system}-${process.arch === "x64" ? "amd64" : process.arch}.tar.gz`;
  const response = await fetch(`https://github.com/coder/code-server/releases/download/v${version}/${name}`).catch(
    () => undefined,
  );
  if (!response?.ok) throw new Error(`Could not download ${name}. Install micromamba or conda, and run this again.`);
  mkdirSync(prefix, { recursive: true });
  run("tar", ["-xz", "--strip-components=1", "-C", prefix], {
    input: Buffer.from(await response.arrayBuffer()),
    stdio: ["pipe", "inherit", "inherit"],
  });
}

/** Likewise for a browser: installed, then the system's package, then Playwright's download. */
export async function installChromium() {
  const { chromium } = await import("playwright-core");
  const find = () =>
    [
      process.env.SKILL_INTAKE_CHROMIUM,
      which("chromium", "google-chrome"),
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      chromium.executablePath(),
    ].find((path) => path && existsSync(path));
  // Ubuntu's package of this name is only a pointer to a snap.
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (!find() && isDebian && process.getuid() === 0) {
    say("Installing Chromium with apt-get");
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "-y", "chromium"], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
      stdio: ["ignore", "ignore", "inherit"],
    });
  }
  if (!find()) {
    say("Downloading Chromium with Playwright");
    run("npx", ["playwright-core", "install", "chromium"]);
  }
  return find();
}
