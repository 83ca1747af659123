import type { Host } from "../../hosts/host";
import { toolsNamed } from "../../hosts/tools";
import { parseSketch } from "../../syntax/parser";
import { fieldNamed, type ListNode, type Node, type ObjectNode } from "../../syntax/tree";
import { parseYaml } from "../../syntax/yaml";
import type { Source } from "../../text/source";
import type { Span } from "../../text/span";
import { sortFields } from "./fields";
import { readQuestion, stateOf, type TreeSet } from "./question";
import type { Reading } from "./values";

/** A bracket, a keyword argument, or a field that ends in a comma. Anything else is read as YAML. */
const CODE = /[({[]|\w+[ \t]*=|[^\n]{0,500}(?:["'\]}]|true|false),[ \t]*(?:\/\/[^\n]*)?\r?\n/y;
const YAML_KEY = /^["']?([\w-]+)["']?[ \t]*:(?:\s|$)/;
/** How deep a question list may sit in a wrapper such as `{ name, input: { questions } }`. */
const WRAPPER_DEPTH = 2;
/** Starting the YAML library costs about as much as reading this many characters. */
const SMALLEST_YAML = 100;

/** Reads the data of one call from the start of `region`. `end` says how far it read, even if it found no call. */
export function readSketch(source: Source, region: Span, named: Host): { end: number; call?: TreeSet } {
  const { text } = source;
  CODE.lastIndex = region.start;
  const notation = CODE.test(text) ? "code" : "yaml";
  const yaml = notation === "yaml" ? yamlExtent(source, region) : undefined;
  if (yaml) source.budget.spend("characters of YAML", yaml.start, Math.max(SMALLEST_YAML, yaml.end - yaml.start));
  const { root, ...parsed } = yaml ? parseYaml(text, yaml, true) : parseSketch(source, region);
  if (yaml) source.budget.spend("syntax errors", yaml.start, parsed.errors.length);
  const isInvoked = text[region.start] === "(";
  const closer = isInvoked && root.start > region.start ? /^[\s,]*\)/.exec(text.slice(root.end, root.end + 80)) : null;
  const end = root.end + (closer?.[0].length ?? 0);
  const found = findQuestions(root, WRAPPER_DEPTH);
  const host = named.sharesName && found?.kind === "object" ? flatNamesake(named, found) : named;
  if (!found || !host) return { end: yaml?.end ?? end };

  const list = found.kind === "list" ? found : undefined;
  const reading: Reading = { source, host, strictness: "sketch", notation, comments: parsed.comments };
  const questions = (list?.items ?? [found]).filter(isQuestion).map((node) => readQuestion(reading, node));
  const first = root.kind === "object" && root.fields[0]?.start === root.start ? root.fields[0].name : undefined;
  const name = { start: root.start, end: first?.end ?? root.start + 1, value: host.tool };
  const span = { start: root.start, end };
  const call: TreeSet = {
    host,
    strictness: "sketch",
    confidence: "declared",
    notation,
    ...span,
    name,
    list,
    argument: isInvoked && root.kind === "object" && fieldNamed(root, "questions")?.value === found ? root : undefined,
    questions,
    ...stateOf(found, questions),
    ...parsed,
  };
  return { end: yaml?.end ?? end, call };
}

/** Many products have a tool of such a name, so one question is a host's only if it has its options, and no other field. */
function flatNamesake({ tool }: Host, question: ObjectNode): Host | undefined {
  return toolsNamed(tool).find(({ isFlat, fields: specs }) => {
    const { fields, oddities } = sortFields(question, specs, "sketch");
    return isFlat && fields.options && oddities.length === 0;
  });
}

function isQuestion(node: Node): node is ObjectNode {
  return node.kind === "object" && node.fields.some(({ name }) => /^(?:question|options|header)$/i.test(name.value));
}

function findQuestions(node: Node | undefined, depth: number): ListNode | ObjectNode | undefined {
  if (node?.kind === "list") return node.items.some(isQuestion) ? node : undefined;
  if (node?.kind !== "object") return undefined;
  const declared = fieldNamed(node, "questions")?.value;
  if (declared?.kind === "list")
    return declared.items.every((item) => item.kind === "object") ? declared : findQuestions(declared, 0);
  const { fields } = node;
  if (isQuestion(node)) return node;
  if (depth === 0) return undefined;
  return fields.map(({ value }) => findQuestions(value, depth - 1)).find((found) => found !== undefined);
}

/** The lines of one YAML value: up to an outdented line, prose, or a repeated key that starts the next question. */
function yamlExtent(source: Source, region: Span): Span {
  const start = source.lineStart(region.start);
  const margin = region.start - start;
  const isSequence = source.text[region.start] === "-";
  const keys = new Set<string>();
  let end = region.start;
  for (let from = start; from < region.end; ) {
    const next = Math.min(source.find("\n", from) + 1, region.end);
    const line = source.text.slice(from, next);
    const indent = line.search(/\S/);
    if (indent >= 0 && indent <= margin && line[indent] !== "#") {
      const key = YAML_KEY.exec(line.slice(indent))?.[1]?.toLowerCase();
      const isItem = /^-\s/.test(line.slice(indent));
      const continues = indent === margin && (isItem || (!isSequence && key !== undefined && !keys.has(key)));
      if (!continues) break;
      if (key) keys.add(key);
    }
    end = next;
    from = next;
  }
  return { start: end > region.start ? start : end, end };
}
