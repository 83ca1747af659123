import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { asNotice, messageOf } from "../../server/protocol/wording";
import { type FromPage, fromPageSchema, type ToPage } from "../messages";

export function createPanel(
  viewType: string,
  title: string,
  preserveFocus: boolean,
  viewColumn = vscode.ViewColumn.Beside,
): vscode.WebviewPanel {
  return vscode.window.createWebviewPanel(
    viewType,
    title,
    { viewColumn, preserveFocus },
    { retainContextWhenHidden: true, enableFindWidget: true },
  );
}

/** Loads the page into a panel, and returns the way to send it messages. The HTML holds nothing of the author's. */
export function hostPage(
  panel: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  onMessage: (message: FromPage) => unknown,
): (message: ToPage) => void {
  const { webview } = panel;
  const root = vscode.Uri.joinPath(extensionUri, "dist");
  const asset = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(root, name));
  const nonce = randomBytes(16).toString("base64");
  let isOpen = true;

  const listener = webview.onDidReceiveMessage(async (received: unknown) => {
    const { data: message } = fromPageSchema.safeParse(received);
    try {
      if (message?.type === "copy") await vscode.env.clipboard.writeText(message.text);
      else if (message) await onMessage(message);
    } catch (error) {
      void vscode.window.showErrorMessage(asNotice(messageOf(error)));
    }
  });
  panel.onDidDispose(() => {
    isOpen = false;
    listener.dispose();
  });

  panel.iconPath = vscode.Uri.joinPath(extensionUri, "media/icon.png");
  webview.options = { enableScripts: true, localResourceRoots: [root] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Skill Intake</title>
<link rel="stylesheet" href="${asset("page.css")}">
</head>
<body><main></main><script nonce="${nonce}" src="${asset("page.js")}"></script></body>
</html>`;
  return (message) => void (isOpen && webview.postMessage(message));
}
