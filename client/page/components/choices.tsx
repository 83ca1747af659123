import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { selectionOf } from "../../identity/answer";
import { Caption, type ControlProps } from "./controls";
import { Icon } from "./icon";

/** Up to this many options, each this short, stand side by side where there is room. */
const SIDE_BY_SIDE = { options: 4, characters: 18 };

/** Radio buttons or checkboxes, the host's "Other", and the preview of an option that has one. */
export function Choices({ card, answer, onAnswer, labelledBy }: ControlProps): VNode {
  const { options } = card;
  const isSingle = card.control === "single";
  const group = { type: isSingle ? "radio" : "checkbox", name: useId() } as const;
  const chosen = selectionOf(card, { labels: answer.labels });
  const [pointedAt, pointAt] = useState<string>();

  function choose(label: string, isChecked: boolean): void {
    const labels = options
      .map((each) => each.label)
      .filter((each) => (each === label ? isChecked : chosen.includes(each)));
    onAnswer(isSingle ? { labels: [label] } : { ...answer, labels });
  }

  const isShort =
    options.length <= SIDE_BY_SIDE.options &&
    options.every(({ label, description }) => !description && label.length <= SIDE_BY_SIDE.characters);
  const previewed =
    options.find(({ label }) => label === (pointedAt ?? chosen[0])) ?? options.find(({ preview }) => preview);
  return (
    <div class="control">
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label. */}
      <div
        class={isShort ? `options across-${options.length}` : "options"}
        role={isSingle ? "radiogroup" : "group"}
        aria-labelledby={labelledBy}
      >
        {options.map(({ label, description }, index) => (
          <label key={index} class="option">
            <input
              {...group}
              checked={chosen.includes(label)}
              onChange={({ currentTarget }) => choose(label, currentTarget.checked)}
              onFocus={() => pointAt(label)}
            />
            {!isSingle && <Icon name="tick" />}
            <Caption label={label} description={description} />
          </label>
        ))}
        {card.hasOther && (
          <Other
            group={group}
            text={isSingle && chosen.length > 0 ? undefined : answer.text}
            onText={(text) => onAnswer({ labels: isSingle ? [] : chosen, text })}
          />
        )}
      </div>
      {options.some(({ preview }) => preview) && (
        <figure class="output">
          <figcaption class="output-title">Preview of {previewed?.label}</figcaption>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide drawing must scroll by keyboard too. */}
          <pre class="drawing" tabIndex={0}>
            {previewed?.preview || "This option has no preview."}
          </pre>
        </figure>
      )}
    </div>
  );
}

interface OtherProps {
  group: { type: "radio" | "checkbox"; name: string };
  /** Undefined while it is not chosen. */
  text: string | undefined;
  onText(text: string | undefined): void;
}

function Other({ group, text, onText }: OtherProps): VNode {
  const box = useRef<HTMLInputElement>(null);
  const choice = useRef<HTMLInputElement>(null);
  // The words stay in the box while another option is tried.
  const words = useRef("");
  words.current = text ?? words.current;
  return (
    <div class="option other">
      <label>
        <input
          ref={choice}
          {...group}
          checked={text !== undefined}
          onChange={({ currentTarget }) => onText(currentTarget.checked ? words.current : undefined)}
          onClick={({ currentTarget }) => currentTarget.checked && box.current?.focus()}
        />
        <Icon name="tick" />
        <Caption label="Other" />
      </label>
      <input
        ref={box}
        type="text"
        dir="auto"
        aria-label="Your own answer"
        placeholder="Type your own answer"
        tabIndex={text === undefined ? -1 : 0}
        value={words.current}
        onInput={({ currentTarget }) => onText(currentTarget.value)}
        // Arrow keys that led into the box lead out of it again.
        onKeyDown={({ key }) => (key === "ArrowUp" || key === "ArrowDown") && choice.current?.focus()}
      />
    </div>
  );
}
