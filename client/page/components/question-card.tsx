import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../../server/protocol/form";
import type { Answer } from "../../identity/answer";
import { Choices } from "./choices";
import { Ranking, TextBox } from "./controls";
import { Inline } from "./inline";
import { Problems } from "./results";
import { useGoTo } from "./source-link";

const HINTS = { single: "", text: "", multiple: "Choose any that apply", ranking: "Put these in order" };
const CONTROLS = { single: Choices, multiple: Choices, ranking: Ranking, text: TextBox };
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;

/** What a question goes by: its text, its header, or else its options. */
export function nameOf({ question, header, options }: Card): string {
  return question.trim() || header.trim() || options.map(({ label }) => label).join(" / ");
}

interface Props {
  card: Card;
  /** What stands over a question that has no header. */
  defaultTag: string;
  answer: Answer;
  onAnswer(answer: Answer): void;
  /** A click on it goes to its source. */
  hasSource: boolean;
  /** The cursor is in its source. */
  isCurrent: boolean;
}

export function QuestionCard({ card, defaultTag, answer, onAnswer, hasSource, isCurrent }: Props): VNode {
  const id = useId();
  const goTo = useGoTo();
  const element = useRef<HTMLDivElement>(null);
  // It scrolls only when the cursor enters, so that typing never moves the page.
  useLayoutEffect(() => void (isCurrent && element.current?.scrollIntoView({ block: "nearest" })), [isCurrent]);

  const hasText = card.question.trim() !== "";
  const tag = card.header.trim() || defaultTag;
  const isUnanswerable = card.control !== "text" && card.options.length === 0;
  const hints = [
    isUnanswerable ? "No options yet" : HINTS[card.control],
    card.isOpenEnded && "The model decides the options when the skill runs",
  ].filter(Boolean);
  const question = hasText ? <Inline text={card.question} /> : "(no text is written for this question)";
  const Control = CONTROLS[card.control];
  const jump = (): void => void (window.getSelection()?.toString() || goTo(card));
  return (
    <div
      ref={element}
      class={card.problems.some(({ severity }) => severity === "error") ? "card faulty" : "card"}
      dir={RIGHT_TO_LEFT.test(card.question) ? "rtl" : "ltr"}
      aria-current={isCurrent || undefined}
    >
      {tag && (
        <p class="tag" dir="auto">
          <Inline text={tag} />
        </p>
      )}
      <h2 id={id} class={hasText ? "question" : "question blank"} dir="auto">
        {hasSource ? (
          <button type="button" title="Go to this question in the source" onClick={jump}>
            {question}
          </button>
        ) : (
          question
        )}
      </h2>
      {hints.length > 0 && (
        <p class="hint" dir="ltr">
          {hints.join(" · ")}
        </p>
      )}
      {!isUnanswerable && <Control card={card} answer={answer} onAnswer={onAnswer} labelledBy={id} />}
      <Problems problems={card.problems} />
    </div>
  );
}
