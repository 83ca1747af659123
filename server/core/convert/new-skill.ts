import type { Host } from "../hosts/host";
import { CLAUDE_AI, readsFolder, TARGETS } from "../hosts/targets";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import type { Surroundings } from "../lint/rule";
import { fallbackText } from "../lint/rules/hosts/fallback";
import type { Document } from "../model/document";
import { fillBlank, insertBeforeSteps, newSkillText, skillOpening } from "../notations/code/sections";
import type { Edit } from "../text/edit";
import { Losses } from "./losses";
import type { Portable } from "./portable";
import { writeCalls } from "./writers";

function choice(name: string, question: string, options: Record<string, string>): Portable {
  return {
    name,
    id: undefined,
    answerKey: name,
    question,
    control: "single",
    options: Object.entries(options).map(([label, description]) => ({ label, description })),
  };
}

const QUESTIONS = [
  choice("Format", "Which format should the result use?", {
    Markdown: "With headings and lists",
    "Plain text": "With no markup",
  }),
  choice("Depth", "How much detail do you need?", {
    Summary: "The main points, on one page",
    "Full detail": "Everything that was found",
  }),
];

/** The tool of the host whose place it is, unless the author's targets rule that host out. Elsewhere, the widget. */
function toolFor({ targets, placement }: Surroundings): Host {
  const candidates = TARGETS.filter(({ id }) => targets?.includes(id) ?? true);
  const target =
    candidates.find((each) => each === placement?.home) ??
    candidates.find((each) => readsFolder(each, placement?.dotFolder)) ??
    (targets && candidates[0]);
  return (target && target !== CLAUDE_AI && hostById(target.tools[0] ?? "")) || WIDGET;
}

function askingSection(heading: string, host: Host): string {
  return [
    `## ${heading}`,
    "Before you start, ask the user both questions in one call:",
    writeCalls(host, QUESTIONS, new Losses()),
    fallbackText(host),
  ].join("\n\n");
}

/** A skill to start from, whose questions work in these surroundings and fall back on plain text in any other. */
export function newSkill(name: string, surroundings: Surroundings): string {
  const host = toolFor(surroundings);
  if (host === WIDGET) return newSkillText(name, fallbackText(host));
  return `${[
    skillOpening(name),
    askingSection("Step 1: Ask", host),
    "## Step 2: Do the work",
    'Write the result in the format that the user chose. If they chose "Summary", keep it to one page.',
  ].join("\n\n")}\n`;
}

/** The tool that a skill with no questions would call here. None where the widget suits it, or it loads the widget. */
export function toolToCall(document: Document, surroundings: Surroundings): Host | undefined {
  const host = toolFor(surroundings);
  return host === WIDGET || document.loadsWidget ? undefined : host;
}

/** Gives a skill its first call. */
export function addCall(document: Document, surroundings: Surroundings): Edit[] {
  const host = toolToCall(document, surroundings);
  if (!host) return [];
  return document.source.text.trim()
    ? [insertBeforeSteps(document, askingSection("Ask first", host))]
    : [fillBlank(document, (name) => newSkill(name, surroundings))];
}
