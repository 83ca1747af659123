import { plural } from "../../protocol/wording";
import { describeField } from "../hosts/describe";
import { demands, describeLimit } from "../hosts/host";
import { payloadLine } from "../hosts/payload";
import { PAYLOAD_MARKER } from "../hosts/widget";
import { asCodeBlock } from "../markdown/escape";
import { type Document, questionAt, setAt } from "../model/document";
import { isBlock, type Question, type QuestionSet } from "../model/question";
import type { Skill } from "../model/skill";
import { Symbols } from "../model/symbols";
import { notationOf } from "../notations";
import { stringLiteral } from "../syntax/quotes";
import { type Span, touches } from "../text/span";
import { describeQuestion } from "./describe-question";
import { describeKeyAt } from "./frontmatter";
import { whyReadAt } from "./why-read";

const ANSWERS = "answers";
const MOST_KEYS_SHOWN = 12;

export interface Hover {
  span: Span;
  markdown: string;
}

/** `besideVsCode` is for an editor that describes some frontmatter keys itself. */
export function hover(document: Document, offset: number, skill?: Skill, besideVsCode = false): Hover | undefined {
  if (offset < document.markdown.frontmatter.bodyStart) return describeKeyAt(document, offset, besideVsCode);
  const set = setAt(document, offset);
  const symbols = new Symbols(document, skill);
  const symbol = symbols.at(offset);
  if (!set && !symbol) return hoverOnAnswers(symbols, offset) ?? whyReadAt(document, offset);
  if (symbol && (symbol.set ? !touches(symbol.declaration, offset) : !set))
    return { span: symbol.at, markdown: describeQuestion(symbol.question, symbol.option) };
  if (symbol && !symbol.set) {
    const { key, labels } = symbol.question;
    const label = symbol.kind === "label" ? symbol.declaration : labels[0];
    const line = payloadLine([[key?.value ?? "…", label?.value ?? "…"]]);
    return { span: symbol.declaration, markdown: `In the payload, this reads:\n\n${asCodeBlock(line)}` };
  }
  const question = set && questionAt(set, offset);
  const field = set && question && hoverInQuestion(set, question, offset);
  if (field || !set) return field;
  const why = whyReadAt(document, offset);
  if (!touches(set.name, offset)) return why;
  return { span: set.name, markdown: [describeSet(set), ...(why ? [why.markdown] : [])].join("\n\n") };
}

/** The word that opens `answers["…"]` or `answers = { … }`. */
function hoverOnAnswers({ document: { source, markdown }, questions }: Symbols, offset: number): Hover | undefined {
  const start = source.text.lastIndexOf(ANSWERS, offset);
  const span = { start, end: start + ANSWERS.length };
  const isWord = start >= 0 && touches(span, offset) && !/[\w.]/.test(source.text.charAt(start - 1));
  if (!isWord || !/^(?:\[|[ \t]*=[ \t]*\{)/.test(source.text.slice(span.end, span.end + 20))) return undefined;
  return questions.length > 0 && markdown.isOwn(start) ? { span, markdown: describeAnswers(questions) } : undefined;
}

function describeAnswers(questions: readonly Question[]): string {
  const entries = questions.slice(0, MOST_KEYS_SHOWN).map(({ key, labels }) => {
    const type = labels.map(({ value }) => stringLiteral(value)).join(" | ") || "string";
    return `  ${stringLiteral(key?.value ?? "")}: ${type}`;
  });
  const rest = questions.length - entries.length;
  const lines = [`${ANSWERS}: {`, ...entries, ...(rest > 0 ? [`  // and ${rest} more`] : []), "}"];
  return `${asCodeBlock(lines.join("\n"), "typescript")}\n\nThe label that the user chose for each key, read from the line after \`${PAYLOAD_MARKER}\`.`;
}

function hoverInQuestion(set: QuestionSet, question: Question, offset: number): Hover | undefined {
  for (const { name, value, spec } of notationOf(set).fieldsOf(set, question)) {
    const span = [name, spec?.name === "type" ? value : undefined].find((part) => part && touches(part, offset));
    if (span && spec) return { span, markdown: describeField(set.host, spec) };
  }
  return undefined;
}

function describeSet(set: QuestionSet): string {
  const { host, name, questions } = set;
  const shape = `{ ${host.fields.map((field) => field.name).join(", ")} }`;
  const count = `This one has ${plural(questions.length, "question")}.`;
  if (host.isFlat)
    return `${asCodeBlock(`${host.tool}(${shape})`, "typescript")}\n\n${demands(host, "hard")} one question in a call.`;
  if (!isBlock(set)) {
    const limits = `${demands(host, host.questions.strength)} ${describeLimit(host.questions)} questions in a call, each with ${describeLimit(host.options)} options.`;
    return `${asCodeBlock(`${host.tool}({ questions: ${shape}[] })`, "typescript")}\n\n${limits} ${count}`;
  }
  const example = host.fields.map((field) => `  ${field.name}: ${field.example}`).join(",\n");
  return [
    asCodeBlock(`${name.value}: ${shape}[]`, "typescript"),
    `The questions that the ${host.name} shows together at Step 0. A list may have any number, each with ${describeLimit(host.options)} options and a key of its own. ${count}`,
    `The skill receives \`${PAYLOAD_MARKER}\` and a line of \`Key: Value | Key: Value\`. Example:`,
    asCodeBlock(`QUESTIONS = [{\n${example}\n}]`, "typescript"),
  ].join("\n\n");
}
