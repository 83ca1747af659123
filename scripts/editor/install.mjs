import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { canAptInstallChromium, runsCodeServer } from "../machine.mjs";
import { installSomehow, run, which } from "../shell.mjs";

/** VS Code 1.114, where SKILL.md has the language id `skill`. */
export const CURRENT = "4.114.0";
/** VS Code 1.99, where it is plain `markdown`. */
export const OLDEST = "4.99.4";

export const CACHE =
  process.env.SKILL_INTAKE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "skill-intake");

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
  if (!runsCodeServer(process.platform))
    throw new Error("code-server runs only on Linux and macOS. On Windows, run this in WSL.");
  const onPath = which("code-server");
  const installed = onPath && launcherIn(join(dirname(realpathSync(onPath)), ".."));
  if (installed && JSON.parse(readFileSync(join(installed.root, "package.json"), "utf8")).version === version)
    return installed;

  const prefix = join(CACHE, `code-server-${version}`);
  const marker = join(prefix, ".installed");
  const afresh = (install) => async () => {
    rmSync(prefix, { recursive: true, force: true });
    await install(version, prefix);
    if (!launcherIn(prefix)) throw new Error(`there is no code-server in ${prefix}`);
    writeFileSync(marker, "");
  };
  if (!existsSync(marker)) {
    await installSomehow(`code-server ${version} into ${prefix}`, {
      "from conda-forge": afresh(installWithConda),
      "from its makers' releases": afresh(download),
    });
  }
  return launcherIn(prefix);
}

function installWithConda(version, prefix) {
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) throw new Error("none of micromamba, mamba and conda is on the PATH");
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
}

async function download(version, prefix) {
  const system = process.platform === "darwin" ? "macos" : "linux";
  const name = `code-server-${version}-${system}-${process.arch === "x64" ? "amd64" : process.arch}.tar.gz`;
  const response = await fetch(`https://github.com/coder/code-server/releases/download/v${version}/${name}`);
  if (!response.ok) throw new Error(`the download of ${name} gave status ${response.status}`);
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
  if (!find()) {
    const osRelease = existsSync("/etc/os-release") ? readFileSync("/etc/os-release", "utf8") : "";
    await installSomehow("Chromium", {
      ...(canAptInstallChromium({ osRelease, uid: process.getuid?.() }) && { "with apt-get": installWithApt }),
      "with Playwright": () => run("npx", ["playwright-core", "install", "chromium"]),
    });
  }
  return find();
}

function installWithApt() {
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "-y", "chromium"], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    stdio: ["ignore", "ignore", "inherit"],
  });
}
