import type { Span } from "../text/span";
import type { Field, Parsed } from "./tree";

/** `key: words`, where the words start with a letter and hold nothing that means anything to YAML. */
const PLAIN_LINE = /([A-Za-z][\w-]{0,200})(: +)(\p{L}[^\p{Cc}\uFEFF]*)\r?\n/uy;
const SPECIAL = /:(?: |$)| #|^(?:true|false|null)$/i;

/**
 * Most frontmatter is a few such lines, and the library would take longer over them than we do over a whole small skill.
 * Anything else gives undefined. A property test holds the two readers to the same result.
 */
export function parsePlainYaml(text: string, region: Span): Parsed | undefined {
  const fields: Field[] = [];
  for (let start = region.start; start < region.end; start = PLAIN_LINE.lastIndex) {
    PLAIN_LINE.lastIndex = start;
    const [, key, gap = "", value] = PLAIN_LINE.exec(text) ?? [];
    if (!key || !value || SPECIAL.test(key) || SPECIAL.test(value) || value !== value.trimEnd()) return undefined;
    const from = start + key.length + gap.length;
    const end = from + value.length;
    fields.push({
      start,
      end,
      name: { start, end: start + key.length, value: key },
      value: { kind: "string", start: from, end, value },
    });
  }
  const end = fields.at(-1)?.end;
  if (end === undefined) return undefined;
  return {
    root: { kind: "object", start: region.start, end, fields, closed: true, damaged: false },
    errors: [],
    comments: [],
    curlyStrings: [],
  };
}
