// Another host's tool becomes this host's own. One with no counterpart keeps its name, and the preface says what to do.
import type { Job as ToolJob } from "../hosts/body";
import { CLAUDE_CODE, toolFor } from "../hosts/targets";
import { foreignTo, isAttributed, isEveryday, namesOwnTool } from "../lint/rules/hosts/foreign";
import type { Document } from "../model/document";
import { type ToolUse, toolUsesIn } from "../notations/body/tool-uses";
import { renameTool } from "../notations/lead-in";
import { remove, replace } from "../text/edit";
import { type Span, spanAt, spanOfMatch } from "../text/span";
import type { Draft } from "./draft";
import type { Job } from "./job";
import { isInSetting } from "./tool-name";

const OWN_TOOLS = "use your own tools for files and commands";
const WEB = "use the web in any way that you can, or say that you cannot";
const WITHOUT: Record<ToolJob | "other", string> = {
  shell: OWN_TOOLS,
  read: OWN_TOOLS,
  write: OWN_TOOLS,
  edit: OWN_TOOLS,
  "find-files": OWN_TOOLS,
  "search-files": OWN_TOOLS,
  subagent: "start a subagent if you can, and else do that work yourself",
  skill: "read that skill's SKILL.md and follow it",
  todos: "keep a checklist in your replies",
  fetch: WEB,
  "search-web": WEB,
  "enter-plan": "plan first, and change nothing yet",
  "leave-plan": "present the plan, and wait for the user to approve it",
  other: "use a tool of yours that does the same, or go on without it",
};

const SKILL_CALL = /^\((?:skill\s?[=:]\s?)?["'](?:([\w-]{1,60}):)?([\w-]{1,64})["'](\))?/;
const AGENT_TYPE = String.raw`subagent_type\W{1,5}(?!general|explore\b|plan\b)[a-z][\w:-]{0,80}`;
const NAMED_AGENT = new RegExp(
  String.raw`${AGENT_TYPE}|\bspawn(?: the)? \x60[\w:-]{1,60}\x60|\x60[\w:-]{1,60}\x60 (?:sub-?)?agent\b`,
  "gi",
);
/** `mcp__server__tool`, or `mcp_server_tool` in code marks, as other hosts write it. */
const MCP_TOOL =
  /\bmcp__[\w-]{1,60}__\w|(?<=`)mcp_(?!(?:servers?|config|tools?|approval)_)[a-z\d-]{1,60}_[\w-]{1,100}`/g;
const IN_BACKGROUND = /\brun_in_background\b/g;
const PLUGIN_COMMAND = /(?<=^|[\s`"(])\/[a-z][\w-]{0,60}:[a-z][\w-]{0,60}(?![\w/-])/gm;

export function portTools(job: Job, draft: Draft): void {
  const { host, preface } = job;
  const { document } = draft;
  if (host !== CLAUDE_CODE) for (const use of toolUsesIn(document)) portSkillCall(job, draft, use);
  let previous: ToolUse | undefined;
  for (const use of foreignTo(host, document)) {
    const { tool, start, value } = use;
    if (!tool || draft.isTaken(tool) || namesOwnTool(host, document, use)) continue;
    const own = tool.job === "other" ? undefined : toolFor(host, tool.job);
    if (isInSetting(document, tool)) {
      draft.leave(start, `${value} stays, since it is part of a setting for another program.`);
    } else if (isAttributed(document, tool, tool.owners)) {
      preface.inPlaceOf(value, own ? `use \`${own}\`` : WITHOUT[tool.job]);
      draft.leave(start, `${value} stays, since its sentence is about another host. "On this host" says what to do.`);
    } else if (own) {
      // "Agent/Task" is one tool under two names.
      const gap = previous?.job === tool.job ? { start: previous.end, end: start } : undefined;
      const isAlias = gap && /^(`?) ?\/ ?\1$/.test(document.source.slice(gap));
      const edit = isAlias ? remove({ start: gap.start, end: tool.end }) : renameTool(document, tool, { tool: own });
      draft.change([edit], `${value} is now ${own}.`, start);
      previous = tool;
      if (tool.isCall && tool.job !== "skill")
        preface.say(`A call of \`${own}\` in this skill shows what to pass on. Put that in the tool's own fields.`);
    } else if (tool.job === "todos" && !tool.isCall) {
      draft.change([asChecklist(document, tool)], `${value} is now "a checklist".`, start);
    } else {
      preface.inPlaceOf(value, WITHOUT[tool.job]);
      if (isEveryday(tool) || tool.job === "skill")
        draft.change([], `"On this host" says what to use for ${value}.`, start);
      else draft.leave(start, `${value} has no known counterpart on ${host.name}. "On this host" says what to do.`);
    }
  }
  noteNeeds(job, draft);
}

/** A copy is in no plugin, so a skill's name loses its plugin's. */
function portSkillCall({ host, preface }: Job, draft: Draft, use: ToolUse): void {
  const { source, markdown } = draft.document;
  const call = use.job === "skill" ? SKILL_CALL.exec(source.text.slice(use.end, use.end + 150)) : null;
  if (!call) return;
  const [written, plugin, name, closer] = call;
  const own = toolFor(host, "skill");
  const whole = { start: use.start, end: use.end + written.length };
  const span = spanAt(markdown.inlines.codeSpans, use.start);
  const isWholeSpan = span?.start === whole.start - 1 && span.end === whole.end + 1;
  const inWords = !own && closer && (isWholeSpan || !span);
  const verb = source.startsLine(use.start - Number(isWholeSpan)) ? "Use " : "";
  const edit = inWords
    ? replace(isWholeSpan ? span : whole, `${verb}the \`${name}\` skill`)
    : replace(whole, (own ?? use.value) + written.replace(`${plugin}:`, ""));
  if (!own) preface.say("To invoke another skill, read its SKILL.md and follow it.");
  draft.change(
    [edit],
    `A call of ${use.value} is now ${inWords ? "plain words" : (own ?? "without its plugin's name")}.`,
  );
  draft.leave(use.start, `It calls the skill "${name}", which is not in the copy.`);
}

/** Takes "the `TodoWrite` tool" whole, and adds no second article. */
function asChecklist({ source }: Document, { start, end }: Span): ReturnType<typeof replace> {
  const before = source.text.slice(Math.max(0, start - 8), start);
  const tick = before.endsWith("`") && source.text[end] === "`" ? 1 : 0;
  const tail = /^ (?:tool|list)\b/.exec(source.text.slice(end + tick, end + tick + 6))?.[0] ?? "";
  const hasArticle = /\b(?:an?|the|your|each|in-) ?[`*]{0,2}$/i.test(before);
  return replace({ start: start - tick, end: end + tick + tail.length }, hasArticle ? "checklist" : "a checklist");
}

function noteNeeds({ host, home, preface }: Job, draft: Draft): void {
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
  const [server] = markdown.matches(MCP_TOOL);
  if (server)
    draft.leave(
      server.index,
      "It names an MCP tool. MCP settings are not ported, and hosts name such tools differently.",
    );
}
