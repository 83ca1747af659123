// What a skill needs from its old host, beyond its own files. None of it is ported, so each is listed.
import { isMarkdownFileName } from "../../protocol/requests";
import { specOf } from "../hosts/host";
import { CLAUDE_AI, CLAUDE_CODE, toolFor } from "../hosts/targets";
import { TOOL_NAMES } from "../hosts/tools";
import { saysWhatElse } from "../lint/rules/hosts/foreign";
import type { Document } from "../model/document";
import { toolUsesIn } from "../notations/body/tool-uses";
import { byStart, type Text, textOfMatch } from "../text/span";
import type { Disk } from "../workspace/disk";
import type { Place } from "../workspace/place";
import { childOf } from "../workspace/uri";
import type { Draft } from "./draft";
import type { Job } from "./job";
import { IF_MISSING, WITHOUT_HOOKS } from "./preface";
import { toolOf } from "./questions";
import { isInShell } from "./tool-name";

interface Need {
  signs: RegExp[];
  /** For the report. Here and in `advice`, `%` stands for the words that were found. */
  note?: string;
  /** For the copy's model. */
  advice?: string;
  /** It is seen to once for the whole skill, so only its first sign is listed. */
  isOnce?: boolean;
  when?: (job: Job, draft: Draft, sign: Text) => boolean;
}

const namesSubagentTool = (document: Document): boolean => toolUsesIn(document).some(({ job }) => job === "subagent");
const isToolUse = (document: Document, sign: Text): boolean =>
  toolUsesIn(document).some(({ start }) => start === sign.start);
/** By a tool's name or in words. Without either, an "agent" may be a program that the skill works on. */
const startsAgents: NonNullable<Need["when"]> = (_, { document }) =>
  document.markdown.once(
    startsAgents,
    () => namesSubagentTool(document) || /\b(?:spawn|sub-?agent)/i.test(document.source.text),
  );
const leavesClaudeCode: NonNullable<Need["when"]> = ({ host }) => host !== CLAUDE_CODE;
const isOtherSkill = ({ skill, main }: Job, name: string, places = [skill.parent]): boolean =>
  ![skill.name, main.original.name].includes(name) &&
  places.some((place) => place?.listing.kinds.get(name) === "folder") &&
  !/^(?:scripts|references|assets|docs|bin|lib|src|tests?|tmp)$/.test(name);
const COMMAND = /(?<=^|[\s`"(])\/[a-z][\w-]{0,60}(?![\w/:-]|\.\w)/gm;
const OTHER_SKILLS = {
  note: "It names other skills, such as %. They are not in the copy, and the host may start them in another way.",
  advice: IF_MISSING,
  isOnce: true,
};
const AGENTS = {
  note: "It names agents. Only skills are ported, so set those up on the host.",
  advice: "If an agent that this skill names is not installed, give its role to a general one, or take it yourself.",
  isOnce: true,
};

const NEEDS: Need[] = [
  {
    ...AGENTS,
    signs: [
      /\b(?:sub)?agent_type\W{1,5}(?!general|explore\b|plan\b)[a-z][\w:-]{0,80}/gi,
      /^#{1,6} (?:(?:sub-?)?agent (?:catalog|roster)|available (?:sub-?)?agents)/gim,
      /\bspawn(?: the)? `[\w:-]{1,60}`|`[\w:-]{1,60}` (?:sub-?)?agent\b/gi,
    ],
    when: startsAgents,
  },
  {
    ...AGENTS,
    signs: [/\b(?:spawn|delegate to)(?: the| an?)? [`*]{0,2}[\w:]{1,40}(?:-[\w-]{1,40})?[`*]{1,2} (?:sub-?)?agent\b/gi],
  },
  {
    ...AGENTS,
    // An agent may be called "writer", so its name must be marked as one: as code, in bold, or by the next word.
    signs: [/(?<=`|\*\*)[a-z][\w-]{0,60}(?=`|\*\*)|\b[a-z][\w-]{0,60}(?= (?:sub-?)?agents?\b)/gi],
    when: (job, draft, sign) => job.agents.has(sign.value.toLowerCase()) && startsAgents(job, draft, sign),
  },
  {
    signs: [
      /\b(?:spawn|launch|dispatch|delegate)(?:e?s|ing)? (?:[\w*`-]{1,30} ){0,4}(?:sub-?|parallel )agents?\b|\b(?:via|[Uu]se) (?:an? )?sub-?agents?\b/gi,
    ],
    note: `It hands work to subagents, and the host has no known tool for that. "On this host" says what to do.`,
    advice: "Where this skill calls for a subagent and you cannot start one, do that work yourself.",
    isOnce: true,
    // A tool's name gets advice of its own.
    when: ({ host }, { document }) => !toolFor(host, "subagent") && !namesSubagentTool(document),
  },
  {
    // "The critic's Task" and "parallel Task agents" are too like plain words to be renamed.
    signs: [/(?<=[a-z] )Tasks?(?= (?:sub-?)?agents?\b| [a-z]|[.,)])/g],
    advice: "Where this skill starts or awaits a Task, it means a subagent.",
    when: (job, draft, sign) =>
      leavesClaudeCode(job, draft, sign) && startsAgents(job, draft, sign) && !isToolUse(draft.document, sign),
  },
  {
    signs: [/\bagent_type(?=`?[:=])/g],
    note: `% is a field of one host's tool for subagents. "On this host" says what to do.`,
    advice:
      "Where this skill starts a subagent by `agent_type`, use your own tool for that, and else do that work yourself.",
    when: startsAgents,
  },
  {
    signs: [
      /\bClaude(?: Code)?(?:['’]s)? (?:built-in|native|`?\/[a-z]{2,20})\b/g,
      /\bClaude Code(?:['’]s)? (?:\w{1,20} )?agent teams?\b/g,
    ],
    note: `It counts on a feature that is built into Claude. "On this host" says what to do.`,
    advice: "Where this skill calls for a feature that is built into Claude, use the nearest that you have.",
    when: (job, draft, sign) => leavesClaudeCode(job, draft, sign) && !saysWhatElse(draft.document, sign),
  },
  {
    // A bare "opus" is also a codec, and `claude-opus-4` a model that the skill works on.
    signs: [
      /\bmodel["`]?[=:] ?["'`]?(?:haiku|sonnet|opus)\b|\((?:haiku|sonnet|opus)\)|\b(?:haiku|sonnet|opus) (?:sub-?)?agent/gi,
    ],
    note: "It picks Claude's models by name, which the host may not offer.",
    advice: "If you cannot pick a model that this skill names, use the nearest that you have.",
    isOnce: true,
    when: leavesClaudeCode,
  },
  {
    signs: [/\brun_in_background\b/g],
    note: `% is a field of Claude Code's tools. "On this host" says what to do.`,
    advice: "Where this skill sets `run_in_background`, work in the background if you can, and else wait.",
    when: leavesClaudeCode,
  },
  {
    signs: [/\bisolation(?=[:=] ?["']?worktree)|\b(?:team_name|output_mode|dangerouslyDisableSandbox)(?=`|[:=])/g],
    note: "% is a field of Claude Code's tools, and the host's may have none like it.",
    when: leavesClaudeCode,
  },
  {
    signs: [/\bmultiSelect\b(?!\W{1,4}false)/g],
    advice: "`multiSelect` means that the user may pick several options.",
    when: ({ host }) => !specOf(toolOf(host).fields, "multiSelect"),
  },
  {
    signs: [/\{\{(?:ARGUMENTS|PROMPT)\}\}/g],
    note: "No host fills in %, so it stays.",
    advice: "`%` stands for what the user gave with their request for this skill.",
    when: ({ main }, draft) => draft === main,
  },
  {
    signs: [/(?<=^|[\s`"(])\/[a-z][\w-]{0,60}:(?:[a-z][\w-]{0,60}(?![\w/-])|<[\w-]{1,60}>)/gm],
    note: "A command has a plugin's name in front, and the copy is in no plugin.",
    advice: "A command of the form `/PLUGIN:NAME` stands for the skill or command NAME.",
  },
  {
    signs: [COMMAND],
    note: "It names itself as a command, %, and the host may start a skill in another way.",
    isOnce: true,
    when: ({ skill }, _, { value }) => value === `/${skill.name}`,
  },
  {
    ...OTHER_SKILLS,
    signs: [COMMAND],
    when: (job, _, { value }) => isOtherSkill(job, value.slice(1), [job.skill, job.skill.parent]),
  },
  {
    ...OTHER_SKILLS,
    // A neighbour may be called "plan", so its name needs a hyphen, or the word "skill".
    signs: [/(?<![\w/.-])[a-z]\w{0,30}(?:(?:-\w{1,30}){1,5}(?![\w/-]|\.\w)|(?=[`*]{0,2} skill\b))/g],
    when: (job, _, { value }) => isOtherSkill(job, value),
  },
  {
    ...OTHER_SKILLS,
    signs: [
      /(?<=\b(?:[Ii]nvoke|[Ll]oad|[Rr]un|[Uu]se|[Cc]all)(?: the)? (?:`|\*\*))[a-z][\w:-]{0,60}(?=[`*]{1,2} skill\b)/g,
    ],
    when: ({ skill }, _, { value }) => value !== skill.name,
  },
  {
    signs: [
      /(?<![\w-])(?:scripts\/[\w/-]{1,100}\.(?:sh|ps1|py|[cm]?[jt]s)\b|(?<!\.|usr\/|local\/)bin\/\w{1,30}-[\w-]{1,60})/g,
    ],
    note: "It names scripts that are not in the copy, such as %.",
    advice: IF_MISSING,
    isOnce: true,
    when: ({ files }, _, { value }) => ![...files.keys()].some((path) => path.includes(value)),
  },
  {
    // A kit names its skills after its program: `kit sync`, beside kit-setup and kit-doctor.
    signs: [/(?<=^[ \t]{0,8}|`)[a-z]{2,20}(?= (?:--)?[a-z])/gm],
    note: "It seems to run the program %, which is not in the copy.",
    advice: IF_MISSING,
    isOnce: true,
    when: ({ skill }, { document }, sign) =>
      (skill.parent?.listing.names.filter((name) => name.startsWith(`${sign.value}-`)).length ?? 0) > 1 &&
      (document.markdown.isInlineCode(sign.start) || isInShell(document, sign)),
  },
  {
    // An event's name, or "the Stop hook". A bare "hook" is as often Git's or React's.
    signs: [
      /\b(?:(?:Pre|Post)ToolUse|UserPromptSubmit|Subagent(?:Start|Stop)|PreCompact)\b/g,
      /\b(?:[Ss]top|Session(?:Start|End))`? hooks?\b|\b[Hh]ook[ -](?:system|payload|injected)\b|\.(?:sh|py|m?js)` hook\b/g,
    ],
    note: "It names a hook. Hooks are not ported, so a step that counts on one may not work.",
    advice: WITHOUT_HOOKS,
    when: leavesClaudeCode,
  },
  {
    // `mcp__server__tool`, `mcp_server_tool` as other hosts write it, and a bare name that is said to be one.
    signs: [
      /\bmcp__[\w-]{1,60}__\w|(?<=`)mcp_(?!(?:servers?|config|tools?|approval)_)[a-z\d-]{1,60}_[\w-]{1,100}`/g,
      /(?:`|_[a-z]{1,30}|\b(?:that|[Uu]se|using|[Cc]all)) MCP tools?\b|\bMCP tools?\W{1,4}(?:[Uu]se )?`/g,
      /\b(?:[Ii]nstall|[Cc]onfigure|[Rr]equires?|[Nn]eeds?) (?:\w{1,20} ){0,3}MCP (?:\w{1,20} ){0,2}server\b/g,
    ],
    note: "It names an MCP tool. MCP settings are not ported, and hosts name such tools differently.",
    advice: IF_MISSING,
    isOnce: true,
  },
  {
    signs: [
      /(?<=\b(?:[Cc]all|via) `)(?!mcp_)[a-z]{2,20}(?:_[a-z]{2,20}){1,4}(?=`|\((?!\)))|^[a-z]{2,20}(?:_[a-z]{2,20}){1,4}(?=\((?:\{ ?\w{1,30}:|\w{1,30}=))/gm,
    ],
    note: "It seems to call %. If that is an MCP tool, set up its server on the host.",
    advice: IF_MISSING,
    isOnce: true,
    when: (_, { document }, sign) =>
      /^(?:text)?$/.test(document.markdown.fenceAt(sign.start)?.language ?? "") &&
      !isToolUse(document, sign) &&
      !TOOL_NAMES.includes(sign.value) &&
      !saysWhatElse(document, sign),
  },
  {
    signs: [
      /\bclaude (?:-p|--[a-z]{2,20}|mcp|plugin)\b|\.claude\.json\b|\.claude-plugin\//g,
      /\$\{?CLAUDE(?:CODE|_(?:CODE|CONFIG|ENV))(?:_[A-Z_]{1,40})?\b|\$CLAUDE_(?:PLUGIN|SKILL|PROJECT|SESSION)_/g,
      /(?<=^|[\s`"(])\/(?:clear|compact|plugin|reload-plugins|statusline)(?![\w/:-]|\.\w)/gm,
    ],
    note: "It uses Claude Code's own program, settings or commands, which the port leaves as they are.",
    when: leavesClaudeCode,
  },
  {
    // "Claude must check it", and not the "Claude models" that a skill works on.
    signs: [/\bClaude(?= (?:must|MUST|should|will|then|itself)\b|-only\b)/g],
    note: `It calls the model Claude. "On this host" says to read that as the host's own.`,
    advice: "Where this skill tells Claude to do something, it means you. Give your own work your own name.",
    when: ({ host }) => host !== CLAUDE_CODE && host !== CLAUDE_AI,
  },
  {
    signs: [/\bClaude Code\b/g],
    note: "It speaks of Claude Code. Check whether that holds for the new host.",
    when: (job, draft, sign) => leavesClaudeCode(job, draft, sign) && !saysWhatElse(draft.document, sign),
  },
];

/** Hosts keep `agents` beside `skills`. */
export async function agentsBeside(disk: Disk, { parent }: Place): Promise<Set<string>> {
  const holder = parent?.skillsFolder?.parent;
  const names = holder?.listing.has("agents") ? (await disk.list(childOf(holder.uri, "agents"))).names : [];
  return new Set(names.filter(isMarkdownFileName).map((name) => name.replace(/\..*/, "").toLowerCase()));
}

export function noteNeeds(job: Job, draft: Draft): void {
  const { host, home, preface, listed } = job;
  const { document } = draft;
  if (host === home) return;
  for (const { signs, note, advice, isOnce, when } of NEEDS) {
    if (note && isOnce && listed.has(note)) continue;
    const found = signs
      .flatMap((sign) => [...document.markdown.matches(sign)].map((match) => textOfMatch(match)))
      .filter((sign) => when?.(job, draft, sign) ?? true)
      .sort(byStart);
    if (!found[0]) continue;
    if (advice) preface.say(advice.replace("%", found[0].value));
    if (!note) continue;
    listed.add(note);
    for (const { start, value } of isOnce ? found.slice(0, 1) : found) draft.leave(start, note.replace("%", value));
  }
}
