import { STANDARD_KEYS, targetsThatRead } from "../../../../hosts/targets";
import type { Frontmatter } from "../../../../markdown/frontmatter";
import type { Parsed } from "../../../../syntax/tree";
import { parseYaml } from "../../../../syntax/yaml";
import { applyEdits, type Fix, insert, replace } from "../../../../text/edit";
import type { Source } from "../../../../text/source";
import { type Span, spanOfMatch, touches } from "../../../../text/span";
import type { Finding } from "../../../rule";
import { badValueAt } from "./bad-value";

const LOOSE_LINE = /^(?![\w-]+:(?:\s|$))[\p{L}\p{N}(].*/gmu;
/** The specification's fields, and the hyphenated names that hosts add. */
const FIELD_NAME = /^(?:name|description|license|compatibility|metadata|[a-z]+(?:-[a-z]+)+)(?= )/;
const CRAMPED = /^([\w-]+):(?=[^\s/])/gm;
/** Fields that no host reads, and skills often have. */
const CUSTOMARY_FIELDS = ["version", "author", "tags"];
const CLOSED_VALUE = /^(?:".*"|'.*'|\[.*\]|\{.*\})$/;
/** A word in lower case, or a full stop. */
const PROSE = /\s\p{Ll}+(?:[\s,]|$)|[.。]\s*$/u;
/** After a key, or as indentation. */
const NO_BREAK_SPACES = /(?<=^[\w-]+:)\u00A0+|^\u00A0+/gm;

/** Names the mistake that a person made, where the YAML library only says what it expected. */
export function notYaml(source: Source, { yaml, opening }: Frontmatter, { errors: [error] }: Parsed): Finding {
  const text = source.text.slice(yaml.start, yaml.end);
  const spaces = [...source.slice(yaml).matchAll(NO_BREAK_SPACES)].map((match) => spanOfMatch(match, yaml.start));
  const isErrorBlank = error && source.original[error.start] === "\u00A0" && !source.slice(error).trim();
  if (isErrorBlank && spaces.length === 0) spaces.push(error);
  if (spaces[0]) {
    const edits = spaces.map((span) => replace(span, " ".repeat(span.end - span.start)));
    const message = "This is a no-break space, which YAML does not take for a space. Use an ordinary one.";
    return { span: spaces[0], message, fixes: () => [{ title: "Use ordinary spaces", safety: "safe", edits }] };
  }
  const soundKeys = new Set(text.match(/^[\w-]+(?=:\s)/gm));
  const cramped = [...text.matchAll(CRAMPED)].find((match) => !continuesSentence(text, match, soundKeys));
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
  const start = Math.min(error.start, yaml.end - 1);
  const span = { start, end: Math.max(start, Math.min(error.end, source.lineEnd(start))) };
  const message = `The frontmatter is not valid YAML: ${error.message.split("\n", 1)[0]}.`;
  return badValueAt(source, yaml, error.start) ?? unindented(source, yaml, start) ?? { span, message };
}

/** `plugin:skill has run.` under a description has a cramped field's shape, and is the rest of the sentence. */
function continuesSentence(
  yaml: string,
  { index, 1: name = "" }: RegExpExecArray,
  soundKeys: ReadonlySet<string>,
): boolean {
  const lineAbove = yaml.slice(yaml.lastIndexOf("\n", index - 2) + 1, index);
  const above = lineAbove.replace(/^[\w-]+:/, "").trim();
  const isText = above === "" || above.includes(" ") || /^(?:description:|\s+[^:]*$)/.test(lineAbove);
  if (index === 0 || !isText || CLOSED_VALUE.test(above)) return false;
  const isField = CUSTOMARY_FIELDS.includes(name) || STANDARD_KEYS.includes(name) || targetsThatRead(name).length > 0;
  if (!isField || soundKeys.has(name)) return true;
  const isCutOff = /[\p{L},]$/u.test(above) && name !== "name" && name !== "description";
  return isCutOff && PROSE.test(yaml.slice(index, yaml.indexOf("\n", index)));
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
    const fixes: Fix[] = isMended ? [{ title: "Indent the text", safety: "choice", edits }] : [];
    const [key] = source.slice(first).match(CRAMPED) ?? [];
    if (key)
      fixes.push({
        title: "Add a space, to make it a field",
        safety: "choice",
        edits: [insert(first.start + key.length, " ")],
      });
    return fixes;
  };
  const message = 'This line is not a field. Indent it to continue the value above, or write it as "name: value".';
  return { span: first, message, fixes };
}
