import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import { widgetQuestions } from "../model/symbols";
import { readDocument } from "../notations/read-document";
import { applyEdits, type Fix } from "../text/edit";
import { check, type Diagnostic } from "./check";
import type { Surroundings } from "./rule";
import { RULES, ruleById } from "./rules";

/** One fix can uncover or overlap another. Real files settle in two or three passes. */
const MAX_PASSES = 20;

type Allowed = readonly Fix["safety"][];

interface Offer {
  rule: Diagnostic["rule"];
  fix: Fix;
}

export interface Fixed {
  /** The skill as it reads after the fixes. */
  document: Document;
  /** What is still wrong with it. */
  diagnostics: Diagnostic[];
  count: number;
}

/** Applies every fix of the allowed kinds, pass after pass. A pass that does harm is thrown away. */
export function fixAll(document: Document, surroundings: Surroundings, allowed: Allowed = ["safe"]): Fixed {
  let state: Fixed = { document, diagnostics: check(document, surroundings), count: 0 };
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const offers = automaticFixes(state.diagnostics, allowed);
    let next = attempt(state, offers, surroundings);
    // One rule's bad fix must not hold back the others.
    const rules = new Set(offers.map(({ rule }) => rule));
    for (const rule of rules.size > 1 ? rules : []) {
      next ??= attempt(
        state,
        offers.filter((offer) => offer.rule === rule),
        surroundings,
      );
    }
    if (!next) break;
    state = next;
  }
  return state;
}

function attempt(before: Fixed, offers: readonly Offer[], surroundings: Surroundings): Fixed | undefined {
  const fixes = compatible(offers.map(({ fix }) => fix));
  if (fixes.length === 0) return undefined;
  const file: SourceFile = {
    ...before.document.file,
    text: applyEdits(
      before.document.file.text,
      fixes.flatMap((fix) => fix.edits),
    ),
  };
  if (fixes.some((fix) => fix.dropsByteOrderMark)) file.encoding = "utf-8";
  const document = readDocument(file);
  const after = { document, diagnostics: check(document, surroundings), count: before.count + fixes.length };

  const [was, is] = [errorCounts(before.diagnostics), errorCounts(after.diagnostics)];
  const addsError = [...is].some(([rule, count]) => count > (was.get(rule) ?? 0) && !ruleById(rule)?.waitsForOthers);
  const mendsNoSyntaxError =
    offers.some(({ rule }) => rule === "syntax-error") && countSyntaxErrors(after) >= countSyntaxErrors(before);
  const changesWording =
    fixes.every(({ safety }) => safety === "safe") && wordingOf(document) !== wordingOf(before.document);
  return addsError || mendsNoSyntaxError || changesWording ? undefined : after;
}

function errorCounts(diagnostics: readonly Diagnostic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { rule, severity } of diagnostics) if (severity === "error") counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return counts;
}

/** At any level, since a config may lower them. */
function countSyntaxErrors({ diagnostics }: Fixed): number {
  return diagnostics.filter(({ rule }) => rule === "syntax-error").length;
}

function wordingOf(document: Document): string {
  return JSON.stringify(
    widgetQuestions(document).map(({ key, text, labels }) => [key, text, ...labels].map((each) => each?.value)),
  );
}

export function automaticFixes(diagnostics: readonly Diagnostic[], allowed: Allowed): Offer[] {
  const fixable = new Set<string>(RULES.filter(({ fix }) => fix && allowed.includes(fix)).map(({ id }) => id));
  return diagnostics.flatMap(({ rule, fixes }) => {
    const fix = fixable.has(rule) && fixes?.().find(({ safety }) => allowed.includes(safety));
    return fix ? { rule, fix } : [];
  });
}

/** Drops each fix that touches the stretch of an earlier one. It gets its turn in the next pass. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const placed = fixes.map((fix) => ({
    fix,
    start: fix.edits.reduce((least, { start }) => Math.min(least, start), fix.edits[0]?.start ?? -1),
    end: fix.edits.reduce((most, { end }) => Math.max(most, end), -1),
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
