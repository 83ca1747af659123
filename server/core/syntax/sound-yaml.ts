import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
  YAMLException,
} from "js-yaml";
import type { Span } from "../text/span";
import type { Field, Node } from "./tree";

/** Deeper YAML is left to the full reader, which knows our limit on nesting. */
const MAX_DEPTH = 20;
/** The two libraries disagree on some of these: tabs, control characters, explicit keys and document marks. */
const DISPUTED = /[^\P{Cc}\r\n]|\r(?!\n)|\uFEFF|^[ -]*[?:](?:\s|$)|^ *(?:---|\.\.\.|%)/mu;
/** The header of a block scalar with no comment and no stated indentation, up to the scalar's first line. */
const BLOCK_HEADER = /[|>][+-]? *\r?\n$/;
const LONGEST_BLOCK_HEADER = 20;
const FLOW_CLOSER = /[\s,]*[\]}]/y;
const COMMENT_FOLLOWS = /\s*#/y;

/** The events do not say where this node lies, or it has a tag, an anchor or a key that is no scalar. */
class Unusual extends Error {}

/**
 * Reads everyday, error-free YAML with js-yaml, which is several times faster than `yaml` but stops at an error.
 * Anything else gives undefined. A property test holds the two readers to the same tree. `yaml` starts at `offset`.
 */
export function readSoundYaml(yaml: string, offset: number): Node | undefined {
  if (DISPUTED.test(yaml)) return undefined;
  try {
    return new TreeBuilder(yaml, offset).root();
  } catch (error) {
    if (error instanceof YAMLException || error instanceof Unusual) return undefined;
    throw error;
  }
}

class TreeBuilder {
  private readonly events: Event[];
  /** The first event opens the document. */
  private index = 1;

  constructor(
    private readonly yaml: string,
    private readonly offset: number,
  ) {
    this.events = parseEvents(yaml, { maxDepth: MAX_DEPTH });
  }

  root(): Node | undefined {
    const root = this.node();
    return this.index === this.events.length - 1 ? root : undefined;
  }

  /** The next node, or undefined where the value is left out. */
  private node(): Node | undefined {
    const event = this.events[this.index++];
    if (!event || !("tagStart" in event) || event.tagStart >= 0 || event.anchorStart >= 0) throw new Unusual();
    if (event.type === EVENT_ID.SCALAR) return event.valueStart < 0 ? undefined : this.scalar(event);
    const start = this.offset + event.start;
    if (event.type === EVENT_ID.MAPPING) {
      const fields = this.members(() => this.field());
      return { kind: "object", start, end: this.endOf(event, fields), fields, closed: true, damaged: false };
    }
    const items = this.members(() => this.item());
    return { kind: "list", start, end: this.endOf(event, items), items, closed: true, damaged: false };
  }

  private members<Member>(read: () => Member): Member[] {
    const members: Member[] = [];
    while (this.events[this.index]?.type !== EVENT_ID.POP) members.push(read());
    this.index++;
    return members;
  }

  private item(): Node {
    const item = this.node();
    if (!item) throw new Unusual();
    return item;
  }

  private field(): Field {
    const name = this.item();
    if (name.kind === "list" || name.kind === "object" || this.yaml[name.end - this.offset] !== ":")
      throw new Unusual();
    const value = this.node();
    return { start: name.start, end: value?.end ?? name.end + 1, name, value };
  }

  private scalar(event: ScalarEvent): Node {
    const { style, valueStart, valueEnd } = event;
    const value = getScalarValue(this.yaml, event);
    const isBlock = style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK;
    const isPlain = style === SCALAR_STYLE.PLAIN;
    const quote = isBlock || isPlain ? 0 : 1;
    const from = isBlock ? this.blockHeaderBefore(valueStart) : valueStart - quote;
    const start = this.offset + from;
    const end = start + this.yaml.slice(from, valueEnd + quote).trimEnd().length;
    if (end === start) throw new Unusual();
    const isText = !isPlain || typeof CORE_SCHEMA.resolveImplicitScalarTag(value).value === "string";
    return { kind: isText ? "string" : "raw", start, end, value };
  }

  private blockHeaderBefore(firstLine: number): number {
    const from = Math.max(0, firstLine - LONGEST_BLOCK_HEADER);
    const header = BLOCK_HEADER.exec(this.yaml.slice(from, firstLine));
    if (!header) throw new Unusual();
    return from + header.index;
  }

  private endOf({ start, style }: MappingEvent | SequenceEvent, members: readonly Span[]): number {
    const last = members.at(-1);
    const afterMembers = last ? last.end - this.offset : start + 1;
    if (style === COLLECTION_STYLE.BLOCK) {
      COMMENT_FOLLOWS.lastIndex = afterMembers;
      if (COMMENT_FOLLOWS.test(this.yaml)) throw new Unusual();
      return this.offset + afterMembers;
    }
    FLOW_CLOSER.lastIndex = afterMembers;
    // In `[a: b]` the mapping has no brackets of its own.
    if (start === (members[0]?.start ?? -1) - this.offset || !FLOW_CLOSER.test(this.yaml)) throw new Unusual();
    return this.offset + FLOW_CLOSER.lastIndex;
  }
}
