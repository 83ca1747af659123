import type { LoadFault } from "../../../hosts/loading";
import type { Frontmatter } from "../../../markdown/frontmatter";
import { addFrontmatter } from "../../../notations/code/sections";
import type { Node, Parsed } from "../../../syntax/tree";
import { parseYaml } from "../../../syntax/yaml";
import { applyEdits, type Fix, insert, remove, replace } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { type Span, spanOfMatch, type Text, touches } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Finding, Rule } from "../../rule";
import { frontmatter } from "../examples";
import { exactly, repeats } from "../repeats";
import { yamlFaultsOf } from "./yaml-faults";

/** A top-level field with a value on its own line, and the indented lines that continue it. */
const ENTRY = /^[\w-]+:[ \t]+(?![|>][-+\d]*\s*$)(\S[^\r\n]*(?:(?:[ \t]*\r?\n)+[ \t]+\S[^\r\n]*)*)/gm;

const LOOSE_LINE = /^(?![\w-]+:(?:\s|$))[\p{L}\p{N}(].*/gmu;
/** The specification's fields, and the hyphenated names that hosts add. */
const FIELD_NAME = /^(?:name|description|license|compatibility|metadata|[a-z]+(?:-[a-z]+)+)(?= )/;
const CRAMPED = /^([\w-]+):(?=[^\s/])/gm;
/** The fields that skills commonly have, whose names a sentence would not wrap onto. */
const COMMON_FIELD =
  /^(?:name|description|license|compatibility|metadata|version|author|tags|model|context|agent|allowed-tools|disallowed-tools|argument-hint|user-invocable|disable-model-invocation)$/;
/** After a key, or as indentation. */
const NO_BREAK_SPACES = /(?<=^[\w-]+:)\u00A0+|^\u00A0+/gm;
/** Values that quotes would make valid, and not what was meant. */
const STRUCTURES = {
  blockOfText: /^[|>]/,
  unclosed: /^(?:"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/,
  string: /^(?:"[^"]*"|'[^']*')[\s,;.]+$/,
  list: /^\[(?:\s*["']|[^\],]*,)[^\]]*\]\W*$/,
  map: /^\{[^}:]*:[^}]*\}\W*$/,
};

export const invalidFrontmatter: Rule<"invalid-frontmatter"> = {
  id: "invalid-frontmatter",
  level: "error",
  summary: "The frontmatter is missing, unclosed or not valid YAML.",
  explanation:
    "Some hosts repair some of these faults, and others skip the skill without a word; the message says which. The usual cause is `: ` inside a description that has no quotes, and quoting it is safe. Keys are checked against a list only for an upload, because hosts keep adding them.",
  fix: "safe",
  leavesUnread: true,
  bad: frontmatter("notes", "Drafts release notes. Use when: a tag is cut."),
  good: frontmatter("notes", '"Drafts release notes. Use when: a tag is cut."'),
  *check(document) {
    const { frontmatter: header, source } = document;
    if (!header) return;
    const { state, opening, parsed, bodyStart } = header;
    if (state === "missing") {
      const span = { start: opening.start, end: source.lineEnd(opening.start) };
      yield {
        span,
        message: 'A skill must start with frontmatter: "name" and "description" between two lines of ---.',
        loadFaults: ["no-frontmatter"],
        isKnownToVsCode: true,
        fixes: () => [{ title: "Add frontmatter", safety: "choice", edits: [addFrontmatter(document)] }],
      };
    } else if (state === "unclosed") {
      const edits = [insert(bodyStart, `---${source.eolAt(bodyStart)}`)];
      yield {
        span: opening,
        message: "This frontmatter is never closed. Add a line of --- after its last field.",
        loadFaults: ["unclosed-frontmatter"],
        fixes: () => (bodyStart > opening.end ? [{ title: "Close it before the text", safety: "choice", edits }] : []),
      };
    } else if (state === "late") {
      const edits = [remove({ start: source.text.startsWith("\uFEFF") ? 1 : 0, end: opening.start })];
      const message = "Hosts look for frontmatter only at the very start. Remove the white space before it.";
      const fixes = (): Fix[] => [{ title: "Remove the white space", safety: "safe", edits }];
      yield { span: opening, message, loadFaults: ["late-frontmatter"], fixes };
    } else if (parsed && !header.isSound) {
      yield { ...notYaml(source, header, parsed), loadFaults: yamlFaultsOf(document) };
    } else {
      let loadFaults: LoadFault[] | undefined;
      for (const [name, first] of repeatedKeys(parsed?.root)) {
        const message = `The frontmatter already has ${quoted(name.value)}, and YAML allows a key once. Remove one.`;
        loadFaults ??= yamlFaultsOf(document);
        yield { span: name, message, loadFaults, related: { span: first, message: "The first one" } };
      }
    }
  },
};

function repeatedKeys(node: Node | undefined): [Text, Text][] {
  if (node?.kind !== "object") return node?.kind === "list" ? node.items.flatMap(repeatedKeys) : [];
  return [
    ...repeats(
      node.fields.map(({ name }) => name),
      exactly,
    ),
    ...node.fields.flatMap(({ value }) => repeatedKeys(value)),
  ];
}

function notYaml(source: Source, { yaml, opening }: Frontmatter, { errors: [error] }: Parsed): Finding {
  const text = source.text.slice(yaml.start, yaml.end);
  const spaces = [...source.slice(yaml).matchAll(NO_BREAK_SPACES)].map((match) => spanOfMatch(match, yaml.start));
  const isErrorBlank = error && source.original[error.start] === "\u00A0" && !source.slice(error).trim();
  if (isErrorBlank && spaces.length === 0) spaces.push(error);
  if (spaces[0]) {
    const edits = spaces.map((span) => replace(span, " ".repeat(span.end - span.start)));
    const message = "This is a no-break space, which YAML does not take for a space. Use an ordinary one.";
    return { span: spaces[0], message, fixes: () => [{ title: "Use ordinary spaces", safety: "safe", edits }] };
  }
  const cramped = [...text.matchAll(CRAMPED)].find((match) => !continuesSentence(text, match));
  if (cramped) {
    const span = spanOfMatch(cramped, yaml.start);
    const fix: Fix = { title: "Add a space", safety: "safe", edits: [insert(span.end, " ")] };
    return { span, message: "YAML needs a space after this colon. Add one.", fixes: () => [fix] };
  }
  if (!error)
    return {
      span: opening,
      message: 'The frontmatter must hold "name: …" and "description: …", each on its own line.',
    };
  const value = valueAround(source, yaml, error.start);
  if (value) return badValue(source, value, looseLinesAfter(source, yaml, value));
  const start = Math.min(error.start, yaml.end - 1);
  const span = { start, end: Math.max(start, Math.min(error.end, source.lineEnd(start))) };
  const message = `The frontmatter is not valid YAML: ${error.message.split("\n", 1)[0]}.`;
  return unindented(source, yaml, start) ?? { span, message };
}

/** `plugin:skill has run.` under a description has a cramped field's shape, and is the rest of the sentence. */
function continuesSentence(yaml: string, { index, 1: name = "" }: RegExpExecArray): boolean {
  const above = yaml
    .slice(yaml.lastIndexOf("\n", index - 2) + 1, index)
    .replace(/^[\w-]+:/, "")
    .trim();
  const isSentence = index > 0 && (above === "" || (above.includes(" ") && !/^["'[{]/.test(above)));
  return isSentence && (!COMMON_FIELD.test(name) || new RegExp(String.raw`^${name}:\s`, "m").test(yaml));
}

/** Text at the margin, under a field: a value that was wrapped, or put on the next line, with no indentation. */
function unindented(source: Source, yaml: Span, offset: number): Finding | undefined {
  const lines = [...source.text.slice(yaml.start, yaml.end).matchAll(LOOSE_LINE)].map((line) =>
    spanOfMatch(line, yaml.start),
  );
  const [first] = lines;
  if (!first || !touches(first, offset) || first.start === yaml.start) return undefined;
  const fixes = (): Fix[] => {
    const name = FIELD_NAME.exec(source.slice(first))?.[0];
    if (name) return [{ title: "Add a colon", safety: "choice", edits: [insert(first.start + name.length, ":")] }];
    const edits = lines.map(({ start }) => insert(start, "  "));
    const indented = applyEdits(source.text.slice(0, yaml.end), edits);
    const isMended = parseYaml(indented, { start: yaml.start, end: indented.length }).errors.length === 0;
    return isMended ? [{ title: "Indent the text", safety: "choice", edits }] : [];
  };
  const message = 'This line is no field. Indent it to continue the value above, or write it as "name: value".';
  return { span: first, message, fixes };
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
    const edits = [replace(whole, inQuotes(source.slice(whole).replace(/\s*[\r\n]\s*/g, " ")))];
    const fix: Fix = { title: "Quote the value, with the text under it", safety: "choice", edits };
    return finding("This value is not valid YAML, and runs on without indentation. Put all of it in quotes.", () => [
      fix,
    ]);
  }
  if (/\n\s+(?:[\w-]+:\s|- )/.test(value.value)) {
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
      `This value starts with ${written[0]}, and YAML cannot read what follows. Mend it, or quote it as text.`,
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
