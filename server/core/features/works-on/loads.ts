import { LOAD_FAULTS, type LoadFault } from "../../hosts/loading";
import { allOf, CLAUDE_AI, type Target } from "../../hosts/targets";
import type { Diagnostic } from "../../lint/check";
import { describeOutcome, describeUnknown, fateOn } from "../../lint/loading";
import type { Surroundings } from "../../lint/rule";
import { uploadRefused } from "../../lint/rules/file/upload-refused";
import { frontmatterField } from "../../markdown/frontmatter";
import type { Document } from "../../model/document";
import { type Placement, SKILLS } from "../../model/placement";
import type { Span } from "../../text/span";
import { firstSentence, type Judgement } from "./judgement";
import { listedOn } from "./listed";

const ANSWERS = { skipped: "no", unknown: "unknown", misread: "caveat", "as-meant": "yes" } as const;

/** Only the author can say what was meant. */
const BEYOND_A_PORT = /^(?:unclosed-|dashes-|duplicate-name|built-in-name|latin-1|very-long-|long-when-)/;

/** From `.claude/skills/NAME`. */
const UP_TO_PROJECT = ["..", "..", ".."];

/** Whether a host loads the skill as its author meant it. */
export function loadsOn(
  host: Target,
  main: Document,
  findings: readonly Diagnostic[],
  { placement = {}, skillList = [] }: Surroundings,
): Judgement {
  const spans = faultsFor(host, main, findings, placement);
  const fate = fateOn(host, [...spans.keys()]);
  const refusal = host === CLAUDE_AI && findings.find(({ rule }) => rule === uploadRefused.id);
  if (refusal && fate?.effect !== "skipped")
    return {
      answer: "no",
      reason: firstSentence(refusal.message),
      place: { document: main, span: refusal.span },
      mends: refusal.message.includes("Rename the skill") ? undefined : ["port"],
    };
  const isAsMeant = !fate || fate.effect === "as-meant";
  const misplaced = isAsMeant && misplacement(host, main, placement);
  if (misplaced) return { answer: "caveat", reason: misplaced, mends: ["port"] };
  const listed = isAsMeant ? listedOn(host, main, skillList) : undefined;
  if (listed && (!fate || listed.answer !== "yes")) return listed;
  if (!fate) {
    const reason = host.faults.run ? undefined : `This rests on published rules: ${host.name} was not run.`;
    return { answer: "yes", reason };
  }
  const span = spans.get(fate.fault);
  const outcome = fate.outcome ? `${describeOutcome([host], fate.outcome)}.` : describeUnknown([host]);
  const reason = `${LOAD_FAULTS[fate.fault]}. ${outcome}`;
  const isMended = fate.effect !== "as-meant" && !BEYOND_A_PORT.test(fate.fault);
  return {
    answer: ANSWERS[fate.effect],
    reason,
    place: span && { document: main, span },
    mends: isMended ? ["port"] : undefined,
  };
}

/** Each fault that the host meets, and where it stands. */
function faultsFor(
  host: Target,
  { frontmatter, name = "" }: Document,
  findings: readonly Diagnostic[],
  { faults = [], isInPlugin }: Placement,
): Map<LoadFault, Span> {
  const spans = new Map(
    findings.flatMap(({ loadFaults = [], span }) => loadFaults.map((fault) => [fault, span] as const)),
  );
  // An upload is one skill's folder, whatever lay around it.
  if (host === CLAUDE_AI) spans.delete("duplicate-name");
  if (host === CLAUDE_AI || !frontmatter) return spans;
  const span = frontmatterField(frontmatter, "name")?.value ?? frontmatter.opening;
  for (const fault of faults) spans.set(fault, span);
  if (!isInPlugin && host.list?.keptNames?.includes(name)) spans.set("built-in-name", span);
  return spans;
}

function misplacement(
  host: Target,
  { file: { folder } }: Document,
  { dotFolder, home }: Placement,
): string | undefined {
  const folders = allOf(host.folders);
  if (!dotFolder || home === host || folders.length === 0 || folders.includes(dotFolder)) return undefined;
  const hasCopy = (name: string): boolean =>
    folder?.list([...UP_TO_PROJECT, name, SKILLS])?.includes(folder.name) ?? false;
  if (folders.some(hasCopy)) return undefined;
  return `${host.name} does not look in ${dotFolder}: copy or link the skill into ${folders[0]}/skills.`;
}
