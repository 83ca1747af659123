// Authors' calls are half-typed, or full of pseudo-code, so an ordinary parser would give up on them. The parsers in
// this folder recover from errors, and give code and YAML this one kind of tree.

import { type Fix, replace } from "../text/edit";
import type { Span, Text } from "../text/span";

export interface StringNode extends Text {
  kind: "string";
}

/** Anything else in a value's place: a number, a name, an expression, a placeholder or unquoted text. */
export interface RawNode extends Text {
  kind: "raw";
}

interface Container extends Span {
  /** Its closing bracket is really there. */
  closed: boolean;
  /** It holds an error with no certain repair, so what seems to be missing may only be unread. */
  damaged: boolean;
}

export interface ListNode extends Container {
  kind: "list";
  items: Node[];
}

export interface ObjectNode extends Container {
  kind: "object";
  fields: Field[];
}

export interface Field extends Span {
  name: Text;
  value: Node | undefined;
}

export type Node = StringNode | RawNode | ListNode | ObjectNode;

/** A syntax error. After one with a safe fix, the tree is the one that the fixed text gives. */
export interface ParseError extends Span {
  message: string;
  fix?: Fix;
}

/** Every notation parses to this, whatever the input. */
export interface Parsed<Root extends Node = Node> {
  root: Root;
  errors: ParseError[];
  comments: Span[];
  /** Strings with a typographic quote as a delimiter. */
  curlyStrings: Text[];
}

export function isString(node: Node): node is StringNode {
  return node.kind === "string";
}

export function asString(node: Node | undefined): StringNode | undefined {
  return node?.kind === "string" ? node : undefined;
}

export function fieldNamed(object: ObjectNode, lowerCaseName: string): Field | undefined {
  return object.fields.find((field) => field.name.value.toLowerCase() === lowerCaseName);
}

/** The error of a mark that should be `meant`, or should not be there at all. */
export function wrongMark(mark: Text, meant: string | undefined, safety: Fix["safety"]): ParseError {
  const shown = (text: string): string => (text === '"' ? `'${text}'` : `"${text}"`);
  const [message, title] = meant
    ? [`Expected ${shown(meant)} here, not ${shown(mark.value)}.`, `Change to ${shown(meant)}`]
    : [`This ${shown(mark.value)} does not belong here. Remove it.`, `Remove ${shown(mark.value)}`];
  return { start: mark.start, end: mark.end, message, fix: { title, safety, edits: [replace(mark, meant ?? "")] } };
}
