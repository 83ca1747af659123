import type { Host } from "../../../hosts/host";
import { CLAUDE_CODE, hasTool, TARGETS, type Target } from "../../../hosts/targets";
import { WIDGET, WIDGET_SKILL, WIDGET_TOOL } from "../../../hosts/widget";
import type { Document } from "../../../model/document";
import { hostsOf } from "../../../model/question";
import type { Place } from "../../../model/skill";
import type { Text } from "../../../text/span";
import { type Setting, settingOf } from "../file/entries";
import { fallbackIn } from "./find-fallback";

/** A place where a skill asks its user, or says that it will. */
export interface Ask extends Place {
  host: Host;
}

/** A frontmatter field that takes the question tool away in Claude Code. */
export interface Obstacle extends Place {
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
  ];
  return document.name === WIDGET_SKILL ? asks.filter(({ host }) => host === WIDGET) : asks;
}

/** The hosts that have one of the tools that these ask with. */
export function ownersOf(asks: readonly Ask[]): Target[] {
  return TARGETS.filter((target) => asks.some(({ host }) => hasTool(target, host)));
}

/** The tool that a host must have to ask this. */
export function toolOf(host: Host): string {
  return host === WIDGET ? `${WIDGET_TOOL}, the tool that the widget asks with` : host.tool;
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

export function fallbackAmong(documents: readonly Document[], isSubagent = false): Place | undefined {
  for (const document of new Set(documents)) {
    const span = fallbackIn(document, isSubagent);
    if (span) return { document, span };
  }
  return undefined;
}
