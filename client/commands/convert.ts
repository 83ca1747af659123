import * as vscode from "vscode";
import type { ConversionScope } from "../../server/protocol/requests";
import { asNotice, messageOf, plural } from "../../server/protocol/wording";
import type { Target } from "../editor";
import { applyRewrite } from "../rewrite";
import type { Server } from "../server";

/**
 * Converts the call at the cursor, or the whole skill, in place. A refactoring that was chosen by its name applies at once,
 * and all else goes through the refactor preview. MCP and plain text have no place in a skill, and open in a new editor.
 */
export async function convert(server: Server, target: Target, given?: string): Promise<void> {
  const place = { uri: target.uri.toString(), position: target.position };
  const document = await vscode.workspace.openTextDocument(target.uri);
  // The position holds only for this version.
  const { version } = document;
  const title = `Convert ${vscode.workspace.asRelativePath(target.uri)}`;
  const choices = (await server.request("skillIntake/conversions", {})).map((each) => ({ ...each, label: each.title }));
  const to =
    given ?? (await vscode.window.showQuickPick(choices, { title, placeHolder: "Write these questions for…" }))?.id;
  if (!to) return;
  if (!choices.find(({ id }) => id === to)?.isHost) return showBeside(server, target, to);

  const scopes = await server.request("skillIntake/conversionScopes", place);
  const scope = given || scopes.length < 2 ? scopes[0] : await pickScope(title, scopes);
  if (scopes.length > 0 && !scope) return;
  if (document.version !== version) throw new Error("The file changed, so it was left as it is.");
  const result = await server.request("skillIntake/convertInPlace", { ...place, to, isWhole: scope?.isWhole ?? true });
  if ("refusal" in result) return void offerBeside(server, target, to, result.refusal);
  const isPreviewed = !given || !result.isRefactoring;
  if (isPreviewed) tellLosses(result.losses, "Before you apply it:");
  const isApplied = await applyRewrite(result, target.uri, isPreviewed);
  if (isApplied && !isPreviewed) tellLosses(result.losses);
}

async function pickScope(title: string, scopes: readonly ConversionScope[]): Promise<ConversionScope | undefined> {
  const choices = scopes.map((scope) => ({
    ...scope,
    label: scope.isWhole ? "The whole skill" : "The call at the cursor",
    description: plural(scope.questions, "question") + (scope.files > 1 ? ` in ${scope.files} files` : ""),
  }));
  return vscode.window.showQuickPick(choices, { title, placeHolder: "Which questions?" });
}

async function offerBeside(server: Server, target: Target, to: string, refusal: string): Promise<void> {
  const answer = await vscode.window.showWarningMessage(
    asNotice(`Not converted in place. ${refusal}`),
    "Show in a New Editor",
  );
  if (!answer) return;
  await showBeside(server, target, to).catch((error: unknown) =>
    vscode.window.showErrorMessage(asNotice(messageOf(error))),
  );
}

async function showBeside(server: Server, { uri, position }: Target, to: string): Promise<void> {
  const result = await server.request("skillIntake/convert", { uri: uri.toString(), position, to });
  if ("refusal" in result) throw new Error(result.refusal);
  if (!(await acceptsLoss(uri, result.lostOptions))) return;
  const converted = await vscode.workspace.openTextDocument({ language: result.language, content: result.text });
  await vscode.window.showTextDocument(converted, vscode.ViewColumn.Beside);
  tellLosses(result.losses);
}

function tellLosses(losses: readonly string[], lead = "Converted."): void {
  if (losses.length > 0) void vscode.window.showWarningMessage(asNotice(`${lead} ${losses.join(" ")}`), "OK");
}

async function acceptsLoss(uri: vscode.Uri, lostOptions: readonly string[]): Promise<boolean> {
  if (lostOptions.length === 0) return true;
  const answer = await vscode.window.showWarningMessage(
    asNotice(`Not every option in ${vscode.workspace.asRelativePath(uri)} fits this host. Convert without them?`),
    { modal: true, detail: asNotice(lostOptions.join("\n")) },
    "Convert Without Them",
  );
  return answer !== undefined;
}
