import { stripVTControlCharacters } from "node:util";
import { DUMMY_KEY } from "../isolation.mjs";
import { stringsIn } from "../model.mjs";
import { jsonLines } from "../session.mjs";
import { answerDialogs } from "./gemini-dialog.mjs";

const PROGRAM = "@google/gemini-cli/bundle/gemini.js";

const dialect = {
  endpoint: /:streamGenerateContent/,
  read: ({ tools = [], contents }) => ({
    tools: tools
      .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
      .map(({ name, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema })),
    results: contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse: part }) =>
        part ? { id: part.id, text: stringsIn(part.response).join("\n") } : [],
      ),
  }),
  write(step) {
    const part = step ? { functionCall: { id: step.id, name: step.tool, args: step.input } } : { text: "Done." };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

function configure(sandbox) {
  sandbox.write({
    "home/.gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      model: { name: "gemini-2.5-pro", disableLoopDetection: true, skipNextSpeakerCheck: true },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      tools: { useRipgrep: false },
      ui: { showSpinner: false },
    },
    "home/.gemini/trustedFolders.json": { [sandbox.project]: "TRUST_FOLDER" },
  });
}

/** `gemini skills list` prints a name and its state, then labelled lines. */
function readSkills(listing) {
  const entries = stripVTControlCharacters(listing).matchAll(
    /^(.+) \[Enabled\].*\n +Description: (.*?)\n +Location:/gm,
  );
  return [...entries].map(([, name, description]) => ({ name, description }));
}

/** One turn over the Agent Client Protocol, as an IDE speaks it. */
async function promptOverAcp(child, cwd) {
  const { send, messages } = jsonLines(child);
  const call = (method, params) => send({ jsonrpc: "2.0", id: method, method, params });
  call("initialize", { protocolVersion: 1, clientCapabilities: {} });
  for await (const { id, result, error } of messages()) {
    if (error) throw new Error(error.message);
    if (id === "initialize") call("session/new", { cwd, mcpServers: [] });
    if (id === "session/new")
      call("session/prompt", { sessionId: result.sessionId, prompt: [{ type: "text", text: "Go." }] });
    if (id === "session/prompt") return;
  }
}

async function converse(sandbox, model, { prompt = "Go.", headless, acp, flags = [], listsSkills }) {
  configure(sandbox);
  const variables = { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: model.url };
  if (headless) await sandbox.output(PROGRAM, [...flags, "-p", prompt], variables);
  else if (acp) await promptOverAcp(sandbox.start(PROGRAM, ["--acp"], variables), sandbox.project);
  else await answerDialogs(sandbox.startInTerminal(PROGRAM, [...flags, "-i", prompt], variables), model);
  return { skills: listsSkills && readSkills(await sandbox.output(PROGRAM, ["skills", "list"], variables)) };
}

export const geminiCli = {
  id: "gemini-cli",
  package: "@google/gemini-cli",
  program: PROGRAM,
  tool: "ask_user",
  convertTo: "gemini-ask-user",
  skillsFolder: "project/.gemini/skills",
  listedNames: /<name>(.+)<\/name>/g,
  dialect,
  converse,
};
