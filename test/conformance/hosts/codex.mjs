import { DUMMY_KEY } from "../isolation.mjs";
import { stringsIn } from "../model.mjs";
import { jsonLines } from "../session.mjs";

const PROGRAM = "@openai/codex/bin/codex.js";
const TOOL = "request_user_input";
/** Where the question tool is, for a model that has to search for it. */
const NAMESPACE = "message_user";
/** Codex declares its question tool up front only to a model that it does not know. */
const UNKNOWN_MODEL = "scripted";
const FEATURES_OFF = [
  ...["plugins", "remote_plugin", "apps", "daemon_auto_start", "daemon_updates", "in_app_updates"],
  ...["api_key_model_discovery", "shell_snapshot"],
];

function functionsIn(tools, namespace) {
  return tools.flatMap(({ name, parameters, tools: members }) =>
    members ? functionsIn(members, name) : { name, namespace, schema: parameters },
  );
}

const dialect = {
  endpoint: /^\/v1\/responses$/,
  read: ({ tools = [], input }) => ({
    tools: functionsIn([...tools, ...input.filter((item) => item.tools)]),
    results: input
      .filter(({ type }) => type === "function_call_output")
      .map(({ call_id, output }) => ({ id: call_id, text: stringsIn(output).join("\n") })),
  }),
  write(step, declared = { namespace: NAMESPACE }) {
    const item = step
      ? {
          type: "function_call",
          call_id: step.id,
          namespace: declared.namespace,
          name: step.tool,
          arguments: JSON.stringify(step.input),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
    const response = { id: `resp_${crypto.randomUUID()}` };
    return [
      { type: "response.created", response },
      { type: "response.output_item.done", item },
      { type: "response.completed", response },
    ];
  },
};

function configuration(url, modelName, features) {
  const switches = { ...Object.fromEntries(FEATURES_OFF.map((name) => [name, false])), ...features };
  return [
    `model = "${modelName}"`,
    'model_provider = "scripted"',
    "check_for_update_on_startup = false",
    'web_search = "disabled"',
    "analytics.enabled = false",
    "feedback.enabled = false",
    'otel.metrics_exporter = "none"',
    `model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", env_key = "KEY", wire_api = "responses" }`,
    ...Object.entries(switches).map(([name, isOn]) => `features.${name} = ${isOn}`),
  ].join("\n");
}

async function converse(
  sandbox,
  model,
  { prompt = "Go.", mode = "plan", modelName = UNKNOWN_MODEL, headless, features },
) {
  sandbox.write({ "home/.codex/config.toml": configuration(model.url, modelName, features) });
  const variables = { KEY: DUMMY_KEY };
  if (headless) return sandbox.output(PROGRAM, ["exec", "--skip-git-repo-check", prompt], variables);

  const { send, messages } = jsonLines(sandbox.start(PROGRAM, ["app-server"], variables));
  const call = (method, params) => send({ id: method, method, params });
  let skills;
  call("initialize", { clientInfo: { name: "conformance", version: "1" }, capabilities: { experimentalApi: true } });
  for await (const { id, method, params, result, error } of messages()) {
    if (error) throw new Error(error.message);
    if (id === "initialize") {
      send({ method: "initialized" });
      call("skills/list", { cwds: [sandbox.project] });
    } else if (id === "skills/list") {
      skills = result.data[0].skills;
      call("thread/start", { cwd: sandbox.project });
    } else if (id === "thread/start") {
      const collaborationMode = { mode, settings: { model: modelName } };
      call("turn/start", { threadId: result.thread.id, input: [{ type: "text", text: prompt }], collaborationMode });
    } else if (method === "item/tool/requestUserInput") {
      const pairs = model.answer(params.questions).map((answers, index) => [params.questions[index].id, { answers }]);
      send({ id, result: { answers: Object.fromEntries(pairs) } });
    } else if (method === "turn/completed" && model.isFinished) break;
  }
  return { skills };
}

export const codex = {
  id: "codex",
  package: "@openai/codex",
  program: PROGRAM,
  tool: TOOL,
  convertTo: "request-user-input",
  skillsFolder: "project/.agents/skills",
  listedNames: /^- (.+?): .*\(file: /gm,
  sendingDescriptions: { features: { omit_skill_descriptions: false } },
  dialect,
  converse,
};
