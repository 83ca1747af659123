import type { Host } from "../../../hosts/host";
import { CLAUDE_CODE, hasTool, TARGETS, type Target } from "../../../hosts/targets";
import { WIDGET, WIDGET_SKILL } from "../../../hosts/widget";
import type { Document } from "../../../model/document";
import { hostsOf } from "../../../model/question";
import type { FileSpan } from "../../../model/skill";
import type { Text } from "../../../text/span";
import { type Setting, settingOf } from "../file/entries";
import { type Fallback, fallbacksIn } from "./find-fallback";
import { waitIn } from "./waiting";

/** A place where a skill asks its user, or says that it will. */
export interface Ask extends FileSpan {
  host: Host;
}

/** A frontmatter field that takes the question tool away in Claude Code. */
export interface Obstacle extends FileSpan {
  setting: Setting;
  /** The word in it that does so. */
  word: Text;
  /** What it does, as a sentence with no full stop. */
  effect: string;
}

/** The questions that were read come first, and then the places that only name a tool. */
export function asksIn(document: Document): Ask[] {
  const sets = document.asked.filter(({ questions, isOpenEnded }) => questions.length > 0 || isOpenEnded);
  // A skill's reference pages often only describe a tool.
  const mentions = document.role === "side" && sets.length === 0 && !document.file.kind ? [] : document.mentions;
  const asks = [
    ...sets.flatMap((set) => hostsOf(set).map((host) => ({ document, host, span: set.name }))),
    ...mentions.map((mention) => ({ document, host: mention.host, span: mention })),
  ].filter(({ host }) => !host.isUnknown);
  return document.name === WIDGET_SKILL ? asks.filter(({ host }) => host === WIDGET) : asks;
}

/** The hosts that have one of the tools that these ask with. */
export function ownersOf(asks: readonly Ask[]): Target[] {
  return TARGETS.filter((target) => asks.some(({ host }) => hasTool(target, host)));
}

/** The tool that a host must have to ask this. */
export function toolOf(host: Host): string {
  return host.via ? `${host.via.tool}, the tool that the widget asks with` : host.tool;
}

/** `main` is the file whose frontmatter governs the asks. */
export function obstacleTo(asks: readonly Ask[], main: Document): Obstacle | undefined {
  const context = settingOf(main, "context");
  const fork = context?.words.find(({ value }) => value === "fork");
  if (context && fork) {
    const effect = `With "context: fork", ${CLAUDE_CODE.name} runs this skill as a subagent, which cannot ask the user`;
    return { document: main, span: context, setting: context, word: fork, effect };
  }
  const disallowed = settingOf(main, "disallowed-tools");
  const tool = disallowed?.words.find(({ value }) =>
    asks.some(({ host }) => host.tool === value && hasTool(CLAUDE_CODE, host)),
  );
  if (!disallowed || !tool) return undefined;
  const effect = `${CLAUDE_CODE.name} denies every call of ${tool.value}, because "disallowed-tools" lists it`;
  return { document: main, span: tool, setting: disallowed, word: tool, effect };
}

/** The skill's fallback. One that still asks the user wins over one that does not. */
export function fallbackAmong(documents: readonly Document[]): Fallback | undefined {
  const others: Fallback[] = [];
  for (const document of new Set(documents)) {
    for (const fallback of fallbacksIn(document)) {
      if (fallback.outcome === "asks") return fallback;
      others.push(fallback);
    }
  }
  return others.find(({ outcome }) => outcome !== "unsaid") ?? others[0];
}

/** Whether a subagent is told what to do without the user. To ask in plain text is of no use to it. */
export function copesAlone(document: Document): boolean {
  const outcomes = new Set([...fallbacksIn(document, true)].map(({ outcome }) => outcome));
  return outcomes.has("hands-back") || outcomes.has("goes-without") || (outcomes.size > 0 && !outcomes.has("asks"));
}

/** Where a forked skill waits for the user without naming a tool. */
export function forkedWaitIn(document: Document): (FileSpan & { obstacle: Obstacle }) | undefined {
  const obstacle = obstacleTo([], document);
  const span = obstacle && waitIn(document);
  return span && !copesAlone(document) ? { document, span, obstacle } : undefined;
}
