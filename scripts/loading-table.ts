import {
  BASES,
  type Facts,
  LOAD_FAULTS,
  type LoadFault,
  type Outcome,
  type SkillList,
} from "../server/core/hosts/loading";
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
  "prefers-own": "the host's own wins",
  "cuts-when-to-use": "`when_to_use` cut",
  "drops-later-keys": "later keys lost",
  "sends-no-description": "loads; it sends no description",
  "garbles-letters": "letters garbled",
  "keeps-last": "the last wins",
  "home-only": "loads from the user's home only",
  "keeps-one": "only one loads",
  "hyphen-for-colon": "loads, with a hyphen",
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
  if (fault === "built-in-name" && target.list && !target.list.keptNames) return "loads (run)";
  const fact = factOn(target, fault);
  return fact ? `${CELLS[fact.outcome]} (${fact.basis})` : "not known";
}

function listCells({ shows, budget, hiddenBy, keptNames }: SkillList): string[] {
  const small = budget?.withSmallModel ? ` (${budget.withSmallModel.toLocaleString("en")} with a small model)` : "";
  return [
    shows === "names" ? "names only (run)" : "names and descriptions (run)",
    budget
      ? `about ${budget.characters.toLocaleString("en")} characters${small}, then it drops ${budget.drops} (run)`
      : "600 skills fit (run)",
    namesCell({ run: hiddenBy }),
    namesCell({ run: keptNames }),
  ];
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
      ["Host", "Shows the model", "Room in that list", "Kept off it by", "Keeps for its own skills"],
      TARGETS.flatMap(({ name, list }) => (list ? [[name, ...listCells(list)]] : [])),
    ),
    table(
      ["Fault", ...known.map(({ loader, name }) => loader ?? name)],
      faults.map(([fault, text]) => [text, ...known.map((target) => faultCell(target, fault))]),
    ),
  ].join("\n\n");
}
