import type { Document } from "../../../model/document";
import type { Field, Node } from "../../../syntax/tree";
import { parseYaml } from "../../../syntax/yaml";
import { type Edit, remove, removeWithLine } from "../../../text/edit";
import type { Source } from "../../../text/source";
import type { Span, Text } from "../../../text/span";

/** A line at the margin, with the indented lines and list items under it. */
const ENTRY = /^[^\s#].*(?:(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n))*\r?\n(?:[ \t]+\S|- ).*)*/gm;

/** One top-level field of the frontmatter, read alone, so that a broken one hides no other. */
export interface Entry extends Text {
  /** Absent if it is not valid YAML. */
  field: Field | undefined;
}

/** A frontmatter field whose value is a word, or a list of words. */
export interface Setting extends Span {
  key: string;
  words: Text[];
}

export function fieldIn(text: string, span: Span = { start: 0, end: text.length }): Field | undefined {
  const { root, errors } = parseYaml(text, span);
  return errors.length === 0 && root.kind === "object" ? root.fields[0] : undefined;
}

export function entriesOf({ source: { original }, markdown }: Document): Entry[] {
  const { yaml } = markdown.frontmatter;
  return [...original.slice(yaml.start, yaml.end).matchAll(ENTRY)].map(({ index, 0: value }) => {
    const span = { start: yaml.start + index, end: yaml.start + index + value.length };
    return { ...span, value, field: fieldIn(original, span) };
  });
}

/** An entry's value as one text. What is neither text nor a list of words, or has a comment, is given as it is written. */
export function plainValueOf(source: Source, { field, value: written, end }: Entry): string {
  const value = field?.value;
  const textOf = (node: Node): string[] => (node.kind === "string" || node.kind === "raw" ? [node.value] : []);
  const texts = value?.kind === "list" ? value.items.flatMap(textOf) : value ? textOf(value) : [];
  const isWhole =
    value?.kind === "list" ? texts.length === value.items.length && !/\s#/.test(written) : texts.length > 0;
  const isCut = value && /^[^"'|>]/.test(source.slice(value)) && source.text.slice(value.end, end).trim();
  if (isWhole && !isCut) return texts.join(", ");
  const rest = written.replace(/^[^:]*:[ \t]*/, "").replaceAll("\r", "");
  const indent = /^\n+([ \t]*)/.exec(rest)?.[1];
  if (indent !== undefined && field) return rest.replaceAll(`\n${indent}`, "\n").trim();
  return rest
    .replace(/\s*\n\s*/g, " ")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");
}

/** The field with this key, also in broken frontmatter and in a file that is no skill. */
export function settingOf(document: Document, key: string): Setting | undefined {
  const { frontmatter, markdown, source } = document;
  if (!source.slice(markdown.frontmatter.yaml).includes(key)) return undefined;
  const fields = frontmatter?.isSound ? frontmatter.fields : entriesOf(document).map(({ field }) => field);
  const field = fields.findLast((each) => each?.name.value === key);
  const wordsIn = (node: Node | undefined): Text[] => {
    if (node?.kind === "list") return node.items.flatMap(wordsIn);
    const words = node?.kind === "string" ? [...source.slice(node).matchAll(/[\w/-]+(?:\([^)]{0,500}\))?/g)] : [];
    const start = node?.start ?? 0;
    return words.map(({ index, 0: value }) => ({ start: start + index, end: start + index + value.length, value }));
  };
  return field && { start: field.start, end: field.end, key, words: wordsIn(field.value) };
}

/** Takes out the word with its quotes and one separator, or the whole field if that is all it holds. */
export function removeWord(source: Source, setting: Setting, word: Text): Edit {
  const index = setting.words.indexOf(word);
  const [before, after] = [setting.words[index - 1], setting.words[index + 1]];
  if (!before && !after) {
    const gap = /^[ \t]*/.exec(source.text.slice(setting.end, source.lineEnd(setting.end)))?.[0] ?? "";
    return removeWithLine(source, { start: setting.start, end: setting.end + gap.length });
  }
  const line = { start: source.lineStart(word.start), end: source.nextLineStart(word.end) };
  if (/^\s*- /.test(source.slice(line))) return remove(line);
  const isQuoted = /^(["']).*\1$/.test(source.text.slice(word.start - 1, word.end + 1));
  const [start, end] = isQuoted ? [word.start - 1, word.end + 1] : [word.start, word.end];
  const separator = /[\s,]*/.exec(source.text.slice(end, setting.end))?.[0] ?? "";
  return remove(
    after
      ? { start, end: end + separator.length }
      : { start: source.text.slice(0, start).search(/(?<![\s,])[\s,]*$/), end },
  );
}
