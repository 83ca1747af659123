import { expect, test } from "vitest";
import {
  canAptInstallChromium,
  chooseHost,
  downloadedPrograms,
  nodeProblem,
  opensLocalWindow,
  programsBehind,
  shellWord,
} from "../../scripts/machine.mjs";
import { installSomehow } from "../../scripts/shell.mjs";
import { verdictOn } from "../../scripts/verdict.mjs";

test.each(["20.19.0", "20.20.2", "22.12.0", "24.0.0"])("Node %s will do", (version) => {
  expect(nodeProblem(version)).toBeUndefined();
});

test.each(["18.20.4", "20.9.0", "20.18.3", "21.7.3", "22.11.0"])("Node %s is refused by name", (version) => {
  expect(nodeProblem(version)).toContain(`This is Node ${version}. Install Node 20.19`);
});

test.each([
  ["win32", false, {}, "desktop"],
  ["linux", false, {}, "code-server"],
  ["darwin", false, {}, "code-server"],
  ["darwin", true, {}, "desktop"],
  ["linux", true, { SKILL_INTAKE_HOST: "code-server" }, "code-server"],
])("on %s, with a desktop %s and %j, the host is %s", (platform, hasDesktop, env, host) => {
  expect(chooseHost({ platform, env, hasDesktop })).toBe(host);
});

test("an unknown host is refused", () => {
  expect(() => chooseHost({ platform: "linux", env: { SKILL_INTAKE_HOST: "vim" } })).toThrow("not vim");
});

const SCREEN = { DISPLAY: ":0" };
const MAC_APP = "/Applications/Visual Studio Code.app/Contents";

test.each([
  ["Linux", "linux", SCREEN, "/usr/share/code/bin/code", true],
  ["Linux with no screen", "linux", {}, "/usr/share/code/bin/code", false],
  ["WSL, from Windows", "linux", SCREEN, "/mnt/c/VS Code/bin/code", false],
  ["a remote window", "linux", SCREEN, "/home/a/.vscode-server/bin/1/bin/remote-cli/code", false],
  ["macOS", "darwin", {}, `${MAC_APP}/Resources/app/bin/code`, true],
  ["Windows", "win32", {}, "C:\\VS Code\\bin\\code.cmd", true],
])("whether `code` opens a local window: %s", (_, platform, env, command, expected) => {
  const exists = (path) => path === "/mnt/c/VS Code/Code.exe";
  expect(opensLocalWindow(command, { platform, env, exists })).toBe(expected);
});

test("each system looks only for its own program", () => {
  const onMac = [`${MAC_APP}/MacOS/Code`, `${MAC_APP}/MacOS/Electron`];
  expect(programsBehind("C:\\VS Code\\bin\\code.cmd", "win32")).toEqual(["C:\\VS Code\\Code.exe"]);
  expect(programsBehind("/usr/share/code/bin/code", "linux")).toEqual(["/usr/share/code/code"]);
  expect(programsBehind(`${MAC_APP}/Resources/app/bin/code`, "darwin")).toEqual(onMac);
  expect(downloadedPrograms(`${MAC_APP}/MacOS/Electron`, "darwin")).toEqual(onMac);
  expect(downloadedPrograms("/cache/code", "linux")).toEqual(["/cache/code"]);
});

test.each([
  ["C:\\Users\\A B", "win32", '"C:\\Users\\A B"'],
  ["C:\\R&D", "win32", '"C:\\R&D"'],
  ["--silent", "win32", "--silent"],
  ["/home/a b", "linux", "/home/a b"],
])("%s is quoted as %s needs", (word, platform, expected) => {
  expect(shellWord(word, platform)).toBe(expected);
});

test.each([
  ["ID=debian", 0, true],
  ["ID=debian", 1000, false],
  ["ID=ubuntu\nID_LIKE=debian", 0, false],
  ["", undefined, false],
])("whether apt-get can install Chromium on %j as user %s", (osRelease, uid, expected) => {
  expect(canAptInstallChromium({ osRelease, uid })).toBe(expected);
});

const failing = (message) => () => Promise.reject(new Error(message));
const quietly = () => {};

test("a failed install falls back to the next source, and no further", async () => {
  const tried = [];
  const ways = { first: failing("offline"), second: () => tried.push("second"), third: () => tried.push("third") };
  await installSomehow("it", ways, quietly);
  expect(tried).toEqual(["second"]);
});

test("when every source fails, each gives its reason", async () => {
  await expect(installSomehow("it", { first: failing("offline"), second: failing("404") }, quietly)).rejects.toThrow(
    "Could not install it\n  first: offline\n  second: 404",
  );
});

test.each([
  [{}, false],
  [{ CI: "false" }, false],
  [{ CI: "true" }, true],
  [{ CI: "1" }, true],
])("tests that could not run are named, and with %j failing is %s", (env, isFailure) => {
  expect(verdictOn([{ tests: "the UI tests", reason: "No browser." }], env)).toEqual({
    isFailure,
    banner: expect.stringContaining("NOT RUN: the UI tests.\nNo browser."),
  });
});

test("a whole run says nothing more", () => {
  expect(verdictOn([], { CI: "true" })).toEqual({ isFailure: false, banner: "" });
});
