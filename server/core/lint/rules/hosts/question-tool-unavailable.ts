import type { Host } from "../../../hosts/host";
import { CLAUDE_AI, CLAUDE_CODE, hasTool, OPENCODE, readsFolder } from "../../../hosts/targets";
import type { Document } from "../../../model/document";
import type { SkillFix } from "../../../model/skill";
import { listed } from "../../../text/words";
import type { Finding, Rule, Surroundings } from "../../rule";
import { mainOf, namesOf, type Targets, targetsOf } from "../../targets";
import { call, frontmatter } from "../examples";
import { removeWord, settingOf } from "../file/entries";
import { type Ask, asksIn, fallbackAmong, type Obstacle, obstacleTo, ownersOf, toolOf } from "./asking";
import { addFallback } from "./fallback";

const CALL = call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]');

export const questionToolUnavailable: Rule<"question-tool-unavailable"> = {
  id: "question-tool-unavailable",
  level: "error",
  summary: "The skill asks with a tool that it will not have.",
  explanation:
    "It is an error where the skill's own frontmatter takes the tool away: `context: fork`, or the tool in `disallowed-tools`. It is a warning in a subagent's file, and where a target lacks the tool, and an info for Codex's tool, which works in Plan mode only. Those three end once the skill says, in any words, what to do without the tool. Leaving the tool out of `allowed-tools` is harmless.",
  fix: "unsafe",
  waitsForOthers: true,
  bad: `${frontmatter().replace(/---$/, "context: fork\n---")}\n\n${CALL}`,
  good: `${frontmatter()}\n\n${CALL}`,
  *check(document, context) {
    const asks = asksIn(document);
    const [first] = asks;
    const main = mainOf(document, context);
    // One fault gives one finding, so a side file speaks only for a SKILL.md that asks nothing itself.
    if (!first || (main !== document && asksIn(main).length > 0)) return;
    const targets = targetsOf(document, context);
    const obstacle = obstacleTo(asks, main);
    if (obstacle && isHeeded(asks, targets)) {
      yield blocked(first, obstacle);
      return;
    }
    const gap = subagentGap(document, asks, targets) ?? gapFor(asks, targets, context);
    if (!gap || fallbackAmong([document, main, ...(context.skill?.sides ?? [])], gap.isSubagent)) return;
    const { ask, severity, message, isSubagent = false } = gap;
    yield { span: ask.span, severity, message, fixes: () => [addFallback(ask, isSubagent)] };
  },
};

/** Whether the rule will look for a fallback. */
export function needsFallback(document: Document, surroundings: Surroundings): boolean {
  const asks = asksIn(document);
  return asks.length > 0 && gapFor(asks, targetsOf(document, surroundings), surroundings) !== undefined;
}

/** A situation in which the tool is missing, and a fallback would help. */
interface Gap extends Pick<Finding, "severity" | "message"> {
  ask: Ask;
  isSubagent?: boolean;
}

/** Only Claude Code is known to heed these fields, and claude.ai refuses them. The other hosts pass over them. */
function isHeeded(asks: readonly Ask[], { hosts }: Targets): boolean {
  return (hosts.length > 0 ? hosts : ownersOf(asks)).some((host) => host === CLAUDE_CODE || host === CLAUDE_AI);
}

function blocked(ask: Ask, obstacle: Obstacle): Finding {
  const { document, setting, word, effect } = obstacle;
  const isHere = document === ask.document;
  const what = setting.words.length > 1 ? word.value : `"${setting.key}: ${word.value}"`;
  const fixes = (): SkillFix[] => {
    const [title, edits] = [`Remove ${what}`, [removeWord(document.source, setting, word)]];
    return [
      isHere
        ? { title, safety: "choice", edits, about: setting }
        : { title, safety: "choice", edits: [], elsewhere: [{ document, edits }] },
    ];
  };
  return {
    span: isHere ? obstacle.span : ask.span,
    message: `${effect}. Remove ${what}${isHere ? "" : ` from ${document.file.name}`}, or take the answers as arguments.`,
    related: isHere ? { span: ask.span, message: "It asks here" } : undefined,
    fixes,
  };
}

/** Gemini CLI's subagents can ask, and so can OpenCode's with the permission. Its agents are subagents only if they say so. */
function subagentGap(document: Document, asks: readonly Ask[], { hosts }: Targets): Gap | undefined {
  const { kind, name } = document.file;
  // VS Code's `.agent.md` is an agent that the user talks to.
  if (kind !== "agent" || (hosts.length === 0 && /\.agent\.md$/i.test(name))) return undefined;
  const isOpenCodes = settingOf(document, "mode")?.words[0]?.value === "subagent";
  if (isOpenCodes && /^\s+question:\s*["']?allow/m.test(document.source.slice(document.markdown.frontmatter.yaml)))
    return undefined;
  const host = isOpenCodes ? OPENCODE : CLAUDE_CODE;
  const ask = (hosts.length === 0 || hosts.includes(host)) && asks.find((each) => hasTool(host, each.host));
  if (!ask) return undefined;
  const message = `${host.name} does not give a subagent its tool ${ask.host.tool}. Add a fallback that hands the questions back.`;
  return { ask, severity: "warning", message, isSubagent: true };
}

function gapFor(asks: readonly Ask[], { hosts, origin }: Targets, { placement }: Surroundings): Gap | undefined {
  const [first] = asks;
  const owners = ownersOf(asks);
  const lacking = hosts.filter((host) => !owners.includes(host));
  // A folder has several readers, such as .claude for OpenCode and .github for Copilot CLI. The tool shows which is meant.
  const isForAnother =
    origin === "inferred" && (owners.length === 0 || owners.some((owner) => readsFolder(owner, placement?.dotFolder)));
  if (first && lacking.length > 0 && !isForAnother) {
    const lack = `${listed(namesOf(lacking), "and")} ${lacking.length > 1 ? "have" : "has"} no ${toolOf(first.host)}`;
    return { ask: first, severity: "warning", message: `${lack}. Add a fallback, or convert the questions.` };
  }
  const isOnTarget = (host: Host): boolean => hosts.length === 0 || hosts.some((target) => hasTool(target, host));
  const ask = asks.find(({ host }) => host.onlyIn && isOnTarget(host));
  if (!ask) return undefined;
  const { name, tool, onlyIn } = ask.host;
  return {
    ask,
    severity: "info",
    message: `${name} has ${tool} in ${onlyIn} only. Add a fallback for its other modes.`,
  };
}
