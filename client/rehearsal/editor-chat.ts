// A conversation with one of the editor's models. It takes the API as an argument, so that it also runs without an editor.
import type * as vscode from "vscode";
import { checkSize, Interruption } from "../../server/protocol/interruptions";
import type { Message, ModelResponse, Tool } from "../../server/protocol/rehearsal";
import type { Chat } from "../../server/protocol/scenario-runs";
import { interruptionOf } from "./model";

interface TextPart {
  value: string;
}

interface ToolCallPart {
  callId: string;
  name: string;
  input: unknown;
}

/** The part of VS Code 1.95's API that a rehearsal uses. Our types are those of 1.91, the oldest that we run on. */
export interface ToolCallingApi {
  CancellationTokenSource: typeof vscode.CancellationTokenSource;
  LanguageModelTextPart: new (value: string) => TextPart;
  LanguageModelToolCallPart: new (callId: string, name: string, input: unknown) => ToolCallPart;
  LanguageModelToolResultPart: new (callId: string, content: TextPart[]) => object;
  LanguageModelChatMessage: Record<
    "User" | "Assistant",
    (content: string | unknown[]) => vscode.LanguageModelChatMessage
  >;
}

type StreamingResponse = vscode.LanguageModelChatResponse & { stream: AsyncIterable<unknown> };

const JUSTIFICATION = "To rehearse a skill, its text and your answers are sent to the model.";

export function openChat(api: ToolCallingApi, model: vscode.LanguageModelChat, tools: readonly Tool[]): Chat {
  let history: vscode.LanguageModelChatMessage[] = [];
  let tokens = 0;
  /** What will be sent, and has not been counted. */
  let uncounted = JSON.stringify(tools);
  return async (news, signal, onText) => {
    const cancellation = new api.CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    signal.addEventListener("abort", cancel);
    try {
      // Past its limit a provider may drop the oldest message without a word, and that one holds the skill.
      const needed =
        tokens + (await model.countTokens([uncounted, ...news.flatMap(textsOf)].join("\n"), cancellation.token));
      if (needed > model.maxInputTokens)
        throw new Interruption(
          "too-large",
          `It has ${needed} tokens, and ${model.name} takes ${model.maxInputTokens}.`,
        );
      signal.throwIfAborted();
      const messages = [...history, ...news.map((message) => toEditorMessage(api, message))];
      const options = { justification: JUSTIFICATION, tools };
      const { stream } = (await model.sendRequest(messages, options, cancellation.token)) as StreamingResponse;
      const { parts, response } = await listen(api, stream, signal, onText);
      // Some providers refuse a history with an empty message in it.
      const isEmpty = !response.text.trim() && response.calls.length === 0;
      history = isEmpty ? messages : [...messages, api.LanguageModelChatMessage.Assistant(parts)];
      [tokens, uncounted] = [needed, response.text + JSON.stringify(response.calls)];
      return response;
    } catch (error) {
      cancel();
      throw interruptionOf(error);
    } finally {
      signal.removeEventListener("abort", cancel);
      cancellation.dispose();
    }
  };
}

/** Keeps every part in its order, also of kinds that we do not know: one may hold a signature that must go back. */
async function listen(
  { LanguageModelTextPart: Text, LanguageModelToolCallPart: Call }: ToolCallingApi,
  stream: AsyncIterable<unknown>,
  signal: AbortSignal,
  onText?: (text: string) => void,
): Promise<{ parts: unknown[]; response: ModelResponse }> {
  const parts: unknown[] = [];
  const response: ModelResponse = { text: "", calls: [] };
  for await (const part of stream) {
    signal.throwIfAborted();
    const last = parts.at(-1);
    // A stream cuts text anywhere, and a provider may refuse a piece that is only a space.
    if (part instanceof Text && last instanceof Text) parts[parts.length - 1] = new Text(last.value + part.value);
    else parts.push(part);
    if (part instanceof Text) response.text += part.value;
    if (part instanceof Call) response.calls.push({ id: part.callId, name: part.name, input: part.input });
    checkSize(response);
    if (part instanceof Text) onText?.(response.text);
  }
  return { parts, response };
}

function textsOf(message: Message): string[] {
  return message.role === "tools" ? message.results.map(({ text }) => text) : [message.text];
}

/** The editor's API has no system role. */
function toEditorMessage(api: ToolCallingApi, message: Message): vscode.LanguageModelChatMessage {
  const { LanguageModelChatMessage: chat, LanguageModelTextPart: Text, LanguageModelToolResultPart: Result } = api;
  return chat.User(
    message.role === "tools" ? message.results.map(({ id, text }) => new Result(id, [new Text(text)])) : message.text,
  );
}
