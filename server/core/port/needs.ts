// What a skill needs from its old host, beyond its own files. None of it is ported, so each is listed.
import { CLAUDE_CODE } from "../hosts/targets";
import { toolUsesIn } from "../notations/body/tool-uses";
import { spanOfMatch } from "../text/span";
import type { Draft } from "./draft";
import type { Job } from "./job";

const AGENT_TYPE = String.raw`subagent_type\W{1,5}(?!general|explore\b|plan\b)[a-z][\w:-]{0,80}`;
/** A heading over a list of them. */
const AGENT_LIST = "^#{1,6} (?:(?:sub-?)?agent (?:catalog|roster)|available (?:sub-?)?agents)";
const NAMED_AGENT = new RegExp(
  String.raw`${AGENT_TYPE}|${AGENT_LIST}|\bspawn(?: the)? \x60[\w:-]{1,60}\x60|\x60[\w:-]{1,60}\x60 (?:sub-?)?agent\b`,
  "gim",
);
/** `mcp__server__tool`, or `mcp_server_tool` in code marks, as other hosts write it. */
const MCP_TOOL =
  /\bmcp__[\w-]{1,60}__\w|(?<=`)mcp_(?!(?:servers?|config|tools?|approval)_)[a-z\d-]{1,60}_[\w-]{1,100}`/g;
const IN_BACKGROUND = /\brun_in_background\b/g;
const PLUGIN_COMMAND = /(?<=^|[\s`"(])\/[a-z][\w-]{0,60}:(?:[a-z][\w-]{0,60}(?![\w/-])|<[\w-]{1,60}>)/gm;
/** An event's name, or "the Stop hook". A bare "hook" is as often Git's or React's. */
const HOOK =
  /\b(?:(?:Pre|Post)ToolUse|UserPromptSubmit|Subagent(?:Start|Stop)|PreCompact)\b|\b(?:Stop|Session(?:Start|End))`? hooks?\b/g;

export function noteNeeds({ host, home, preface }: Job, draft: Draft): void {
  const { markdown } = draft.document;
  if (host === home) return;
  const [agent] = toolUsesIn(draft.document).some(({ job }) => job === "subagent") ? markdown.matches(NAMED_AGENT) : [];
  if (agent) {
    preface.say(
      "If an agent that this skill names is not installed, give its role to a general one, or take it yourself.",
    );
    draft.leave(spanOfMatch(agent).start, "It names agents. Only skills are ported, so set those up on the host.");
  }
  for (const field of host === CLAUDE_CODE ? [] : markdown.matches(IN_BACKGROUND)) {
    preface.say("Where this skill sets `run_in_background`, work in the background if you can, and else wait.");
    draft.leave(field.index, `run_in_background is a field of Claude Code's tools. "On this host" says what to do.`);
  }
  for (const command of markdown.matches(PLUGIN_COMMAND))
    draft.leave(command.index, "A command has a plugin's name in front, and the copy is in no plugin.");
  for (const hook of host === CLAUDE_CODE ? [] : markdown.matches(HOOK))
    draft.leave(hook.index, "It names a hook. Hooks are not ported, so a step that counts on one may not work.");
  const [server] = markdown.matches(MCP_TOOL);
  if (server)
    draft.leave(
      server.index,
      "It names an MCP tool. MCP settings are not ported, and hosts name such tools differently.",
    );
}
