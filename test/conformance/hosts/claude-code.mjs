import { DUMMY_KEY } from "../isolation.mjs";
import { stringsIn } from "../model.mjs";
import { jsonLines } from "../session.mjs";

const PROGRAM = `@anthropic-ai/claude-agent-sdk-linux-${process.arch}/claude`;
const TOOL = "AskUserQuestion";
const SWITCHES = [
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
  "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
  "DISABLE_AUTOUPDATER",
  "DISABLE_ERROR_REPORTING",
  "DISABLE_TELEMETRY",
];

const dialect = {
  endpoint: /^\/v1\/messages(?:\?|$)/,
  read: ({ tools = [], messages }) => ({
    tools: tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
    results: messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ tool_use_id, content }) => ({ id: tool_use_id, text: stringsIn(content).join("\n") })),
    news: stringsIn(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)).join("\n"),
  }),
  write(step) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = step
      ? [
          { type: "tool_use", id: step.id, name: step.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Done." },
        ];
    const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model: "scripted" };
    return [
      { type: "message_start", message: { ...message, content: [], usage } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: step ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

/** The client joins several labels, not the host. The host's own terminal UI quotes a label that has a comma. */
function joinLabels(labels) {
  return labels.map((label) => (labels.length > 1 && label.includes(",") ? `"${label}"` : label)).join(", ");
}

function permit({ tool_name, input }, model) {
  if (tool_name !== TOOL) return { behavior: "allow", updatedInput: input };
  const pairs = model
    .answer(input.questions)
    .map((texts, index) => [input.questions[index].question, joinLabels(texts)]);
  return {
    behavior: "allow",
    updatedInput: { ...input, answers: Object.fromEntries(pairs.filter(([, text]) => text)) },
  };
}

async function converse(sandbox, model, options) {
  const { prompt = "Go.", mode = "default", headless, flags = [], settings, listsSkills } = options;
  const env = Object.fromEntries(SWITCHES.map((name) => [name, "1"]));
  sandbox.write({ "home/.claude/settings.json": { ...settings, env } });
  const child = sandbox.start(
    PROGRAM,
    [
      ...["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
      ...["--permission-mode", mode, "--setting-sources", listsSkills ? "user,project" : "user"],
      ...(headless ? [] : ["--permission-prompt-tool", "stdio"]),
      ...flags,
    ],
    { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: model.url },
  );
  const { send, messages } = jsonLines(child);
  let skills;
  send({ type: "control_request", request_id: "start", request: { subtype: "initialize" } });
  for await (const { type, request, request_id, response } of messages()) {
    if (type === "control_response") {
      skills = response.response.commands.map(({ name, aliases, description }) => ({
        name,
        aliases,
        description: description.replace(/ \((?:user|project)\)$/, ""),
      }));
      send({ type: "user", message: { role: "user", content: prompt } });
    }
    if (type === "control_request")
      send({
        type: "control_response",
        response: { subtype: "success", request_id, response: permit(request, model) },
      });
    if (type === "result" && model.isFinished) break;
  }
  return { skills };
}

export const claudeCode = {
  id: "claude-code",
  package: "@anthropic-ai/claude-agent-sdk",
  program: PROGRAM,
  tool: TOOL,
  convertTo: "ask-user-question",
  hasHooks: true,
  skillsFolder: "project/.claude/skills",
  homeSkillsFolder: "home/.claude/skills",
  listedNames: /^- ([^\s(]+?)(?: \((.+?)\))?(?:: |$)/gm,
  smallModel: { flags: ["--model", "claude-haiku-4-5"] },
  dialect,
  converse,
};
