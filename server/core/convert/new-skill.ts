import { toolAt, toolOfPlace } from "../features/new-question";
import type { Host } from "../hosts/host";
import { WIDGET } from "../hosts/widget";
import type { Surroundings } from "../lint/rule";
import { fallbackText } from "../lint/rules/hosts/fallback";
import type { Document } from "../model/document";
import { insertBeforeSteps } from "../notations/sections";
import { fillBlank, skillOpening } from "../notations/skill-opening";
import { newSkillText } from "../notations/widget/intake";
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
  const host = toolOfPlace(surroundings);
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
  const host = toolAt(document, surroundings);
  return host.via ? undefined : host;
}

/** Gives a skill its first call. */
export function addCall(document: Document, surroundings: Surroundings): Edit[] {
  const host = toolToCall(document, surroundings);
  if (!host) return [];
  return document.source.text.trim()
    ? [insertBeforeSteps(document, askingSection("Ask first", host))]
    : [fillBlank(document, (name) => newSkill(name, surroundings))];
}
