import { existsSync, realpathSync } from "node:fs";
import { chooseHost, downloadedPrograms, opensLocalWindow, programsBehind } from "../machine.mjs";
import { which } from "../shell.mjs";
import { CACHE } from "./install.mjs";

const { platform, env } = process;

export function chosenHost() {
  return chooseHost({ platform, env, hasDesktop: desktopCommand() !== undefined });
}

/** The `code` command of an installed desktop VS Code that has a screen to open on. */
export function desktopCommand() {
  return [which("code"), "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"].find(
    (path) => path && existsSync(path) && opensLocalWindow(realpathSync(path), { platform, env, exists: existsSync }),
  );
}

/** The program for @vscode/test-electron to run: the one behind that command, or else a download. */
export async function installDesktop() {
  const command = desktopCommand();
  const installed = command && programsBehind(realpathSync(command), platform).find(existsSync);
  if (installed) return installed;
  const { downloadAndUnzipVSCode } = await import("@vscode/test-electron");
  return downloadedPrograms(await downloadAndUnzipVSCode({ cachePath: CACHE }), platform).find(existsSync);
}
