// What differs from one machine to the next. These choices are pure, so any machine can test them all.
import { posix, win32 } from "node:path";

/** Why this version of Node cannot build and test the project, if it cannot. The floors are Vite's. */
export function nodeProblem(version) {
  const [major, minor] = version.split(".").map(Number);
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return undefined;
  return `This is Node ${version}. Install Node 20.19 or a later 20, or Node 22.12 or later, and run this again.`;
}

export function isCi(env) {
  return !["", "0", "false"].includes(env.CI?.toLowerCase() ?? "");
}

/** A word as a shell on Windows must be given it. Elsewhere, commands run with no shell. */
export function shellWord(word, platform) {
  return platform === "win32" && /[\s&|<>^(),;]/.test(word) ? `"${word}"` : word;
}

export function runsCodeServer(platform) {
  return platform === "linux" || platform === "darwin";
}

/** `desktop` or `code-server`: SKILL_INTAKE_HOST, or else desktop VS Code where it is installed or is the only kind. */
export function chooseHost({ platform, env, hasDesktop }) {
  const host = env.SKILL_INTAKE_HOST ?? (hasDesktop || !runsCodeServer(platform) ? "desktop" : "code-server");
  if (host !== "desktop" && host !== "code-server")
    throw new Error(`SKILL_INTAKE_HOST must be desktop or code-server, not ${host}`);
  return host;
}

/** Whether the `code` command at this real path opens a window of this system, which can load our build. */
export function opensLocalWindow(command, { platform, env, exists }) {
  // In a remote window, `code` only talks to an editor on another machine.
  if (command.includes("remote-cli")) return false;
  if (platform !== "linux") return true;
  const hasScreen = Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  // WSL puts the commands of Windows on the PATH.
  return hasScreen && !exists(posix.join(command, "../../Code.exe"));
}

/** On macOS the program was named Electron until VS Code 1.110, and @vscode/test-electron 2 knows only that name. */
const MAC_PROGRAMS = ["Code", "Electron"];

/** Where the program behind the `code` command at this real path may be. */
export function programsBehind(command, platform) {
  if (platform === "win32") return [win32.join(command, "../../Code.exe")];
  if (platform === "darwin") return MAC_PROGRAMS.map((name) => posix.join(command, "../../../../MacOS", name));
  return [posix.join(command, "../../code")];
}

/** Where the program may be, when @vscode/test-electron says that its download is at `reported`. */
export function downloadedPrograms(reported, platform) {
  return platform === "darwin" ? MAC_PROGRAMS.map((name) => posix.join(reported, "..", name)) : [reported];
}

/** Whether apt-get can install Chromium. Ubuntu's package of that name is only a pointer to a snap. */
export function canAptInstallChromium({ osRelease, uid }) {
  return /^ID=debian$/m.test(osRelease) && uid === 0;
}
