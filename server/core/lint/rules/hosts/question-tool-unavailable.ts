import { allOf, CLAUDE_AI, CLAUDE_CODE, TARGETS, type Target } from "../../../hosts/targets";
import type { Document } from "../../../model/document";
import type { SkillFix } from "../../../model/skill";
import { type Edit, remove, removeWithLine } from "../../../text/edit";
import { listed } from "../../../text/words";
import type { Finding, Rule, RuleContext } from "../../rule";
import { mainOf, namesOf, type Targets, targetsOf } from "../../targets";
import { call, frontmatter } from "../examples";
import { type Ask, asksIn, fallbackAmong, hasTool, type Obstacle, obstacleTo, ownersOf, toolOf } from "./asking";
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
    const isSubagent = isClaudeSubagent(document, asks, targets);
    const gap = isSubagent ? subagentGap(first) : gapFor(asks, targets, context);
    if (!gap || fallbackAmong([document, main, ...(context.skill?.sides ?? [])], isSubagent)) return;
    const { ask, severity, message } = gap;
    yield { span: ask.span, severity, message, fixes: () => [addFallback(ask, isSubagent)] };
  },
};

type Gap = Pick<Finding, "severity" | "message"> & { ask: Ask };

/** Only Claude Code is known to heed these fields, and claude.ai refuses them. The other hosts pass over them. */
function isHeeded(asks: readonly Ask[], { hosts }: Targets): boolean {
  return (hosts.length > 0 ? hosts : ownersOf(asks)).some((host) => host === CLAUDE_CODE || host === CLAUDE_AI);
}

function blocked(ask: Ask, obstacle: Obstacle): Finding {
  const { document, setting, word, effect } = obstacle;
  const isHere = document === ask.document;
  const what = setting.words.length > 1 ? word.value : `"${setting.key}: ${word.value}"`;
  const fixes = (): SkillFix[] => {
    const [title, edits] = [`Remove ${what}`, [removal(obstacle)]];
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

/** Takes out the word with its quotes and one separator, or the whole field if that is all it holds. */
function removal({ document: { source }, setting, word }: Obstacle): Edit {
  const index = setting.words.indexOf(word);
  const [before, after] = [setting.words[index - 1], setting.words[index + 1]];
  if (!before && !after) {
    const gap = /^[ \t]*/.exec(source.text.slice(setting.end, source.lineEnd(setting.end)))?.[0] ?? "";
    return removeWithLine(source, { start: setting.start, end: setting.end + gap.length });
  }
  const line = { start: source.lineStart(word.start), end: source.nextLineStart(word.end) };
  if (/^\s*- /.test(source.slice(line))) return remove(line);
  const isQuoted = /^(["']).*\1$/.test(source.text.slice(word.start - 1, word.end + 1));
  const [start, end] = isQuoted ? [word.start - 1, word.end + 1] : [word.start, word.end];
  const separator = /[\s,]*/.exec(source.text.slice(end, setting.end))?.[0] ?? "";
  return remove(
    after ? { start, end: end + separator.length } : { start: source.text.slice(0, start).search(/[\s,]*$/), end },
  );
}

function isClaudeSubagent({ role }: Document, asks: readonly Ask[], { hosts }: Targets): boolean {
  return (
    (role as string) === "agent" &&
    ownersOf(asks).includes(CLAUDE_CODE) &&
    (hosts.length === 0 || hosts.includes(CLAUDE_CODE))
  );
}

function subagentGap(ask: Ask): Gap {
  const message = `${CLAUDE_CODE.name} gives a subagent no ${ask.host.tool}, even if "tools" lists it. Add a fallback that hands the questions back.`;
  return { ask, severity: "warning", message };
}

function gapFor(asks: readonly Ask[], { hosts, origin }: Targets, { placement }: RuleContext): Gap | undefined {
  const [first] = asks;
  const owners = ownersOf(asks);
  const lacking = hosts.filter((host) => !owners.includes(host));
  // A folder has several readers, such as .claude for OpenCode and .github for Copilot CLI. The tool shows which is meant.
  const readsFolder = ({ folders }: Target): boolean => allOf(folders).includes(placement?.dotFolder ?? "");
  const isForAnother = origin === "inferred" && (owners.length === 0 || owners.some(readsFolder));
  if (first && lacking.length > 0 && !isForAnother) {
    const lack = `${listed(namesOf(lacking), "and")} ${lacking.length > 1 ? "have" : "has"} no ${toolOf(first.host)}`;
    return { ask: first, severity: "warning", message: `${lack}. Add a fallback, or convert the questions.` };
  }
  const limited = (hosts.length > 0 ? hosts : TARGETS).find((host) => host.asksOnlyIn && owners.includes(host));
  const ask = limited && asks.find(({ host }) => hasTool(limited, host));
  const message = `${limited?.name} has ${ask?.host.tool} in ${limited?.asksOnlyIn} only. Add a fallback for its other modes.`;
  return ask && { ask, severity: "info", message };
}
