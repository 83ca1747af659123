import { DUMMY_KEY } from "../isolation.mjs";
import { until } from "../session.mjs";

/** What `opencode-ai` installs on Linux. */
const PACKAGE = `opencode-linux-${process.arch}`;
const PROGRAM = `${PACKAGE}/bin/opencode`;
const PLUGIN = "@opencode-ai/plugin";
const VARIABLES = { OPENCODE_DISABLE_MODELS_FETCH: "1" };

const dialect = {
  endpoint: /^\/v1\/chat\/completions$/,
  read: ({ tools = [], messages }) => ({
    tools: tools.map(({ function: { name, parameters } }) => ({ name, schema: parameters })),
    results: messages
      .filter(({ role }) => role === "tool")
      .map(({ tool_call_id, content }) => ({ id: tool_call_id, text: content })),
  }),
  write(step) {
    const call = step && { name: step.tool, arguments: JSON.stringify(step.input) };
    const delta = step
      ? { tool_calls: [{ index: 0, id: step.id, type: "function", function: call }] }
      : { content: "Done." };
    return [{ choices: [{ index: 0, delta, finish_reason: step ? "tool_calls" : "stop" }] }, "[DONE]"];
  },
};

function configure(sandbox, url) {
  const scripted = { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY } };
  sandbox.write({
    "home/.config/opencode/opencode.json": {
      model: "scripted/model",
      provider: { scripted: { ...scripted, models: { model: {} } } },
      autoupdate: false,
      share: "disabled",
      snapshot: false,
      lsp: false,
      formatter: false,
    },
    // OpenCode installs its plug-in package at start, unless these say that it is there.
    "home/.config/opencode/node_modules/.keep": "",
    "home/.config/opencode/package-lock.json": { packages: { "": { dependencies: { [PLUGIN]: "*" } } } },
  });
}

async function converse(sandbox, model, { headless, agent, command, prompt }) {
  configure(sandbox, model.url);
  if (headless) return sandbox.output(PROGRAM, ["run", "Go."], VARIABLES);

  let printed = "";
  sandbox.start(PROGRAM, ["serve", "--port", "0"], VARIABLES).stdout.on("data", (chunk) => {
    printed += chunk;
  });
  const [server] = await until(() => /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(printed));
  const api = async (path, body) => {
    const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(server + path, body && post);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };

  const skills = await api("/skill");
  const session = await api("/session", {});
  const turn = command
    ? api(`/session/${session.id}/command`, { command, arguments: prompt ?? "" })
    : api(`/session/${session.id}/message`, { agent, parts: [{ type: "text", text: "Go." }] });
  const answering = until(async () => {
    for (const { id, questions } of await api("/question"))
      await api(`/question/${id}/reply`, { answers: model.answer(questions) });
    return model.isFinished;
  });
  await Promise.race([turn, answering]);
  return { skills };
}

export const openCode = {
  id: "opencode",
  package: PACKAGE,
  program: PROGRAM,
  tool: "question",
  convertTo: "opencode-question",
  skillsFolder: "project/.agents/skills",
  listedNames: /<name>(.+)<\/name>/g,
  dialect,
  converse,
};
