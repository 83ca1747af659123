import { asString, type Field, type Parsed } from "../syntax/tree";
import { parseYaml } from "../syntax/yaml";
import type { Source } from "../text/source";
import type { Span } from "../text/span";

export interface FrontmatterBounds {
  /** `late` frontmatter has blank lines before it, which hides it from hosts. */
  readonly state: "missing" | "unclosed" | "late" | "closed";
  /** The opening `---`. */
  readonly opening: Span;
  readonly yaml: Span;
  /** Of `unclosed` frontmatter, this is past the opening only where the YAML shows how far it goes. */
  readonly bodyStart: number;
}

export interface Frontmatter extends FrontmatterBounds {
  readonly parsed: Parsed | undefined;
  /** Whether the YAML is a sound mapping, so that a field which is not found is really absent. */
  readonly isSound: boolean;
  /** The top-level fields that are not touched by a YAML error. */
  readonly fields: readonly Field[];
}

const OPENING = /^(\uFEFF?)(\s*?)---[ \t]*(?:\r?\n|$)/;
const CLOSING = /^---[ \t]*(?:\r?\n|$(?![\s\S]))/gm;
/** A blank line, and then a heading or a paragraph rather than a field. */
const BODY_START = /\n[ \t\r]*\n(?![a-z][\w-]*:|\s)/;

export function findFrontmatter(text: string): FrontmatterBounds {
  const [opening, mark = "", blank = ""] = OPENING.exec(text) ?? [];
  const top = text.startsWith("\uFEFF") ? 1 : 0;
  const nothing = { start: top, end: top };
  if (opening === undefined) return { state: "missing", opening: nothing, yaml: nothing, bodyStart: top };
  const dashes = { start: mark.length + blank.length, end: mark.length + blank.length + 3 };
  CLOSING.lastIndex = opening.length;
  const closing = CLOSING.exec(text);
  if (!closing) return { state: "unclosed", opening: dashes, yaml: nothing, bodyStart: top };
  const yaml = { start: opening.length, end: closing.index };
  return { state: blank ? "late" : "closed", opening: dashes, yaml, bodyStart: CLOSING.lastIndex };
}

/** Reads the YAML as a host would: a no-break space is no space to it. */
export function readFrontmatter(source: Source, bounds: FrontmatterBounds): Frontmatter {
  const { original, budget } = source;
  if (bounds.state === "missing" || bounds.state === "unclosed") {
    return { ...bounds, parsed: undefined, isSound: false, fields: [] };
  }
  budget.spend("characters of YAML", bounds.yaml.start, bounds.yaml.end - bounds.yaml.start);
  const parsed = parseYaml(original.slice(0, bounds.yaml.end).replace(/\r(?!\n)/g, "\n"), bounds.yaml);
  const { root, errors } = parsed;
  const brokenLine = errors[0] ? source.lineStart(errors[0].start) : Number.POSITIVE_INFINITY;
  const fields = root.kind === "object" ? root.fields.filter((field) => field.end <= brokenLine) : [];
  // An empty field right above the broken line may have its value there.
  const last = fields.at(-1);
  if (last && errors[0] && !asString(last.value)?.value && !source.text.slice(last.end, brokenLine).trim())
    fields.pop();
  return { ...bounds, parsed, isSound: root.kind === "object" && errors.length === 0, fields };
}

/** The real bounds, if the YAML breaks in what is the body: what seemed to close it is a rule further down. */
export function boundsIfUnclosed(
  source: Source,
  { yaml, opening, parsed }: Frontmatter,
): FrontmatterBounds | undefined {
  const offset = parsed?.errors[0]?.start;
  if (offset === undefined) return undefined;
  const text = source.text.slice(yaml.start, yaml.end);
  const body = BODY_START.exec(text);
  const isInField = /^(?:[a-z][\w-]*:|\s)/.test(source.text.slice(source.lineStart(offset), source.lineEnd(offset)));
  if (!body || offset <= yaml.start + body.index || isInField) return undefined;
  if (text[body.index + body[0].length] !== "#" && !/\n[ \t\r]*\n$/.test(text)) return undefined;
  const bodyStart = source.nextLineStart(yaml.start + body.index);
  return { state: "unclosed", opening, yaml: { start: yaml.start, end: bodyStart }, bodyStart };
}

export function frontmatterField({ fields }: Frontmatter, name: string): Field | undefined {
  return fields.find((field) => field.name.value === name);
}

export function frontmatterText(header: Frontmatter, name: string): string | undefined {
  return asString(frontmatterField(header, name)?.value)?.value;
}
