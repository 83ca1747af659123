/** Only the skill's or the subagent's own text holds this, so a request that has it is theirs. */
const MARKER = "Ask about the marigolds.";

function markdown(name, ...frontmatter) {
  return ["---", `name: ${name}`, "description: Plans beds.", ...frontmatter, "---", "", MARKER, ""].join("\n");
}

function inClaudeSkill(...frontmatter) {
  const files = { "home/.claude/skills/probe/SKILL.md": markdown("probe", ...frontmatter) };
  return { files, prompt: "/probe", when: MARKER };
}

function inOpenCodeSubagent(...frontmatter) {
  const files = { "project/.opencode/agents/probe.md": markdown("probe", "mode: subagent", ...frontmatter) };
  const task = { tool: "task", input: { subagent_type: "probe", description: "Probe", prompt: "Go." } };
  return { files, before: [task], when: MARKER };
}

/** The keys that take the tool away in Claude Code, to see whether another host heeds them. */
const CLAUDE_KEYS = ["context: fork", "disallowed-tools: AskUserQuestion, request_user_input, ask_user, question"];

function withClaudeKeys(folder, options) {
  return { files: { [`${folder}/probe/SKILL.md`]: markdown("probe", ...CLAUDE_KEYS) }, when: MARKER, ...options };
}

const ASKS_IN_DEFAULT_MODE = { default_mode_request_user_input: true };

/**
 * Where a sound call is made, for each host. The calls of `before` lead there, `when` is a text that the request must
 * hold, `call` replaces the sound call, and the rest are options of the host's `converse`.
 */
export const SITUATIONS = {
  "claude-code": {
    interactive: {},
    "plan-mode": { mode: "plan" },
    "dont-ask-mode": { mode: "dontAsk" },
    headless: { headless: true, flags: ["--allowedTools", "AskUserQuestion"] },
    subagent: {
      files: { "home/.claude/agents/probe.md": markdown("probe", "tools: Read, AskUserQuestion") },
      before: [{ tool: "Agent", input: { subagent_type: "probe", description: "Probe", prompt: "Go." } }],
      when: MARKER,
    },
    "context-fork": inClaudeSkill("context: fork", "allowed-tools: AskUserQuestion"),
    "context-fork-in-repaired-yaml": inClaudeSkill("context: fork", "argument-hint: [a] [b]"),
    "context-fork-in-broken-yaml": inClaudeSkill("context: fork", 'license: "a "stray" quote"'),
    "disallowed-tools": inClaudeSkill("disallowed-tools: AskUserQuestion"),
    "allowed-tools-with-it": inClaudeSkill("allowed-tools: AskUserQuestion"),
    "allowed-tools-without-it": inClaudeSkill("allowed-tools: Read"),
  },
  codex: {
    interactive: { mode: "default" },
    "plan-mode": {},
    headless: { headless: true },
    "claude-code-keys": withClaudeKeys("project/.agents/skills", { prompt: "$probe" }),
    subagent: {
      files: { "project/.agents/skills/probe/SKILL.md": markdown("probe") },
      features: ASKS_IN_DEFAULT_MODE,
      before: [{ tool: "spawn_agent", input: { message: "$probe" } }],
      when: MARKER,
    },
    "default-mode-with-feature": { mode: "default", features: ASKS_IN_DEFAULT_MODE },
    "headless-with-feature": { headless: true, features: ASKS_IN_DEFAULT_MODE },
    "default-model": { mode: "default", modelName: "gpt-6.3-astra" },
    "default-model-in-plan-mode": { modelName: "gpt-6.3-astra" },
    "default-model-with-async-tool": {
      mode: "default",
      modelName: "gpt-6.3-astra",
      call: {
        tool: "request_user_input_async",
        input: { questions: [{ title: "Which?", options: ["Red", "Green"] }] },
      },
    },
  },
  "gemini-cli": {
    interactive: {},
    "plan-mode": { flags: ["--approval-mode", "plan"] },
    headless: { headless: true },
    ide: { acp: true },
    subagent: {
      files: { "home/.gemini/agents/probe.md": markdown("probe", "tools: [ask_user]") },
      before: [{ tool: "invoke_agent", input: { agent_name: "probe", prompt: "Go." } }],
      when: MARKER,
    },
    "claude-code-keys": withClaudeKeys("project/.gemini/skills", {
      flags: ["--allowed-tools", "activate_skill"],
      before: [{ tool: "activate_skill", input: { name: "probe" } }],
    }),
  },
  opencode: {
    interactive: {},
    "plan-mode": { agent: "plan" },
    headless: { headless: true },
    subagent: inOpenCodeSubagent(),
    "subagent-with-permission": inOpenCodeSubagent("permission:", "  question: allow"),
    "claude-code-keys": withClaudeKeys("project/.agents/skills", { command: "probe" }),
  },
};

/** How docs/hosts.md names each situation. */
export const SITUATION_TITLES = {
  interactive: "With a user, in the default mode",
  "plan-mode": "Plan mode",
  headless: "With no user: `claude -p`, `codex exec`, `gemini -p`, `opencode run`",
  ide: "In an IDE, over ACP",
  subagent: "In a subagent; for Claude Code and Gemini CLI, one that lists the tool",
  "subagent-with-permission": "In a subagent with the permission `question: allow`",
  "dont-ask-mode": "Permission mode `dontAsk`",
  "context-fork": "A skill with `context: fork`, even with the tool in `allowed-tools`",
  "context-fork-in-repaired-yaml": "The same beside YAML that the host repairs",
  "context-fork-in-broken-yaml": "The same beside YAML that it cannot repair, so that it drops every key",
  "disallowed-tools": "A skill with the tool in `disallowed-tools`",
  "allowed-tools-with-it": "A skill with the tool in `allowed-tools`",
  "allowed-tools-without-it": "A skill whose `allowed-tools` lacks it",
  "claude-code-keys": "A skill with `context: fork` and `disallowed-tools`, on another host",
  "default-mode-with-feature": "The default mode, with the feature `default_mode_request_user_input`",
  "headless-with-feature": "With no user, and that feature",
  "default-model": "The default mode, with the default model",
  "default-model-in-plan-mode": "Plan mode, with the default model",
  "default-model-with-async-tool": "`request_user_input_async`, which the default model gets in every mode",
};
