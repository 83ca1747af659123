import * as vscode from "vscode";
import { activationEvents } from "../../package.json";
import { CONFIG_FILE, SKILL_FILE } from "../../server/protocol/requests";
import { exists, isMarkdown, isSkillFile } from "../editor";
import type { Server } from "../server";
import { TestExplorer } from "./test-explorer";

/** The files that show a workspace to have skills, commands or agents. */
const SIGNS = activationEvents.flatMap((event) => /^workspaceContains:(.*)/.exec(event)?.[1] ?? []);
const COMMAND_OR_AGENT = /\/(?:commands|agents)\/|\.(?:prompt|agent)\.md$/i;

/** Starts the server and the Testing view when they have work. Someone who merely opens a README gets neither. */
export function startOnNeed(server: Server): vscode.Disposable {
  let explorer: TestExplorer | undefined;
  function listTests(): void {
    explorer ??= new TestExplorer(server);
  }

  async function consider({ uri }: vscode.TextDocument): Promise<void> {
    if ((explorer && server.hasStarted) || !isMarkdown(uri) || !(await mayBeOurs(uri))) return;
    const test = await server.request("skillIntake/testTarget", { uri: uri.toString() }).catch(() => null);
    if (test || isSkillFile(uri)) listTests();
  }

  for (const sign of SIGNS)
    void vscode.workspace.findFiles(sign, "**/node_modules/**", 1).then(([found]) => found && listTests());
  for (const document of vscode.workspace.textDocuments) void consider(document);
  return vscode.Disposable.from(vscode.workspace.onDidOpenTextDocument(consider), {
    dispose: () => explorer?.dispose(),
  });
}

/** Errs towards yes. Which files are read is for the server to say. */
async function mayBeOurs(uri: vscode.Uri): Promise<boolean> {
  if (isSkillFile(uri) || COMMAND_OR_AGENT.test(uri.path)) return true;
  if (uri.scheme === "untitled") return false;
  const signs: vscode.Uri[] = [];
  for (let path = uri.path; path.includes("/"); ) {
    path = path.slice(0, path.lastIndexOf("/"));
    signs.push(...[SKILL_FILE, CONFIG_FILE, ".claude-plugin"].map((name) => uri.with({ path: `${path}/${name}` })));
  }
  return (await Promise.all(signs.map(exists))).includes(true);
}
