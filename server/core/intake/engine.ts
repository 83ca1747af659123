// Plays a host's part in one round of questions and answers. The preview and the tests share it, so that they agree.

import type { Card, Form, Observation, Selections } from "../../protocol/form";
import type { Asked } from "../../protocol/rehearsal";
import type { TestFailure } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import type { Pair } from "../hosts/payload";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import { quoted } from "../text/words";
import { type Answer, pairOf, REPLY_SHAPES } from "./replies";

export interface Intake {
  answered: { card: Card; answer: Answer }[];
  payload: string;
}

/** A test answers one card many times. */
const OFFERED = new WeakMap<Asked, Set<string>>();

function shapeOf(form: Form): (typeof REPLY_SHAPES)["payload"] {
  return REPLY_SHAPES[(hostById(form.host) ?? WIDGET).reply.shape];
}

/** Turns one submission into what the skill receives. A selection that its card does not offer is no answer. */
export function collect(form: Form, selections: Selections): Intake {
  const answered = form.cards.flatMap((card, index) => {
    const answer = answerTo(card, selections[index] ?? []);
    return answer ? [{ card, answer }] : [];
  });
  return { answered, payload: shapeOf(form).write(answered.map(({ answer }) => answer)) };
}

export function answerTo(card: Asked, selection: readonly string[]): Answer | undefined {
  const offered = OFFERED.get(card) ?? new Set(card.options.map(({ label }) => label));
  OFFERED.set(card, offered);
  const isOffered = (value: string): boolean => offered.has(value);
  const labels = selection.filter(isOffered);
  const takesText = card.hasOther || card.control === "text";
  const freeText = takesText ? selection.find((value) => !isOffered(value) && value.trim()) : undefined;
  const count = labels.length + Number(freeText !== undefined);
  return count === 1 || (count > 1 && card.control !== "single") ? { key: card.key, labels, freeText } : undefined;
}

/** Holds what was observed to the intake contract: presented once, all drawn, all answered, and read back exactly. */
export function judge(
  form: Form,
  { presentations, selections, fault }: Observation,
): Intake & { failures: TestFailure[] } {
  const { failures: afterwards, ...intake } = judgeAnswers(form, selections ?? []);
  const { cards, range } = form;
  if (fault) return { ...intake, failures: [{ message: fault, range }] };
  const drawn = presentations[0] ?? [];
  const changed = drawn.length === cards.length ? cards.findIndex((card, index) => card.question !== drawn[index]) : -1;
  const card = cards[changed];
  const failures = [
    ...miscount(form, "The questions must go out together, in one presentation.", 1, presentations.length),
    ...miscount(form, `All ${plural(cards.length, "question")} must be drawn.`, cards.length, drawn.length),
    ...(card ? [failureOf(card, "was drawn with another text", card.question, drawn[changed] ?? "")] : []),
    ...afterwards,
  ];
  return { ...intake, failures };
}

/** The part of the contract that needs no presenter: all answered, and read back exactly. */
export function judgeAnswers(form: Form, selections: Selections): Intake & { failures: TestFailure[] } {
  const intake = collect(form, selections);
  const unanswered = miscount(
    form,
    "Every question must come back with an answer.",
    form.cards.length,
    intake.answered.length,
  );
  return { ...intake, failures: [...unanswered, ...misreadings(form, intake)] };
}

function miscount({ range }: Form, message: string, expected: number, actual: number): TestFailure[] {
  return expected === actual ? [] : [{ message, expected: String(expected), actual: String(actual), range }];
}

function misreadings(form: Form, { answered, payload }: Intake): TestFailure[] {
  const shape = shapeOf(form);
  const show = (pairs: readonly Pair[]): string =>
    pairs.map((pair) => pair.map((text) => JSON.stringify(text)).join(" = ")).join(", ");
  const pairs = shape.read(
    payload,
    answered.map(({ answer }) => answer.key),
  );
  const readBack = new Map(pairs);
  const isLost = ({ answer }: Intake["answered"][number]): boolean => readBack.get(answer.key) !== pairOf(answer)[1];
  if (pairs.length === answered.length && readBack.size === answered.length && !answered.some(isLost)) return [];

  // One bad separator garbles its neighbours too, so blame the answers that fail on their own, or reuse a key.
  const keys = new Set<string>();
  const failures = answered.flatMap(({ card, answer }) => {
    const [expected, alone] = [show([pairOf(answer)]), show(shape.read(shape.write([answer]), [answer.key]))];
    const isRepeat = keys.size === keys.add(answer.key).size;
    if (alone !== expected) return [failureOf(card, "does not read back from the payload", expected, alone)];
    return isRepeat
      ? [failureOf(card, "comes back under a name that is taken", "a name of its own", quoted(answer.key))]
      : [];
  });
  const expected = show(answered.map(({ answer }) => pairOf(answer)));
  return failures.length > 0
    ? failures
    : [{ message: "The payload does not read back.", expected, actual: show(pairs), range: form.range }];
}

function failureOf(card: Card, what: string, expected: string, actual: string): TestFailure {
  return { message: `${quoted(card.question)} ${what}.`, question: card.question, expected, actual, range: card.range };
}
