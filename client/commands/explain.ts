import * as vscode from "vscode";
import { Utils } from "vscode-uri";
import { RULE_SCHEME } from "../../server/protocol/requests";
import type { Server } from "../server";

/** Serves each rule's explanation as a document, which is where the link on a finding leads. */
export function serveRulePages(server: Server): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(RULE_SCHEME, {
    provideTextDocumentContent: (uri) =>
      server.request("skillIntake/explain", { rule: Utils.basename(uri).replace(/\.md$/, "") }),
  });
}

export async function explainRule(server: Server, given?: string): Promise<void> {
  const rule = given ?? (await pickRule(server));
  if (rule)
    await vscode.commands.executeCommand(
      "markdown.showPreviewToSide",
      vscode.Uri.from({ scheme: RULE_SCHEME, path: `/${rule}.md` }),
    );
}

async function pickRule(server: Server): Promise<string | undefined> {
  const rules = (await server.request("skillIntake/rules", {})).map(({ id, summary }) => ({
    label: id,
    description: summary,
  }));
  return (await vscode.window.showQuickPick(rules, { placeHolder: "Which rule?", matchOnDescription: true }))?.label;
}
