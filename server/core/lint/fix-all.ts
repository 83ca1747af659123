import type { Document } from "../model/document";
import type { Fix } from "../text/edit";
import { byStart } from "../text/span";
import { check, type Diagnostic } from "./check";
import { type CheckedDocument, type Offer, tryFixes } from "./checked-fixes";
import type { Surroundings } from "./rule";
import { ruleById } from "./rules";

/** Each try reads the whole file again. These bound the work, and leave a real skill hundreds of tries. */
const CHARACTERS_READ = 12_000_000;
const FEWEST_TRIES = 4;
const MOST_TRIES = 1000;

type Allowed = readonly Fix["safety"][];

/** The document as it reads after the fixes, and what is still wrong with it. */
export interface Fixed extends CheckedDocument {
  count: number;
  /** It stopped at its bound on work, so another run may fix more. */
  isUnfinished: boolean;
}

/** Applies every fix of the allowed kinds, pass after pass, since one fix can uncover or overlap another. */
export function fixAll(document: Document, surroundings: Surroundings, allowed: Allowed = ["safe"]): Fixed {
  let state: CheckedDocument = { document, diagnostics: check(document, surroundings) };
  let count = 0;
  let tries = Math.min(MOST_TRIES, Math.max(FEWEST_TRIES, Math.floor(CHARACTERS_READ / document.file.text.length)));
  const tryOnce = (offers: readonly Offer[]): CheckedDocument | undefined =>
    tries-- > 0 ? tryFixes(state, offers, surroundings) : undefined;
  for (;;) {
    const offers = automaticFixes(state.diagnostics, allowed);
    // Safe fixes go first, since only by themselves can they be seen to change no wording.
    const kinds = allowed.map((safety) => offers.filter(({ fix }) => fix.safety === safety));
    const next = firstResult(kinds, (kind) => applySound(kind, tryOnce));
    if (!next) return { ...state, count, isUnfinished: tries < 0 };
    state = next.result;
    count += next.applied.length;
  }
}

interface Pass {
  applied: Offer[];
  result: CheckedDocument;
}

function firstResult(groups: readonly Offer[][], apply: (offers: Offer[]) => Pass | undefined): Pass | undefined {
  for (const group of groups) {
    const pass = group.length > 0 ? apply(group) : undefined;
    if (pass) return pass;
  }
  return undefined;
}

/** Tries all the fixes at once, and else each half, so that a bad fix holds back no other. */
function applySound(
  offers: Offer[],
  tryOnce: (offers: readonly Offer[]) => CheckedDocument | undefined,
): Pass | undefined {
  const applied = compatible(offers);
  const result = tryOnce(applied);
  if (result) return { applied, result };
  const middle = offers.length >> 1;
  const halves = middle > 0 ? [offers.slice(0, middle), offers.slice(middle)] : [];
  return firstResult(halves, (half) => applySound(half, tryOnce));
}

export function automaticFixes(diagnostics: readonly Diagnostic[], allowed: Allowed): Offer[] {
  return diagnostics.flatMap((diagnostic) => {
    const safest = ruleById(diagnostic.rule)?.fix;
    if (!safest || !allowed.includes(safest)) return [];
    const fix = diagnostic.fixes?.().find(({ safety }) => allowed.includes(safety));
    return fix ? { diagnostic, fix } : [];
  });
}

/** Drops each fix with an edit that touches an edit of another. It gets its turn in the next pass. */
function compatible(offers: readonly Offer[]): Offer[] {
  const edits = offers
    .flatMap((offer) => offer.fix.edits.map(({ start, end }) => ({ start, end, offer })))
    .sort(byStart);
  const dropped = new Set<Offer>();
  let last: (typeof edits)[number] | undefined;
  for (const edit of edits) {
    if (dropped.has(edit.offer)) continue;
    if (last && last.offer !== edit.offer && edit.start <= last.end) dropped.add(edit.offer);
    else last = edit;
  }
  const kept = offers.filter((offer) => !dropped.has(offer));
  return kept.length > 0 ? kept : offers.slice(0, 1);
}
