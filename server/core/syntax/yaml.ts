import { isAlias, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, type Node as YamlNode } from "yaml";
import { checkNesting } from "../text/limits";
import { byStart, indexAtOrBefore, type Span, spanOfMatch } from "../text/span";
import type { Field, Node, Parsed, ParseError } from "./tree";

/** A model reads `question: Found 3: fix which?` as it was meant, so in a sketch such a colon is hidden from YAML. */
const PLAIN_VALUE = /(?<=\w: )(?<=^[ \t-]{0,200}\w{1,40}: )[^\s"'[{|>#].*/gm;
/** Nor does it take `PR #12` or `Post to #general` for text and a comment. */
const PLAIN_TEXT = /^[ \t-]{0,200}(?:(?:question|label|description): |- (?!\w+: ))[^\s"'[{|>#].*/gim;
const HIDDEN_COLON = "\uFDD0";
const HIDDEN_HASH = "\uFDD1";

function withMarksHidden(yaml: string): string {
  return yaml
    .replace(PLAIN_VALUE, (value) => value.replace(/:(?=\s|$)/g, HIDDEN_COLON))
    .replace(PLAIN_TEXT, (line) => line.replace(/(?<=\S )#(?=\S)/g, HIDDEN_HASH));
}

/** Parses a stretch of YAML into the same tree as the other notations. Repeated keys are kept, not reported. */
export function parseYaml(text: string, region: Span, isSketch = false): Parsed {
  const written = text.slice(region.start, region.end);
  const yaml = isSketch ? withMarksHidden(written) : written;
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
  const errors: ParseError[] = document.errors
    .map(({ pos, message }) => ({ start: region.start + pos[0], end: region.start + pos[1], message }))
    .sort(byStart);

  const anchors = new Set<string>();
  const aliasErrors: ParseError[] = [];

  function convert(node: YamlNode, depth: number): Node {
    const [from = 0, to = from] = node.range ?? [];
    const start = region.start + from;
    const end = start + yaml.slice(from, to).trimEnd().length;
    if (node.anchor) anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source))
      aliasErrors.push({ start, end, message: "A value that starts with * must be in quotes" });
    if (!isMap(node) && !isSeq(node)) {
      const value = isScalar(node) ? node.value : undefined;
      if (typeof value === "string")
        return { kind: "string", start, end, value: value.replaceAll(HIDDEN_COLON, ":").replaceAll(HIDDEN_HASH, "#") };
      return { kind: "raw", start, end, value: text.slice(start, end) };
    }
    checkNesting(depth, start);
    const damaged = (errors[indexAtOrBefore(errors, region.start + to)]?.start ?? -1) >= start;
    if (isMap(node)) {
      const fields = node.items.flatMap((pair) => fieldOf(pair, depth));
      return { kind: "object", start, end, fields, closed: true, damaged };
    }
    const items = node.items.filter(isNode).map((item) => convert(item, depth + 1));
    return { kind: "list", start, end, items, closed: true, damaged };
  }

  function fieldOf({ key, value }: Pair, depth: number): Field[] {
    const name = isNode(key) ? convert(key, depth + 1) : undefined;
    if (name?.kind !== "string" && name?.kind !== "raw") return [];
    const node = isNode(value) ? convert(value, depth + 1) : undefined;
    const given = node && node.end > node.start ? node : undefined;
    return [{ start: name.start, end: given?.end ?? Math.min(name.end + 1, region.end), name, value: given }];
  }

  const empty: Node = { kind: "raw", start: region.start, end: region.start, value: "" };
  const comments = [...yaml.matchAll(/(?<=^|\s)#.*/g)].map((match) => spanOfMatch(match, region.start));
  const root = document.contents ? convert(document.contents, 1) : empty;
  return { root, errors: [...errors, ...aliasErrors].sort(byStart), comments, curlyStrings: [] };
}
