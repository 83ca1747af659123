import { Workbench } from "../../scripts/editor/workbench.mjs";
import { run } from "../../scripts/shell.mjs";

const IN_THE_BROWSER = { "remote.extensionKind": { "skill-intake.skill-intake": ["web"] } };
/** The workbench and its own extensions are busy for a while after it shows. */
const SETTLE_MS = 10_000;

/** Opens an editor whose extension host is the browser's, on the files that `prepare` writes. */
export async function startInBrowser(prepare) {
  run("npm", ["run", "--silent", "package"], { stdio: ["ignore", "ignore", "inherit"] });
  const workbench = await Workbench.start({ settings: IN_THE_BROWSER, prepare });
  await workbench.page.waitForTimeout(SETTLE_MS);
  return workbench;
}

/** The seconds from the command to its closing message. Each run reads every file again. */
export async function timeCheckAll(workbench) {
  await workbench.command("Notifications: Clear All Notifications");
  await workbench.command("Skill Intake: Check All Skills in the Workspace");
  const began = performance.now();
  const hasEnded = () => /Checked \d+ file/.test(document.querySelector(".notifications-toasts")?.textContent);
  await workbench.page.waitForFunction(hasEnded, undefined, { polling: 50, timeout: 600_000 });
  return (performance.now() - began) / 1000;
}
