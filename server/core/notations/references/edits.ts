import type { Reference } from "../../model/reference";
import type { DocumentEdits, SkillFix } from "../../model/skill";
import { type Declared, nameSpanOf, type Symbols } from "../../model/symbols";
import { escapeFor, isQuote, stringLiteral } from "../../syntax/quotes";
import { type Edit, type Fix, replace } from "../../text/edit";
import { addTo } from "../../text/groups";
import { intendedBy, isOneTypoFrom, nearest } from "../../text/nearest";
import type { Source } from "../../text/source";
import type { Span, Text } from "../../text/span";
import { quoted } from "../../text/words";
import { notationOf } from "..";
import { rewriteString } from "../tree/members";

/** A key or label as it must be written at `start`, in a reference of this form. */
function spelledIn(source: Source, form: Reference["form"], start: number, value: string): string {
  if (form !== "index" && form !== "map") return value;
  const quote = source.text.charAt(start - 1);
  if (isQuote(quote)) return escapeFor(quote, value);
  return /^\w+$/.test(value) ? value : stringLiteral(value);
}

export function rewriteReference(source: Source, form: Reference["form"], written: Span, value: string): Edit {
  return replace(written, spelledIn(source, form, written.start, value));
}

/** Changes a key, a label or a mark in its declaration and in every reference. The declaring file comes first. */
export function renameEdits(symbols: Symbols, symbol: Declared, value: string): DocumentEdits[] {
  const byDocument = new Map([[symbol.document, redeclare(symbol, value)]]);
  for (const { document, form, span } of symbols.referencesTo(symbol)) {
    // `If B` does not spell the label, nor `If "Kale"` the letter.
    if (!symbol.set || form === symbol.kind)
      addTo(byDocument, document, rewriteReference(document.source, form, span, value));
  }
  return [...byDocument].map(([document, edits]) => ({ document, edits }));
}

/** A label keeps its mark and its remark, such as "(Recommended)". */
function redeclare(symbol: Declared, value: string): Edit[] {
  const { document, set, option, kind, declaration } = symbol;
  if (!set || !option?.label) return [rewriteString(document.source, declaration, value)];
  if (kind === "mark" && option.mark) return [replace(option.mark, value)];
  const written = nameSpanOf(symbol);
  const isPlain = document.source.slice(written) === declaration.value && /^[\p{L}\p{N} -]+$/u.test(value);
  if (isPlain) return [replace(written, value)];
  const label = option.label.value;
  const at = kind === "mark" ? label.indexOf(declaration.value) : label.lastIndexOf(declaration.value);
  const renamed = label.slice(0, at) + value + label.slice(at + declaration.value.length);
  return notationOf(set).setText(document.source, option.label, renamed);
}

/** The same as a fix in the main file. One that reaches into other files is for the author to accept. */
export function renameFix(symbols: Symbols, symbol: Declared, value: string, title: string): SkillFix {
  const [own, ...elsewhere] = renameEdits(symbols, symbol, value);
  return { title, safety: elsewhere.length > 0 ? "choice" : "unsafe", edits: own?.edits ?? [], elsewhere };
}

/** Offers the declared name closest to a reference's. Only a plain misspelling is mended without asking. */
export function nearestName(
  source: Source,
  form: Reference["form"],
  written: Text,
  declared: readonly string[],
): Fix[] {
  const best = nearest(written.value, declared);
  if (best === undefined) return [];
  const rivals = declared.filter((name) => name !== best);
  const isOnlyCandidate = isOneTypoFrom(written.value, best) && !intendedBy(written.value, rivals);
  const edits = [rewriteReference(source, form, written, best)];
  return [{ title: `Change to ${quoted(best)}`, safety: isOnlyCandidate ? "unsafe" : "choice", edits }];
}
