import type { FieldSpec } from "../hosts/host";
import type { Document } from "../model/document";
import type { Option, QuestionSet, Value } from "../model/question";
import type { Edit } from "../text/edit";
import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import type { Completion } from "./completion";
/** A question, with the set and the document that it stands in. */
export interface QuestionPlace<Set extends QuestionSet = QuestionSet> {
  document: Document;
  set: Set;
  question: Set["questions"][number];
}

/** A field of a question or of one of its options, as the author named it. */
export interface WrittenField {
  name: Text;
  value: Span | undefined;
  /** Absent if the host has no such field. */
  spec: FieldSpec | undefined;
}

/**
 * One way of writing questions. It is only ever handed the sets that it read, so it may keep its own syntax on them.
 * An edit that it cannot make well comes back as no edits, and is then not offered.
 */
export interface Notation<Set extends QuestionSet = QuestionSet> {
  /** Only the widget's notation has it. */
  addOption?(place: QuestionPlace<Set>, label: string): Edit[];
  /** Removes an option, or all from `first` to `last`. */
  removeOption(place: QuestionPlace<Set>, first: Option, last?: Option): Edit[];
  setText(source: Source, text: Value, value: string): Edit[];
  /** Keeps at most `size` options, the last of which leads to a follow-up question with the rest. */
  splitQuestion(place: QuestionPlace<Set>, size: number): Edit[];
  /** Starts a new call after every `size` questions. */
  splitCall(document: Document, set: Set, size: number): Edit[];
  fieldsOf(set: Set, question: Set["questions"][number]): WrittenField[];
  /** The set with its shorthands spelt out, for its values alone: the ranges are not the document's. */
  expand?(document: Document, set: Set): QuestionSet | undefined;
  /** Undefined if the cursor is not in the set. While it is being typed, a set may reach past its end. */
  complete(document: Document, set: Set, offset: number): Completion[] | undefined;
}
