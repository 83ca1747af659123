import { parseYaml } from "../../../../syntax/yaml";
import { type Fix, insert, remove, replace } from "../../../../text/edit";
import type { Source } from "../../../../text/source";
import { type Span, spanOfMatch, type Text } from "../../../../text/span";
import type { Finding } from "../../../rule";

/** A top-level field with a value on its own line, and the indented lines that continue it. */
const ENTRY = /^[\w-]+:[ \t]+(?![|>][-+\d]*\s*$)(\S[^\r\n]*(?:(?:[ \t]*\r?\n)+[ \t]+\S[^\r\n]*)*)/gm;

/** Values that quotes would make valid, and not what was meant. */
const STRUCTURES = {
  blockOfText: /^[|>]/,
  unclosed: /^(?:"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/,
  string: /^(?:"[^"]*"|'[^']*')[\s,;.]+$/,
  list: /^\[(?:\s*["']|[^\],]*,)[^\]]*\]\W*$/,
  map: /^\{[^}:]*:[^}]*\}\W*$/,
};

/** The finding for the value that breaks the YAML at or just before `offset`, if a value does. */
export function badValueAt(source: Source, yaml: Span, offset: number): Finding | undefined {
  const value = valueAround(source, yaml, offset);
  return value && badValue(source, value, looseLinesAfter(source, yaml, value));
}

function inQuotes(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** The lines at the margin that go on with a value. They are no fields, so they can only be more of it. */
function looseLinesAfter(source: Source, yaml: Span, value: Span): Span | undefined {
  const start = source.nextLineStart(value.end);
  const rest = source.text.slice(start, yaml.end);
  const lines = rest.slice(0, rest.search(/^(?:[\w-]+:(?:\s|$)|#)|$(?![\s\S])/m)).trimEnd();
  return lines.trim() ? { start, end: start + lines.length } : undefined;
}

function badValue(source: Source, value: Text, loose: Span | undefined): Finding {
  const written = source.slice(value);
  // A no-break space that was left after the closing quote would be a new error.
  const withBlanks = { start: value.start, end: source.lineEnd(value.end) };
  const quoteFix = (content: string, safety: Fix["safety"]): Fix[] => [
    { title: "Quote the value", safety, edits: [replace(withBlanks, inQuotes(content))] },
  ];
  const finding = (message: string, fixes?: () => Fix[]): Finding => ({ span: value, message, fixes });
  if (loose) {
    const whole = { start: value.start, end: loose.end };
    const edits = [replace(whole, inQuotes(source.slice(whole).replace(/(?<!\s)\s*[\r\n]\s*/g, " ")))];
    const fix: Fix = { title: "Quote the value, with the text under it", safety: "choice", edits };
    return finding(
      "This value is not valid YAML, and continues on a line that is not indented. Put all of it in quotes.",
      () => [fix],
    );
  }
  if (/\n[ \t]+(?:[\w-]+:\s|- )/.test(value.value)) {
    return finding(
      "The indented line under this value reads as a field or an item. Outdent it, or quote the whole value.",
      () => quoteFix(written, "choice"),
    );
  }
  const separator = { start: value.end - 1, end: value.end };
  const withoutSeparator = { start: source.lineStart(value.start), end: separator.start };
  if (/^["'[{].*[,;]$/s.test(written) && parseYaml(source.text, withoutSeparator).errors.length === 0) {
    const fix: Fix = { title: `Remove "${written.at(-1)}"`, safety: "safe", edits: [remove(separator)] };
    return { ...finding(`YAML has no "${written.at(-1)}" after a value. Remove it.`, () => [fix]), span: separator };
  }
  if (/^(["'])[^"']*\1\s*,\s*["'].*["']$/s.test(written)) {
    const edits = [insert(value.start, "["), insert(value.end, "]")];
    return finding("YAML needs [ ] around a list. Add them.", () => [{ title: "Add [ ]", safety: "unsafe", edits }]);
  }
  if (/^(["']).*\1$/s.test(written)) {
    return finding("A quote or backslash inside this value ends it early. Escape it.", () =>
      quoteFix(written.slice(1, -1), "unsafe"),
    );
  }
  if (Object.values(STRUCTURES).some((shape) => shape.test(written))) {
    return finding(
      `This value starts with ${written[0]}, and YAML cannot read what follows. Correct it, or quote it as text.`,
      () => quoteFix(written, "choice"),
    );
  }
  const isField = (name: string): boolean => source.text.startsWith(`${name}:`, source.lineStart(value.start));
  const isDescription = isField("description");
  if (isField("metadata") || (!isDescription && /^(?:- |[a-z][\w-]*: )/.test(written))) {
    return finding("A nested list or field must start on a line of its own. Move it there, or quote it as text.", () =>
      quoteFix(written, "choice"),
    );
  }
  const cause = /:(?:\s|$)/.test(written)
    ? 'holds ": ", which YAML reads as another field'
    : "is not valid YAML as written";
  // After a # may come a comment, or more of the sentence. In a description, #12 or #news is the sentence.
  const comment = written.search(isDescription ? /(?<=\S)(?:\s#\s|\s{2,}#)/ : /(?<=\S)\s+#/);
  const fixes = (): Fix[] => {
    if (comment < 0) return quoteFix(written, "safe");
    const edits = [replace({ start: value.start, end: value.start + comment }, inQuotes(written.slice(0, comment)))];
    return [{ title: "Quote the value, up to the comment", safety: "choice", edits }, ...quoteFix(written, "choice")];
  };
  return finding(`This value ${cause}. Put it in quotes.`, fixes);
}

/** The value that breaks the YAML, at or just before `offset`: it is the one that does not parse alone. */
function valueAround({ text }: Source, yaml: Span, offset: number): Text | undefined {
  const entries = [...text.slice(yaml.start, yaml.end).matchAll(ENTRY)].filter(
    ({ index }) => yaml.start + index <= offset,
  );
  for (const entry of entries.slice(-2)) {
    const span = spanOfMatch(entry, yaml.start);
    const written = entry[1] ?? "";
    const start = span.end - written.length;
    if (parseYaml(text, span).errors.length > 0)
      return { start, end: start + written.trimEnd().length, value: written };
  }
  return undefined;
}
