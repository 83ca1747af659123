import type { Host } from "../../../hosts/host";
import { CLAUDE_AI, CLAUDE_CODE, hasTool, readsFolder, type Target } from "../../../hosts/targets";
import type { Document } from "../../../model/document";
import type { FileSpan, SkillFix } from "../../../model/skill";
import { listed } from "../../../text/words";
import type { Finding, Rule, Surroundings } from "../../rule";
import { mainOf, namesOf, type Targets, targetsOf } from "../../targets";
import { call, frontmatter } from "../examples";
import { removeWord } from "../file/entries";
import {
  type Ask,
  asksIn,
  copesAlone,
  fallbackAmong,
  forkedWaitIn,
  type Obstacle,
  obstacleTo,
  ownersOf,
  toolOf,
} from "./asking";
import { addFallback, fallbackText } from "./fallback";
import { subagentFinding } from "./subagent";

const CALL = call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]');

export const questionToolUnavailable: Rule<"question-tool-unavailable"> = {
  id: "question-tool-unavailable",
  level: "error",
  summary: "The skill asks with a tool that it will not have.",
  explanation:
    "The level depends on why the tool is missing.\n\n- It is an error if the skill's own frontmatter takes the tool away, with `context: fork` or by listing it in `disallowed-tools`.\n- It is a warning if a target lacks the tool, and an info for Codex's tool, which works only in Plan mode. To clear these two, say in any words what to do without the tool.\n- A subagent cannot reach the user at all. It gets a warning if it uses the tool or lists it in `tools`. A subagent or a forked skill also gets one if it waits for the user's reply without naming a tool. To clear these, say to hand the questions back, or to go on without an answer.\n\nA sentence that forbids the tool is not reported. Leaving the tool out of `allowed-tools` is harmless.",
  fix: "unsafe",
  waitsForOthers: true,
  bad: `${frontmatter().replace(/---$/, "context: fork\n---")}\n\n${CALL}`,
  good: `${frontmatter()}\n\n${CALL}`,
  *check(document, context) {
    const asks = asksIn(document);
    const [first] = asks;
    const main = mainOf(document, context);
    const targets = targetsOf(document, context);
    // One fault gives one finding, so a side file speaks only for a SKILL.md that asks nothing itself.
    if (main !== document && (!first || asksIn(main).length > 0)) return;
    const obstacle = first && obstacleTo(asks, main);
    if (obstacle && isHeeded(targets.hosts.length > 0 ? targets.hosts : ownersOf(asks))) {
      yield blocked(first, obstacle);
      return;
    }
    const wait = first ? undefined : forkedWaitIn(document);
    if (wait && (targets.hosts.length === 0 || isHeeded(targets.hosts)))
      yield { ...blocked(wait, wait.obstacle), severity: "warning" };
    const inSubagent = subagentFinding(document, asks, targets);
    if (inSubagent) {
      yield inSubagent;
      return;
    }
    const gap = gapFor(asks, targets, context);
    const sides = context.skill?.sides ?? [];
    if (!gap || fallbackAmong([document, main, ...sides]) || (document.file.kind === "agent" && copesAlone(document)))
      return;
    const { ask, severity, message } = gap;
    // One fallback speaks for the whole skill, so only the first side file that asks gets it unasked.
    const firstSide = sides.find((side) => asksIn(side).length > 0) ?? document;
    const safety = main === document || firstSide.file.uri === document.file.uri ? "unsafe" : "choice";
    const fixes = (): SkillFix[] => addFallback(ask, fallbackText(ask.host)).map((fix) => ({ ...fix, safety }));
    yield { span: ask.span, severity, message, fixes };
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
}

/** Only Claude Code is known to heed these fields, and claude.ai refuses them. The other hosts pass over them. */
function isHeeded(hosts: readonly Target[]): boolean {
  return hosts.some((host) => host === CLAUDE_CODE || host === CLAUDE_AI);
}

function blocked(ask: FileSpan, obstacle: Obstacle): Finding {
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
