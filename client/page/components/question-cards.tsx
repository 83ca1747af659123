// The parts that every panel shares, so that a question looks and is answered the same way everywhere.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, Selections } from "../../../server/protocol/form";
import { type Answer, isComplete, isGiven, NO_ANSWER, selectionsOf } from "../../identity/answer";
import { QuestionCard } from "./question-card";

interface Props {
  cards: readonly Card[];
  /** One for each card. A missing one is no answer yet. */
  answers: readonly Answer[];
  onAnswers(answers: Answer[]): void;
  onSubmit(selections: Selections): void;
  /** For cards that follow a file as it is edited: the id of each, and of the one under the cursor. */
  source?: { ids: readonly number[]; currentId: number | undefined };
  /** Puts the focus on the first card when they appear. */
  takesFocus?: boolean;
}

/** The questions of one call, with their progress and their one Submit button. */
export function QuestionCards({ cards, answers, onAnswers, onSubmit, source, takesFocus = false }: Props): VNode {
  const form = useRef<HTMLDivElement>(null);
  const [restarts, setRestarts] = useState(0);
  useLayoutEffect(() => {
    const first = form.current?.querySelector(".control");
    const input = first?.querySelector<HTMLElement>(":checked") ?? first?.querySelector<HTMLElement>("input, button");
    if (takesFocus || restarts > 0) input?.focus();
  }, [takesFocus, restarts]);

  const given = cards.map((_, index) => answers[index] ?? NO_ANSWER);
  const selections = selectionsOf(cards, given);
  const answered = selections.filter((selection) => selection.length > 0).length;
  const submit = (): unknown => isComplete(selections) && onSubmit(selections);
  const submitOnEnter = ({ key, target, isComposing }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) submit();
  };
  function startOver(): void {
    onAnswers([]);
    setRestarts(restarts + 1);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a <form> takes quadratic time to fill with inputs.
    <div ref={form} key={restarts} class="cards" onKeyDown={submitOnEnter}>
      {cards.map((card, index) => (
        <QuestionCard
          key={source?.ids[index] ?? index}
          card={card}
          defaultTag={cards.length > 1 ? `Question ${index + 1}` : ""}
          answer={given[index] ?? NO_ANSWER}
          onAnswer={(answer) => onAnswers(given.with(index, answer))}
          hasSource={source !== undefined}
          isCurrent={source?.currentId !== undefined && source.currentId === source.ids[index]}
        />
      ))}
      <div class="actions" style={{ "--done": answered / cards.length }}>
        <span class="progress" role="status">
          {answered} of {cards.length} answered
        </span>
        <button type="button" class="quiet" disabled={!given.some(isGiven)} onClick={startOver}>
          Start over
        </button>
        <button type="button" class="primary" onClick={submit} disabled={!isComplete(selections)}>
          Submit
        </button>
      </div>
    </div>
  );
}
