import type { Severity } from "../../protocol/form";
import { type Basis, type LoadFault, OUTCOMES, type Outcome } from "../hosts/loading";
import { factOn, TARGETS, type Target } from "../hosts/targets";
import type { Document } from "../model/document";
import { listed } from "../text/words";
import type { Surroundings } from "./rule";
import { namesOf, type Targets, targetsOf } from "./targets";

const WORST_FIRST = ["skipped", "unknown", "misread", "as-meant"] as const;

/** With these a host has nothing to repair, so a skill that loads today is not at risk tomorrow. */
const HARMLESS_WHERE_LOADED: readonly LoadFault[] = [
  ...(["no-name", "name-mismatch", "upper-case-name", "long-name"] as const),
  ...(["name-with-space", "name-with-punctuation", "name-with-colon", "name-with-dot"] as const),
  ...(["dashes-in-description", "dashes-in-quotes", "dashes-before-description", "dashes-after-description"] as const),
  ...(["metadata-not-map", "long-when-to-use"] as const),
];

/** What one host does about one fault. */
export interface Fate {
  fault: LoadFault;
  effect: (typeof WORST_FIRST)[number];
  outcome?: Outcome;
  basis?: Basis;
}

/** The worst that a host does about any of these faults. */
export function fateOn(host: Target, faults: readonly LoadFault[]): Fate | undefined {
  const fates = faults.map((fault): Fate => {
    const fact = factOn(host, fault);
    return { fault, effect: fact ? OUTCOMES[fact.outcome].effect : "unknown", ...fact };
  });
  const worst = WORST_FIRST.flatMap((effect) => fates.filter((fate) => fate.effect === effect));
  // A plain "loads" would hide that the host loads it under another name.
  return worst.find(({ outcome }) => outcome !== "loads") ?? worst[0];
}

/** The level of a fault in loading for a skill with these targets, given its level for a skill with none. */
export function severityFor({ hosts, origin }: Targets, faults: readonly LoadFault[], usual: Severity): Severity {
  const fates = hosts.map((host) => fateOn(host, faults));
  // A guessed target and a fact that we have only read are two doubts: too many to fail a build.
  if (fates.some((fate) => fate?.effect === "skipped" && (origin === "named" || fate.basis === "run"))) return "error";
  if (hosts.length === 0 || fates.some((fate) => fate?.effect !== "as-meant")) return usual;
  const isRenamed = fates.some(
    (fate) =>
      fate?.outcome === "hyphen-for-colon" || (fate?.outcome === "folder-as-name" && faults.includes("name-mismatch")),
  );
  return !isRenamed && faults.every((fault) => HARMLESS_WHERE_LOADED.includes(fault)) ? "info" : "warning";
}

/** Whether a SKILL.md lies inside another skill, and no target takes it for a skill of its own. */
export function isPageOfSkill(document: Document, surroundings: Surroundings): boolean {
  const isInside = surroundings.isSubDocument || surroundings.placement?.faults?.includes("skill-in-skill");
  const loadsIt = (host: Target): boolean => factOn(host, "skill-in-skill")?.outcome === "loads";
  return isInside === true && !targetsOf(document, surroundings).hosts.some(loadsIt);
}

/** Such as "Codex and OpenCode skip this skill". */
export function describeOutcome(hosts: readonly Target[], outcome: Outcome): string {
  const { verbs, object } = OUTCOMES[outcome];
  const loaders = hosts.map(({ loader, name }) => loader ?? name);
  return `${listed(loaders, "and")} ${verbs[hosts.length > 1 ? 1 : 0]} ${object}`;
}

export function describeUnknown(hosts: readonly Target[]): string {
  return `What ${listed(namesOf(hosts), "and")} ${hosts.length > 1 ? "do" : "does"} with it is not known.`;
}

/** What each target does with the skill, the worst first. With no targets, what each host is known to do. */
export function describeLoading({ hosts }: Targets, faults: readonly LoadFault[]): string {
  const those = (outcome: Outcome | undefined, among = hosts): Target[] =>
    among.filter((host) => fateOn(host, faults)?.outcome === outcome);
  const clauses = (Object.keys(OUTCOMES) as Outcome[]).flatMap((outcome) => {
    const doers = those(outcome, hosts.length > 0 ? hosts : TARGETS);
    return doers.length > 0 ? describeOutcome(doers, outcome) : [];
  });
  const unknown = those(undefined);
  return [clauses.length > 0 && `${clauses.join("; ")}.`, unknown.length > 0 && describeUnknown(unknown)]
    .filter(Boolean)
    .join(" ");
}
