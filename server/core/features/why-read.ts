import { plural } from "../../protocol/wording";
import { type Document, setAt } from "../model/document";
import { MARKERS, type Reasons, reasonsAt, THRESHOLDS } from "../notations/reasons";
import { overlaps, type Span } from "../text/span";

const NEVER_FROM = -20;
const markerNamed = (name: string): string => `\`<!-- ${name} -->\``;

/** For a hover. It is quiet on the many lists that nobody would take for a question. */
export function whyReadAt(document: Document, offset: number): { span: Span; markdown: string } | undefined {
  const cursor = { start: offset, end: offset };
  const reasons = reasonsAt(document, cursor);
  const name = document.unread.find((each) => overlaps(each, cursor));
  if (reasons && (reasons.isContender || name))
    return { span: name ?? lineAround(document, offset), markdown: describe(document, reasons) };
  return name && { span: name, markdown: NOTHING_FOLLOWS };
}

/** For any line, counted from 0, as Markdown that also reads well in a terminal. */
export function whyReadOn(document: Document, line: number): string {
  const span = lineAround(document, document.source.offsetAt({ line, character: 0 }));
  if (document.tooLarge) return `This file was not read. ${document.tooLarge.message}`;
  const reasons = reasonsAt(document, span);
  if (reasons) return describe(document, reasons);
  const set = setAt(document, span.start) ?? setAt(document, span.end);
  if (set?.confidence === "declared")
    return `This is a part of \`${set.name.value}\`, which is read as written: ${plural(set.questions.length, "question")}.`;
  const options = set?.questions.find(({ end }) => end >= span.start);
  const below = options && reasonsAt(document, options.options ?? options);
  if (below) return describe(document, below);
  if (document.unread.some((name) => overlaps(name, span))) return NOTHING_FOLLOWS;
  if (!document.markdown.isOwn(span.start + Math.floor((span.end - span.start) / 2)))
    return "Not read as a question: this line stands in a comment, or in a fence that quotes another skill with its frontmatter.";
  return "Not read as a question: this line is not part of a call, a list, a table or a row of items.";
}

const NOTHING_FOLLOWS =
  "No question was read here. The model is told to ask, but no list of options follows, so it will write them itself.";

function lineAround({ source }: Document, offset: number): Span {
  return { start: source.lineStart(offset), end: source.lineEnd(offset) };
}

function describe(document: Document, reasons: Reasons): string {
  const { confidence, marker, signs, score, host } = reasons;
  const rows = signs.map(
    ({ weight, says }) => `- ${says} (${weight < NEVER_FROM ? "rules it out" : weight > 0 ? `+${weight}` : weight})`,
  );
  const isRuledOut = signs.some(({ weight }) => weight < NEVER_FROM);
  const sum = `The signs add up to ${score}. A question is likely from ${THRESHOLDS.likely}, and sure from ${THRESHOLDS.sure} if its tool is named for it.`;
  const overrule = confidence
    ? `If it is not a question, write ${markerNamed(MARKERS.notQuestion)} before it.`
    : `If it is a question, write ${markerNamed(MARKERS.question)} before it.`;
  if (marker) return `${verdictOn(document, reasons)}, because of the marker on line ${lineOf(document, marker)}.`;
  const cause = host || isRuledOut ? "" : ", because no question tool is named for it";
  return [
    `${verdictOn(document, reasons)}${cause}.`,
    rows.join("\n"),
    isRuledOut || !host ? overrule : `${sum} ${overrule}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function verdictOn(document: Document, { confidence, items, host }: Reasons): string {
  const [first] = items;
  const tool = host ? ` for \`${host.tool}\`` : "";
  if (confidence)
    return `Read as a question${tool} with ${first ? plural(items.length, "option") : "no written options"} (${confidence})`;
  return `Not read as a question${first ? `: ${plural(items.length, "item")} from line ${lineOf(document, first)}` : ""}`;
}

function lineOf({ source }: Document, { start }: Span): number {
  return source.positionAt(start).line + 1;
}
