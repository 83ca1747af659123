import { expect, onTestFinished } from "vitest";
import { openChat } from "../../client/rehearsal/editor-chat";
import { Session } from "../../client/rehearsal/session";
import { answerers, Service } from "../../server/core/service";
import { nodeFiles, toUri } from "../../server/platform/node-files";
import { example, project } from "./files";
import { SCRIPTS } from "./models/scripts";

export const SKILL = "release-notes/SKILL.md";

class Text {
  constructor(value) {
    this.value = value;
  }
}

class Call {
  constructor(callId, name, input) {
    Object.assign(this, { callId, name, input });
  }
}

/** As much of VS Code's API as a chat needs. Its messages have the shape that the scripts read. */
const API = {
  CancellationTokenSource: class {
    token = { isCancellationRequested: false };
    cancel = () => Object.assign(this.token, { isCancellationRequested: true });
    dispose() {}
  },
  LanguageModelTextPart: Text,
  LanguageModelToolCallPart: Call,
  LanguageModelToolResultPart: class {
    constructor(id, [{ value }]) {
      Object.assign(this, { id, text: value });
    }
  },
  LanguageModelChatMessage: {
    User: (content) =>
      typeof content === "string" ? { role: "user", text: content } : { role: "tools", results: content },
    Assistant: (parts) => ({ role: "model", parts: parts.map((part) => (part instanceof Text ? part.value : part)) }),
  },
};

async function* asParts(stream) {
  for await (const part of stream)
    yield typeof part === "string" ? new Text(part) : part.id ? new Call(part.id, part.name, part.input) : part;
}

/** A session on real files, with the real core and the scripted models behind it, but no editor. */
export function rehearsal({
  files = {},
  skill = SKILL,
  scripts = SCRIPTS,
  onChange = () => {},
  maxInputTokens = 100_000,
} = {}) {
  const disk = project({ [SKILL]: example("release-notes"), ...files });
  const service = new Service({ files: nodeFiles, settingsFor: () => ({}) });
  const uriOf = (path) => toUri(disk.path(path));
  const folders = () => [toUri(disk.root)];
  // Through JSON, as between processes, so that the two sides share no object.
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const request = async (method, params) => copy(await answerers(service)[method](copy(params)));
  const requests = [];
  const models = Object.entries(scripts).map(([name, script]) => {
    const model = {
      name,
      maxInputTokens,
      countTokens: async (text) => Math.ceil(text.length / 4),
      async sendRequest(messages, { tools }, token) {
        requests.push({ messages: copy(messages), tools, token });
        return { stream: asParts(script(messages, tools)) };
      },
    };
    return { id: name, name, open: (tools) => openChat(API, model, tools) };
  });
  const session = new Session(uriOf(skill), { request, folders, findModels: async () => [...models], onChange });
  onTestFinished(() => session.stop());
  return {
    disk,
    service,
    session,
    models,
    request,
    uriOf,
    requests,
    plan: (target) => request("skillIntake/planRehearsal", { uri: uriOf(skill), target, folders: folders() }),
    /** Changes a file in the editor, and does not save it. */
    type(path, text, edits = []) {
      service.setOpen(uriOf(path), { text, version: 2, languageId: "markdown" });
      session.noteEdit(uriOf(path), edits);
    },
    async start(model, target) {
      await session.receive({ type: "choose", choice: { model, target } });
      await session.receive({ type: "start", opening: "Write the notes for 2.0.", repeatsAnswers: false });
    },
    /** Waits until it is someone's turn, and returns the run. */
    async turnOf(whose) {
      // A move takes effect once the core has answered.
      await new Promise((resolve) => setTimeout(resolve));
      await expect.poll(() => session.view.run.turn.of, { interval: 5, timeout: 20_000 }).toBe(whose);
      return session.view.run;
    },
  };
}
