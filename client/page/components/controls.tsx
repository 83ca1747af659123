import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../../../server/protocol/form";
import { type Answer, selectionOf } from "../../identity/answer";
import { Icon } from "./icon";
import { Inline } from "./inline";

/** What the part of a card that is answered takes. */
export interface ControlProps {
  card: Card;
  answer: Answer;
  onAnswer(answer: Answer): void;
  labelledBy: string;
}

export function Caption({ label, description }: { label: string; description?: string }): VNode {
  return (
    <span class="caption">
      {label.trim() ? (
        <span dir="auto">
          <Inline text={label} />
        </span>
      ) : (
        <span class="blank">(empty label)</span>
      )}
      {description && (
        <span class="description" dir="auto">
          <Inline text={description} />
        </span>
      )}
    </span>
  );
}

export function TextBox({ answer, onAnswer, labelledBy }: ControlProps): VNode {
  return (
    <input
      type="text"
      class="control"
      dir="auto"
      aria-labelledby={labelledBy}
      placeholder="Type an answer"
      value={answer.text ?? ""}
      onInput={({ currentTarget }) => onAnswer({ labels: [], text: currentTarget.value })}
    />
  );
}

export function Ranking({ card, answer, onAnswer, labelledBy }: ControlProps): VNode {
  const order = selectionOf(card, answer);
  const [news, setNews] = useState("");
  const pressed = useRef<HTMLButtonElement>(null);
  // A row that is moved in the page loses its focus.
  useLayoutEffect(() => pressed.current?.focus(), [news]);

  function mover(label: string, direction: "up" | "down"): VNode {
    const move = (button: HTMLButtonElement): void => {
      const to = Math.min(Math.max(order.indexOf(label) + (direction === "up" ? -1 : 1), 0), order.length - 1);
      pressed.current = button;
      onAnswer({ labels: order.filter((each) => each !== label).toSpliced(to, 0, label) });
      setNews(`${label} is number ${to + 1} of ${order.length}`);
    };
    return (
      <button
        type="button"
        class="quiet"
        aria-label={`Move ${label} ${direction}`}
        onClick={(event) => move(event.currentTarget)}
      >
        <Icon name={direction} />
      </button>
    );
  }

  return (
    <div class="control">
      <ol class="options" aria-labelledby={labelledBy}>
        {order.map((label) => (
          <li key={label} class="option ranked">
            <Caption label={label} description={card.options.find((each) => each.label === label)?.description} />
            {mover(label, "up")}
            {mover(label, "down")}
          </li>
        ))}
      </ol>
      <span class="unseen" aria-live="polite">
        {news}
      </span>
    </div>
  );
}
