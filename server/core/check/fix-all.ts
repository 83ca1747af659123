import type { SkillFile } from "../model/file";
import { readSkill, type Skill } from "../model/skill";
import { RULES } from "../rules";
import { applyEdits, type Edit, type Fix } from "../text/edit";
import { check, type Diagnostic } from "./check";
import type { Levels } from "./config";

/** One fix can uncover or overlap another. Real files settle in two or three passes. */
const MAX_PASSES = 10;

export interface Fixed {
  /** The skill as it reads after the fixes. */
  skill: Skill;
  /** What is still wrong with it. */
  diagnostics: Diagnostic[];
  count: number;
}

/** Applies every fix of the allowed kinds, pass after pass, until none is left. */
export function fixAll(original: Skill, levels: Levels, allowed: readonly Fix["safety"][] = ["safe"]): Fixed {
  let skill = original;
  let count = 0;
  for (let pass = 0; ; pass++) {
    const diagnostics = check(skill, levels);
    const fixes = pass < MAX_PASSES ? compatible(automaticFixes(diagnostics, allowed)) : [];
    if (fixes.length === 0) return { skill, diagnostics, count };
    count += fixes.length;
    const edits = fixes.flatMap((fix) => fix.edits);
    const file: SkillFile = { ...skill.file, text: applyEdits(skill.file.text, edits) };
    if (fixes.some((fix) => fix.dropsByteOrderMark)) file.encoding = "utf-8";
    skill = readSkill(file);
  }
}

export function automaticFixes(diagnostics: readonly Diagnostic[], allowed: readonly Fix["safety"][]): Fix[] {
  const fixable = new Set(RULES.filter(({ fix }) => fix && allowed.includes(fix)).map(({ id }) => id));
  return diagnostics.flatMap(
    ({ rule, fixes }) => (fixable.has(rule) && fixes?.().find(({ safety }) => allowed.includes(safety))) || [],
  );
}

/** Drops each fix that touches the stretch of an earlier one. It gets its turn in the next pass. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const edge = (edits: readonly Edit[], side: "start" | "end", pick: typeof Math.min): number =>
    edits.reduce((best, edit) => pick(best, edit[side]), edits[0]?.[side] ?? -1);
  const placed = fixes.map((fix) => ({
    fix,
    start: edge(fix.edits, "start", Math.min),
    end: edge(fix.edits, "end", Math.max),
  }));
  const kept: Fix[] = [];
  let free = -1;
  for (const { fix, start, end } of placed.sort((a, b) => a.start - b.start)) {
    if (start < free) continue;
    kept.push(fix);
    free = end + 1;
  }
  return kept;
}
