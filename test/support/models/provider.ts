// An extension that offers the scripted models to VS Code, and logs each request that they get.
import { appendFileSync } from "node:fs";
import * as vscode from "vscode";
import { breakTheStream, SCRIPTS } from "./scripts";

const { LanguageModelTextPart: Text, LanguageModelToolCallPart: Call, LanguageModelToolResultPart: Result } = vscode;

const Thought = vscode.LanguageModelThinkingPart;

function toPart(part) {
  if (typeof part === "string") return new Text(part);
  return part.id ? new Call(part.id, part.name, part.input) : new Thought("", undefined, part);
}

function fromPart(part) {
  if (part instanceof Text) return part.value;
  return part instanceof Call ? { id: part.callId } : part.metadata;
}

function toMessage({ role, content }) {
  if (role === vscode.LanguageModelChatMessageRole.Assistant) {
    return { role: "model", parts: content.map(fromPart) };
  }
  if (!(content[0] instanceof Result)) return { role: "user", text: content[0].value };
  return { role: "tools", results: content.map((part) => ({ id: part.callId, text: part.content[0].value })) };
}

export function activate(context) {
  const log = (record) => appendFileSync(context.asAbsolutePath("requests.jsonl"), `${JSON.stringify(record)}\n`);
  const changes = new vscode.EventEmitter();
  let isOffering = true;
  const provider = {
    onDidChangeLanguageModelChatInformation: changes.event,
    provideLanguageModelChatInformation: () =>
      Object.keys(isOffering ? SCRIPTS : {}).map((name) => ({
        id: name,
        name,
        family: "scripted",
        version: "1",
        maxInputTokens: name === "Takes little" ? 100 : 100_000,
        maxOutputTokens: 10_000,
        capabilities: { toolCalling: true },
        requiresAuthorization: name === "Needs consent" ? { label: "Scripted models" } : undefined,
      })),
    async provideLanguageModelChatResponse({ id }, received, { tools }, progress) {
      const messages = received.map(toMessage);
      log({ model: id, messages, tools });
      try {
        for await (const part of SCRIPTS[id](messages, tools)) {
          progress.report(toPart(part));
        }
      } catch (error) {
        throw error.code ? vscode.LanguageModelError[error.code](error.message) : error;
      }
    },
    provideTokenCount: async (_, text) => Math.ceil(text.length / 4),
  };
  context.subscriptions.push(
    vscode.lm.registerLanguageModelChatProvider("scripted", provider),
    vscode.commands.registerCommand("scripted.break", breakTheStream),
    vscode.commands.registerCommand("scripted.toggle", () => {
      isOffering = !isOffering;
      changes.fire();
    }),
  );
}
