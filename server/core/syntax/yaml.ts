import { type Span, spanOfMatch, type Text } from "../text/span";
import { readAnyYaml } from "./any-yaml";
import { readSoundYaml } from "./sound-yaml";
import type { Node, Parsed } from "./tree";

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

function withMarksShown(node: Node): Node {
  const shown = <T extends Text>(text: T): T => ({
    ...text,
    value: text.value.replaceAll(HIDDEN_COLON, ":").replaceAll(HIDDEN_HASH, "#"),
  });
  if (node.kind === "list") return { ...node, items: node.items.map(withMarksShown) };
  if (node.kind !== "object") return shown(node);
  const fields = node.fields.map((field) => ({
    ...field,
    name: shown(field.name),
    value: field.value && withMarksShown(field.value),
  }));
  return { ...node, fields };
}

/** Parses a stretch of YAML into the same tree as the other notations. Repeated keys are kept, not reported. */
export function parseYaml(text: string, region: Span, isSketch = false): Parsed {
  const written = text.slice(region.start, region.end);
  const yaml = isSketch ? withMarksHidden(written) : written;
  const sound = readSoundYaml(yaml, region.start);
  const { root, errors } = sound ? { root: sound, errors: [] } : readAnyYaml(yaml, region.start);
  const comments = [...yaml.matchAll(/(?<=^|\s)#.*/g)].map((match) => spanOfMatch(match, region.start));
  return { root: yaml === written ? root : withMarksShown(root), errors, comments, curlyStrings: [] };
}
