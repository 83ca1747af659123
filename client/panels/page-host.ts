// The extension's side of the webviews. A page is a separate process, so all that passes between them is a message.

import * as vscode from "vscode";
import type * as z from "zod/mini";
import type { Range } from "../../server/protocol/geometry";
import { asNotice, messageOf } from "../../server/protocol/wording";
import { fromAnyPageSchema, type PageName } from "../messages";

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

/** A panel's side of the talk with its page. */
export interface PageListener<Received> {
  page: PageName;
  schema: z.ZodMiniType<Received>;
  /** The page has loaded, or loaded again, and shows nothing yet. */
  ready(): unknown;
  /** `uri` is given for another file than the panel's own. */
  reveal(range: Range, uri: vscode.Uri | undefined): unknown;
  receive(message: Received): unknown;
}

/** Loads a page into a panel, and returns the way to send it messages. The HTML holds nothing of the author's. */
export function hostPage<Received>(
  panel: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  listener: PageListener<Received>,
): (message: unknown) => void {
  const { webview } = panel;
  const root = vscode.Uri.joinPath(extensionUri, "dist");
  const asset = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(root, name));
  const nonce = crypto.randomUUID();
  let isOpen = true;

  const subscription = webview.onDidReceiveMessage(async (received: unknown) => {
    try {
      await dispatch(received, listener);
    } catch (error) {
      void vscode.window.showErrorMessage(asNotice(messageOf(error)));
    }
  });
  panel.onDidDispose(() => {
    isOpen = false;
    subscription.dispose();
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
<body data-page="${listener.page}"><main></main><script nonce="${nonce}" src="${asset("page.js")}"></script></body>
</html>`;
  return (message) => void (isOpen && webview.postMessage(message));
}

function dispatch<Received>(received: unknown, listener: PageListener<Received>): unknown {
  const { data: common } = fromAnyPageSchema.safeParse(received);
  if (common?.type === "ready") return listener.ready();
  if (common?.type === "copy") return vscode.env.clipboard.writeText(common.text);
  if (common) return listener.reveal(common.range, common.uri ? vscode.Uri.parse(common.uri) : undefined);
  const { data: message } = listener.schema.safeParse(received);
  return message && listener.receive(message);
}
