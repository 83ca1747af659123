import { CLAUDE_AI, TARGETS, type Target } from "../hosts/targets";
import type { Document } from "../model/document";
import type { Surroundings } from "./rule";

/** The hosts that a skill must work on, and how we know. */
export interface Targets {
  hosts: readonly Target[];
  origin: "named" | "inferred";
}

export function targetsOf(document: Document, surroundings: Surroundings): Targets {
  const { targets, placement } = surroundings;
  if (targets) return { hosts: TARGETS.filter(({ id }) => targets.includes(id)), origin: "named" };
  const { role, blocks } = mainOf(document, surroundings);
  const host = placement?.home ?? (role === "skill" && blocks.length > 0 ? CLAUDE_AI : undefined);
  return { hosts: host ? [host] : [], origin: "inferred" };
}

/** The main file that governs a file. While fixes are applied, the file is newer than the skill's copy of it. */
export function mainOf(document: Document, { skill }: Surroundings): Document {
  return document.role === "side" ? (skill?.main ?? document) : document;
}

export function namesOf(hosts: readonly Target[]): string[] {
  return hosts.map(({ name }) => name);
}
