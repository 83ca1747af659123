import { plural } from "../../protocol/wording";
import { describeField } from "../hosts/describe";
import { demands, describeLimit } from "../hosts/host";
import { payloadLine } from "../hosts/payload";
import { PAYLOAD_MARKER } from "../hosts/widget";
import { asCodeBlock } from "../markdown/escape";
import { type Document, questionAt, setAt } from "../model/document";
import { isBlock, type Question, type QuestionSet } from "../model/question";
import { symbolAt } from "../model/symbols";
import { notationOf } from "../notations";
import { type Span, touches } from "../text/span";
import { describeQuestion } from "./describe-question";

export interface Hover {
  span: Span;
  markdown: string;
}

export function hover(document: Document, offset: number): Hover | undefined {
  const set = setAt(document, offset);
  const symbol = symbolAt(document, offset);
  if (symbol && !set) return { span: symbol.at, markdown: describeQuestion(symbol.question) };
  if (symbol) {
    const { key, labels } = symbol.question;
    const label = symbol.kind === "label" ? symbol.declaration : labels[0];
    const line = payloadLine([[key?.value ?? "…", label?.value ?? "…"]]);
    return { span: symbol.declaration, markdown: `In the payload, this reads:\n\n${asCodeBlock(line)}` };
  }
  const question = set && questionAt(set, offset);
  const field = set && question && hoverInQuestion(set, question, offset);
  return field ?? (set && touches(set.name, offset) ? { span: set.name, markdown: describeSet(set) } : undefined);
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
