import type { Host } from "../../../hosts/host";
import { WIDGET, WIDGET_SKILL } from "../../../hosts/widget";
import { stepZeroHeadings } from "../../../model/document";
import { appendToSection } from "../../../notations/code/sections";
import type { Fix } from "../../../text/edit";
import type { Ask } from "./asking";

/** The paragraph that tells a model what to do where it lacks the tool. */
export function fallbackText(host: Host, isSubagent = false): string {
  if (host === WIDGET) {
    return `If the \`${WIDGET_SKILL}\` skill or its tool is not available, ask the QUESTIONS in plain text,
each with its options as a numbered list. Wait for the reply, and keep each answer under its key.`;
  }
  if (isSubagent) {
    return `If \`${host.tool}\` is not available, as in a subagent, stop and return the questions with their
options, so that the agent that started you can ask them.`;
  }
  return `If \`${host.tool}\` is not available, ask the same questions in plain text, each with its
options as a numbered list, and wait for the reply before you go on.`;
}

/** Ends the section that asks with a fallback. Anywhere earlier, it could part a lead-in from its list. */
export function addFallback({ document, host, span }: Ask, isSubagent: boolean): Fix {
  const { end } = (host === WIDGET && stepZeroHeadings(document)[0]) || span;
  const edits = [appendToSection(document, end, fallbackText(host, isSubagent))];
  return { title: "Add a fallback", safety: "unsafe", edits };
}
