import { PAYLOAD_MARKER } from "../../hosts/widget";
import type { Markdown } from "../../markdown/markdown";
import { isPlaceholder } from "../../model/placeholders";
import type { QuestionSet } from "../../model/question";
import type { KeyedReference } from "../../model/reference";
import { parseSketch } from "../../syntax/parser";
import { contentOf, decodeEscapes } from "../../syntax/quotes";
import { asString } from "../../syntax/tree";
import type { Source } from "../../text/source";
import { type Text, textOfMatch } from "../../text/span";
import { PayloadReader, payloadLineAfter } from "./payload-line";
import { readPlainWords } from "./plain-words";

const STRING = String.raw`(?:"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|[“”][^“”\n]{0,500}[“”]|‘[^\n\]]{0,500}?’(?!\w))`;
const START = /\banswers(?:\[|[ \t]*=[ \t]*\{)|\[Elicitation complete\]/g;
const INDEX = new RegExp(String.raw`[ \t]*(${STRING})[ \t]*\](?:\x60?[ \t]*[!=]==?[ \t]*\x60?(${STRING}))?`, "y");

export function readReferences(markdown: Markdown, blocks: readonly QuestionSet[]): KeyedReference[] {
  const { source } = markdown;
  const groups: KeyedReference[][] = [];
  let readUpTo = 0;
  let payloads: PayloadReader | undefined;
  for (const { start, end, value: opener } of markdown.scan(START, blocks, textOfMatch)) {
    if (start < readUpTo) continue;
    if (opener === PAYLOAD_MARKER) {
      const line = payloadLineAfter(source, start);
      if (!line) continue;
      payloads ??= new PayloadReader(source, blocks);
      groups.push(payloads.pairsIn(line).map((pair) => ({ form: "payload", ...pair })));
    } else if (opener.endsWith("[")) groups.push(inIndex(source, end, source.text[start - 1] === "."));
    else {
      const { root } = parseSketch(source, { ...markdown.reachFrom(start), start: end - 1 });
      readUpTo = root.end;
      for (const { name, value } of root.kind === "object" ? root.fields : []) {
        const label = asString(value);
        if (value) groups.push([{ form: "map", key: unquoted(source, name), value: label && unquoted(source, label) }]);
      }
    }
  }
  // A side file that shows a list of its own, as an example does, may be speaking of that one.
  const hasOwnList = blocks.length === 0 && groups.length > 0 && /\bQUESTIONS\s*=\s*\[/.test(source.text);
  const references = groups
    .flat()
    .map((reference) => (hasOwnList || showsNotation(reference) ? { ...reference, isTentative: true } : reference));
  return [...references, ...readPlainWords(markdown, blocks)];
}

/** `answers["<key>"]` and `answers["Key"] == "Value"` stand for any reference. */
function showsNotation({ key, value }: KeyedReference): boolean {
  return isPlaceholder(key.value) || (/^key$/i.test(key.value) && /^value$/i.test(value?.value ?? "value"));
}

function unquoted(source: Source, text: Text): Text {
  return { ...contentOf(source, text), value: text.value };
}

function inIndex({ text }: Source, from: number, isTentative: boolean): KeyedReference[] {
  INDEX.lastIndex = from;
  const [whole, key, value] = INDEX.exec(text) ?? [];
  if (!whole || !key) return [];
  const inside = (literal: string, start: number): Text => ({
    start: start + 1,
    end: start + literal.length - 1,
    value: decodeEscapes(literal.slice(1, -1)),
  });
  const compared = value ? inside(value, from + whole.length - value.length) : undefined;
  const isNegated = /\]\x60?[ \t]*!=/.test(whole);
  return [{ form: "index", key: inside(key, from + whole.indexOf(key)), value: compared, isNegated, isTentative }];
}
