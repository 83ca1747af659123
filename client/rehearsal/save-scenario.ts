import * as vscode from "vscode";
import type { Entry, RehearsalPlan } from "../../server/protocol/rehearsal";
import { SCENARIO_FILE } from "../../server/protocol/scenario";
import { applyEdits, exists, reveal } from "../editor";
import type { Server } from "../server";

/** Asks for a name, adds the run to the skill's scenario file, and shows it there. */
export async function saveScenario(server: Server, plan: RehearsalPlan, entries: Entry[]): Promise<void> {
  if (!plan.scenarioFile)
    throw new Error(`A scenario is saved in ${SCENARIO_FILE}, so the skill needs a folder of its own.`);
  const uri = vscode.Uri.parse(plan.scenarioFile);
  const open = async (): Promise<vscode.TextDocument | undefined> =>
    (await exists(uri)) ? vscode.workspace.openTextDocument(uri) : undefined;
  const add = (name: string, text = "") =>
    server.request("skillIntake/saveScenario", { plan, name: name.trim(), entries, text });

  const name = await vscode.window.showInputBox({
    title: "Save as Scenario",
    prompt: `Say what this run shows. It is added to ${SCENARIO_FILE}.`,
    placeHolder: "deletes only after a yes",
    async validateInput(typed): Promise<string | undefined> {
      const result = typed.trim() ? await add(typed, (await open())?.getText()) : { refusal: "It needs a name." };
      return "refusal" in result ? result.refusal : undefined;
    },
  });
  if (!name) return;
  if (!(await exists(uri))) await vscode.workspace.fs.writeFile(uri, new Uint8Array());
  const document = await vscode.workspace.openTextDocument(uri);
  const { version, isDirty } = document;
  const result = await add(name, document.getText());
  if ("refusal" in result) throw new Error(result.refusal);
  await applyEdits(document, version, [result.edit]);
  // The author's own unsaved changes are theirs to save.
  if (!isDirty) await document.save();
  await reveal(uri, result.edit.range);
}
