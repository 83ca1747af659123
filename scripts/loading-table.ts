import { BASES, type Facts, LOAD_FAULTS, type LoadFault, type Outcome } from "../server/core/hosts/loading";
import { factOn, TARGETS, type Target } from "../server/core/hosts/targets";
import { table } from "./markdown-table";

const CELLS: Record<Outcome, string> = {
  skips: "skipped",
  refuses: "refused",
  hides: "hidden from the model",
  "garbage-as-description": "garbage as description",
  "body-as-description": "body as description",
  "dashes-as-description": "`---` as description",
  "cuts-description": "description cut",
  "garbles-letters": "letters garbled",
  "keeps-last": "the last wins",
  "keeps-one": "only one loads",
  "folder-as-name": "loads, by its folder's name",
  loads: "loads",
};

function namesCell(facts: Facts<readonly string[]>): string {
  const groups = BASES.flatMap((basis) => {
    const names = facts[basis]?.map((name) => `\`${name}\``);
    return names ? `${names.join(", ")} (${basis})` : [];
  });
  return groups.join("; ");
}

function faultCell(target: Target, fault: LoadFault): string {
  const fact = factOn(target, fault);
  return fact ? `${CELLS[fact.outcome]} (${fact.basis})` : "not known";
}

/** How each target loads a skill, as Markdown, with how each fact is known. */
export function loadingTable(): string {
  const known = TARGETS.filter(({ faults }) => Object.keys(faults).length > 0);
  const faults = Object.entries(LOAD_FAULTS) as [LoadFault, string][];
  return [
    table(
      ["Host", "Reads `skills` in", "Frontmatter keys that it reads"],
      TARGETS.map(({ name, folders, keys }) => [name, namesCell(folders) || "an upload", namesCell(keys)]),
    ),
    table(
      ["Fault", ...known.map(({ loader, name }) => loader ?? name)],
      faults.map(([fault, text]) => [text, ...known.map((target) => faultCell(target, fault))]),
    ),
  ].join("\n\n");
}
