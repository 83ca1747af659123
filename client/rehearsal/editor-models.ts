import * as vscode from "vscode";
import type { Tool } from "../../server/protocol/rehearsal";
import type { Message, NamedModel, Part } from "./model";
import { hasToolCalling } from "./version";

interface TextPart {
  value: string;
}

interface ToolCallPart {
  callId: string;
  name: string;
  input: unknown;
}

/** The part of VS Code 1.95's API that a rehearsal uses. Our types are those of 1.91, the oldest that we run on. */
interface ToolCallingApi {
  LanguageModelTextPart: new (value: string) => TextPart;
  LanguageModelToolCallPart: new (callId: string, name: string, input: unknown) => ToolCallPart;
  LanguageModelToolResultPart: new (callId: string, content: TextPart[]) => object;
  LanguageModelChatMessage: Record<
    "User" | "Assistant",
    (content: string | object[]) => vscode.LanguageModelChatMessage
  >;
}

/** Not every version says what a model can do. */
type Chat = vscode.LanguageModelChat & { capabilities?: { supportsToolCalling?: boolean } };

type StreamingResponse = vscode.LanguageModelChatResponse & { stream: AsyncIterable<unknown> };

const api = vscode as unknown as ToolCallingApi;

const SEARCH_SECONDS = 30;
const JUSTIFICATION = "To rehearse a skill, its text and your answers are sent to the model.";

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

export async function findModels(): Promise<NamedModel[]> {
  const chats: Chat[] = await selectChats();
  const lacksTools = ({ capabilities }: Chat): boolean => capabilities?.supportsToolCalling === false;
  return chats
    .toSorted((a, b) => Number(lacksTools(a)) - Number(lacksTools(b)))
    .map((chat) => ({
      id: `${chat.vendor}/${chat.id}`,
      name: `${chat.name} (${chat.vendor}${lacksTools(chat) ? ", cannot call tools" : ""})`,
      respond: (messages, tools, signal) => respond(chat, messages, tools, signal),
    }));
}

async function* respond(
  chat: vscode.LanguageModelChat,
  messages: readonly Message[],
  tools: readonly Tool[],
  signal: AbortSignal,
): AsyncIterable<Part> {
  const cancellation = new vscode.CancellationTokenSource();
  signal.addEventListener("abort", () => cancellation.cancel());
  const options = { justification: JUSTIFICATION, tools };
  try {
    const response = await chat.sendRequest(messages.map(toEditorMessage), options, cancellation.token);
    for await (const part of (response as StreamingResponse).stream) {
      if (part instanceof api.LanguageModelTextPart) yield part.value;
      if (part instanceof api.LanguageModelToolCallPart) yield { id: part.callId, name: part.name, input: part.input };
    }
  } finally {
    cancellation.dispose();
  }
}

function toEditorMessage(message: Message): vscode.LanguageModelChatMessage {
  const { LanguageModelChatMessage: chat, LanguageModelTextPart: Text } = api;
  if (message.role === "user") return chat.User(message.text);
  if (message.role === "tools") {
    return chat.User(message.results.map(({ id, text }) => new api.LanguageModelToolResultPart(id, [new Text(text)])));
  }
  return chat.Assistant(
    message.parts.map((part) =>
      typeof part === "string" ? new Text(part) : new api.LanguageModelToolCallPart(part.id, part.name, part.input),
    ),
  );
}
