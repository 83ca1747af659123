// A skill's scenarios, as items under its row in the Testing view.
import * as vscode from "vscode";
import { SKILL_FILE } from "../../server/protocol/requests";
import { SCENARIO_FILE, type Scenarios } from "../../server/protocol/scenario";
import { toRange } from "../editor";

/** It marks what the profile that spends quota can run. */
export const SCENARIO_TAG = new vscode.TestTag("scenario");
const SCENARIO = "scenario ";
/** The item for a file that cannot be read. No scenario has an empty name. */
const BROKEN_FILE = SCENARIO;

export function idOf(name: string): string {
  return SCENARIO + name;
}

export function scenariosUnder(row: vscode.TestItem): vscode.TestItem[] {
  return [...row.children].flatMap(([id, item]) => (id.startsWith(SCENARIO) ? item : []));
}

export function showScenarios(
  controller: vscode.TestController,
  row: vscode.TestItem,
  found: Scenarios | undefined,
): void {
  const { scenarios = [], errors = [], uri: file = "" } = found ?? {};
  const wanted = [
    ...scenarios.map(({ scenario: { name }, range }) => ({ id: idOf(name), label: name, range, error: undefined })),
    ...errors.slice(0, 1).map(({ message, range }) => ({
      id: BROKEN_FILE,
      label: SCENARIO_FILE,
      range,
      error: `Line ${range.start.line + 1}: ${message}`,
    })),
  ];
  for (const { id } of scenariosUnder(row)) if (!wanted.some((each) => each.id === id)) row.children.delete(id);
  for (const [index, { id, label, range, error }] of wanted.entries()) {
    // The scenario that a widget skill has by default stands in no file.
    const item = row.children.get(id) ?? controller.createTestItem(id, label, range && vscode.Uri.parse(file));
    const sortText = `scenario ${String(index).padStart(5, "0")}`;
    Object.assign(item, {
      description: error ? undefined : "scenario",
      range: range && toRange(range),
      error,
      sortText,
    });
    item.tags = [SCENARIO_TAG];
    row.children.add(item);
  }
  row.tags = [...row.tags.filter(({ id }) => id !== SCENARIO_TAG.id), ...(wanted.length > 0 ? [SCENARIO_TAG] : [])];
}

/** Tells of each skill whose scenario file has come, changed or gone. */
export function watchScenarioFiles(onChange: (skill: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(`**/${SCENARIO_FILE}`);
  const tell = (file: vscode.Uri): void => onChange(vscode.Uri.joinPath(file, "../..", SKILL_FILE));
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(tell),
    watcher.onDidChange(tell),
    watcher.onDidDelete(tell),
  );
}
