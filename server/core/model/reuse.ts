import { asString, type Node, type ObjectNode } from "../syntax/tree";
import { changeBetween } from "../text/edit";
import { byStart, indexAtOrBefore, type Span } from "../text/span";
import type { Block } from "./blocks";
import type { Question } from "./question";
import { widgetQuestions } from "./symbols";

/**
 * Hands the parser the questions that an edit did not touch, so that a keystroke builds one question, not all.
 * They are moved to their new offsets in place, so the previous version must not be used afterwards.
 */
export class Reuse {
  private readonly questions: readonly Question[];
  /** Slips, comments and curly quotes are recorded beside the tree, so a question with any is parsed again. */
  private readonly extras: Span[];
  /** What changed, in the old text. */
  private readonly change: Span;
  private readonly shift: number;
  private readonly taken = new Map<ObjectNode, Question>();
  private next = 0;

  constructor(
    blocks: readonly Block[],
    oldText: string,
    private readonly text: string,
  ) {
    this.questions = widgetQuestions({ blocks });
    this.extras = blocks
      .flatMap(({ slips, comments, curlyStrings }): Span[] => [...slips, ...comments, ...curlyStrings])
      .sort(byStart);
    this.change = changeBetween(oldText, text);
    this.shift = text.length - oldText.length;
  }

  /** The old object whose text now stands at `start`. Ask in order of position. */
  objectAt(start: number, limit: number): ObjectNode | undefined {
    const { change, questions, extras, text } = this;
    const shift = start < change.start ? 0 : this.shift;
    while ((questions[this.next]?.node.start ?? Number.POSITIVE_INFINITY) < start - shift) this.next++;
    const question = questions[this.next];
    if (question?.node.start !== start - shift) return undefined;
    const { node } = question;
    const end = node.end + shift;
    const isUntouched = start < change.start ? node.end <= change.start : node.start >= change.end;
    // With a comma and a line break after it, nothing that follows depends on how it is laid out.
    const isApart = end < limit && text[end] === "," && (text[end + 1] === "\n" || text[end + 1] === "\r");
    const hasExtras = extras.length > 0 && (extras[indexAtOrBefore(extras, node.end - 1)]?.start ?? -1) >= node.start;
    if (!isUntouched || !isApart || hasExtras || !isPlain(question)) return undefined;
    this.next++;
    if (shift !== 0) move(node, shift);
    this.taken.set(node, question);
    return node;
  }

  questionOf(node: ObjectNode): Question | undefined {
    return this.taken.get(node);
  }
}

/** Four known fields that hold only strings parse the same way wherever they stand. */
function isPlain({ node, oddities, options, labels, fields }: Question): boolean {
  const isWhole = node.closed && !node.damaged && node.fields.length === 4 && oddities.length === 0;
  const holdsStrings = asString(fields.key?.value) && asString(fields.question?.value) && asString(fields.type?.value);
  return isWhole && !!holdsStrings && labels === options?.items;
}

function move(node: Node, shift: number): void {
  node.start += shift;
  node.end += shift;
  if (node.kind === "list") for (const item of node.items) move(item, shift);
  if (node.kind !== "object") return;
  for (const field of node.fields) {
    field.start += shift;
    field.end += shift;
    field.name.start += shift;
    field.name.end += shift;
    if (field.value) move(field.value, shift);
  }
}
