import type { Asked, Line, SkillFile } from "../../../protocol/rehearsal";
import { isMarkdownFileName } from "../../../protocol/requests";
import { formOf } from "../../intake/form";
import type { Document } from "../../model/document";
import { describesOptions, hasPlaceholder, isPlaceholder } from "../../model/placeholders";
import { isFilledIn, literalOf, type Question, type QuestionSet } from "../../model/question";
import { readDocument } from "../../notations/read-document";
import type { Span } from "../../text/span";
import { isQuestion } from "./wording";

const OPENING_QUOTE = /["“„«「]/;

/** A Markdown file of the skill, as the model was given it. */
export interface Script extends SkillFile {
  document: Document;
}

export interface WrittenOption {
  label: string;
  /** Empty where none is given, or the model is to fill it in. */
  description: string;
  /** The model is to put its own words there. */
  isTemplate: boolean;
  isCertain: boolean;
}

/** What a skill lays down for one question, and what it leaves to the model. */
export interface Written {
  script: Script;
  set: QuestionSet;
  question: Question;
  place: Line["place"];
  header: string;
  text: string;
  /** `words`: these are the words to ask. `template`: with placeholders filled in. `none`: the model words it. */
  wording: "words" | "template" | "none";
  /** Absent where the skill does not say. */
  control: Asked["control"] | undefined;
  options: WrittenOption[];
  /** It may be asked with more options than it shows. */
  isOpenEnded: boolean;
}

export function readScripts([main, ...others]: readonly SkillFile[]): Script[] {
  if (!main) return [];
  const document = readDocument({ ...main, name: main.path });
  const sides = others.filter(({ path }) => isMarkdownFileName(path));
  const read = (file: SkillFile): Document =>
    readDocument({ ...file, name: file.path, isInSkill: true, skillTools: document.tools });
  return [{ ...main, document }, ...sides.map((file) => ({ ...file, document: read(file) }))];
}

export function placeIn({ uri, path, document }: Script, span: Span = { start: 0, end: 0 }): Line["place"] {
  return { uri, path, range: document.source.rangeOf(span) };
}

export function writtenIn(script: Script): Written[] {
  return script.document.asked.flatMap((set) =>
    formOf(script.document, set).cards.map((card, index) => {
      const question = set.questions[index] as Question;
      const { options: list } = question;
      const options = list?.items.length ? optionsOf(set, question) : card.options.map(fixedOption);
      const statesControl = options.length > 0 && (set.strictness !== "loose" || !!question.values.multiSelect);
      return {
        script,
        set,
        question,
        place: placeIn(script, question.text ?? question),
        header: card.header,
        text: card.question,
        wording: wordingOf(script.document, set, question),
        control: statesControl ? card.control : undefined,
        options,
        isOpenEnded: card.isOpenEnded || question.isDamaged || !!list?.isOpenEnded || (!list && options.length === 0),
      };
    }),
  );
}

function wordingOf({ source }: Document, set: QuestionSet, question: Question): Written["wording"] {
  const text = literalOf(question.text);
  if (!text?.value) return "none";
  // "Ask which crop they grow:" tells the model what to ask, not how. A quotation is the words themselves.
  const isQuoted = OPENING_QUOTE.test(source.text.slice(text.start - 1, text.start + 1));
  if (set.strictness === "loose" && !isQuoted && !isQuestion(text.value)) return "none";
  if (!isFilledIn(set, text)) return "words";
  return hasPlaceholder(text.value) && !isPlaceholder(text.value) ? "template" : "none";
}

/** Whether the skill puts two questions in one call. */
export function goTogether(a: Written, b: Written): boolean {
  const call = a.set.sharedCall;
  return a.set === b.set || (a.script === b.script && call !== undefined && call.start === b.set.sharedCall?.start);
}

function optionsOf(set: QuestionSet, { options }: Question): WrittenOption[] {
  return (options?.items ?? []).flatMap(({ label, description, isCertain }) => {
    if (!label) return [];
    const said = literalOf(description);
    return {
      label: label.value,
      description: said && !isFilledIn(set, said) ? said.value : "",
      isTemplate: label.form === "computed" || (set.strictness !== "exact" && describesOptions(label.value)),
      isCertain,
    };
  });
}

/** The Yes and No that a host supplies. */
function fixedOption({ label }: Asked["options"][number]): WrittenOption {
  return { label, description: "", isTemplate: false, isCertain: true };
}
