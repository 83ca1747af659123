import { FRONTMATTER_KEYS } from "../hosts/frontmatter-keys";
import { CLAUDE_AI, STANDARD_KEYS, targetsThatRead } from "../hosts/targets";
import type { Document } from "../model/document";
import type { Completion } from "../notations/completion";
import { type Text, touches } from "../text/span";
import { listed } from "../text/words";

// Keys are read line by line, not from the YAML, which is broken while one is being typed.
const KEYS = /^[\w-]+(?=[ \t]*:)/gm;
const KEY_IN_THE_MAKING = /^(?<key>[\w-]*)[ \t]*(?:(?<colon>:)|$)/;
const VALUE_IN_THE_MAKING = /^(?<lead>(?<key>[\w-]+):[ \t]+)(?<value>\w*)[ \t]*$/;

/** The top-level keys of a skill's frontmatter, if `offset` is in it. */
function keysAround({ frontmatter, source }: Document, offset: number): Text[] | undefined {
  const { start, end } = frontmatter?.yaml ?? { start: 0, end: 0 };
  if (offset < start || offset >= end) return undefined;
  return [...source.text.slice(start, end).matchAll(KEYS)].map(({ 0: value, index }) => ({
    value,
    start: start + index,
    end: start + index + value.length,
  }));
}

function namesOfReaders(key: string): string[] {
  return targetsThatRead(key).map(({ name }) => name);
}

function describeReaders(key: string): string {
  const readers = `Read by ${listed(namesOfReaders(key), "and")}.`;
  return STANDARD_KEYS.includes(key) ? readers : `${readers} The upload to ${CLAUDE_AI.name} refuses this key.`;
}

/** The key at `offset`, with what it is for and who reads it. `besideVsCode` leaves out what VS Code says itself. */
export function describeKeyAt(
  document: Document,
  offset: number,
  besideVsCode: boolean,
): { span: Text; markdown: string } | undefined {
  const span = keysAround(document, offset)?.find((each) => touches(each, offset));
  const key = span && FRONTMATTER_KEYS.get(span.value);
  if (!key) return undefined;
  const readers = describeReaders(span.value);
  return { span, markdown: besideVsCode && key.isKnownToVsCode ? readers : `${key.description}\n\n${readers}` };
}

/** The keys that the frontmatter lacks, or the values of the key on this line. */
export function completeFrontmatter(document: Document, offset: number, besideVsCode: boolean): Completion[] {
  const written = keysAround(document, offset);
  if (!written) return [];
  const { source } = document;
  const start = source.lineStart(offset);
  const line = source.text.slice(start, source.lineEnd(offset));
  const offered = [...FRONTMATTER_KEYS].filter(([, { isKnownToVsCode }]) => !(besideVsCode && isKnownToVsCode));

  const { key: typed, colon } = KEY_IN_THE_MAKING.exec(line)?.groups ?? {};
  if (typed !== undefined && offset <= start + typed.length) {
    const others = new Set(written.filter((each) => each.start !== start).map(({ value }) => value));
    return offered
      .filter(([name]) => !others.has(name))
      .map(([name, { description, values }]) => ({
        label: name,
        kind: "field",
        span: { start, end: start + typed.length },
        snippet: colon ? name : `${name}: ${values ? `\${1:${values[0]}}` : "$1"}`,
        detail: namesOfReaders(name).join(", "),
        documentation: `${description}\n\n${describeReaders(name)}`,
      }));
  }

  const { lead = "", key, value = "" } = VALUE_IN_THE_MAKING.exec(line)?.groups ?? {};
  const span = { start: start + lead.length, end: start + lead.length + value.length };
  const values = touches(span, offset) ? offered.find(([name]) => name === key)?.[1].values : undefined;
  return (values ?? []).map((label) => ({ label, kind: "value", span, snippet: label }));
}
