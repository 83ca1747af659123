import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  Parser,
  parseDocument,
  type Node as YamlNode,
} from "yaml";
import { Budget, checkNesting } from "../text/limits";
import { byStart, indexAtOrBefore } from "../text/span";
import type { Field, Node, Parsed, ParseError } from "./tree";

/** The library recurses as deep as the text nests, and may keep an error for every token, so a dry run counts both. */
function checkLimits(yaml: string, offset: number): void {
  const budget = new Budget();
  const parser = new Parser();
  for (const token of new Lexer().lex(yaml)) {
    Array.from(parser.next(token));
    budget.spend("YAML tokens", offset + parser.offset);
    // Besides the open collections, the stack holds the document and a scalar.
    checkNesting(parser.stack.length - 2, offset + parser.offset);
  }
}

/** Reads YAML with the `yaml` library, which goes on after an error. `yaml` starts at `offset`. */
export function readAnyYaml(yaml: string, offset: number): Pick<Parsed, "root" | "errors"> {
  checkLimits(yaml, offset);
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
  const errors: ParseError[] = document.errors
    .map(({ pos, message }) => ({ start: offset + pos[0], end: offset + pos[1], message }))
    .sort(byStart);

  const anchors = new Set<string>();
  const aliasErrors: ParseError[] = [];

  function convert(node: YamlNode, depth: number): Node {
    const [from = 0, to = from] = node.range ?? [];
    const start = offset + from;
    const end = start + yaml.slice(from, to).trimEnd().length;
    if (node.anchor) anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source))
      aliasErrors.push({ start, end, message: "A value that starts with * must be in quotes" });
    if (!isMap(node) && !isSeq(node)) {
      const value = isScalar(node) ? node.value : undefined;
      if (typeof value === "string") return { kind: "string", start, end, value };
      return { kind: "raw", start, end, value: yaml.slice(from, end - offset) };
    }
    checkNesting(depth, start);
    const damaged = (errors[indexAtOrBefore(errors, offset + to)]?.start ?? -1) >= start;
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
    return [{ start: name.start, end: given?.end ?? Math.min(name.end + 1, offset + yaml.length), name, value: given }];
  }

  const empty: Node = { kind: "raw", start: offset, end: offset, value: "" };
  const root = document.contents ? convert(document.contents, 1) : empty;
  return { root, errors: [...errors, ...aliasErrors].sort(byStart) };
}
