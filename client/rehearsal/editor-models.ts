import * as vscode from "vscode";
import { openChat, type ToolCallingApi } from "./editor-chat";
import type { Model } from "./model";
import { hasToolCalling } from "./version";

/** Not every version says what a model can do. */
type Chat = vscode.LanguageModelChat & { capabilities?: { supportsToolCalling?: boolean } };

const api = vscode as unknown as ToolCallingApi;

const SEARCH_SECONDS = 30;

let search: Promise<vscode.LanguageModelChat[]> | undefined;

export function canCallTools(): boolean {
  // An editor built on VS Code may have the version and lack the API.
  return hasToolCalling(vscode.version) && !!vscode.lm && !!api.LanguageModelToolCallPart;
}

/** VS Code 1.114 never answers if a provider runs in another extension host, and must then not be asked again and again. */
function selectChats(): Promise<vscode.LanguageModelChat[]> {
  const pending = search ?? Promise.resolve(vscode.lm.selectChatModels()).finally(() => (search = undefined));
  search = pending;
  return new Promise((resolve, reject) => {
    const message = `VS Code has not listed its language models within ${SEARCH_SECONDS} s.`;
    const timer = setTimeout(() => reject(new Error(message)), SEARCH_SECONDS * 1000);
    pending.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export async function findModels(): Promise<Model[]> {
  const chats: Chat[] = await selectChats();
  const lacksTools = ({ capabilities }: Chat): boolean => capabilities?.supportsToolCalling === false;
  return chats
    .toSorted((a, b) => Number(lacksTools(a)) - Number(lacksTools(b)))
    .map((chat) => ({
      id: `${chat.vendor}/${chat.id}`,
      name: `${chat.name} (${chat.vendor}${lacksTools(chat) ? ", cannot call tools" : ""})`,
      open: (tools) => openChat(api, chat, tools),
    }));
}
