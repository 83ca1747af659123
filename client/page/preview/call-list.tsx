import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isGiven, selectionOf } from "../../identity/answer";
import { Icon } from "../components/icon";
import { nameOf } from "../components/question-card";
import type { Call } from "./state";

interface Props {
  calls: readonly Call[];
  onToggle(formId: number): void;
  /** What the open call shows. */
  opened(call: Call): VNode;
}

/** All the calls of a file, in order under their headings. One is open. */
export function CallList({ calls, onToggle, opened }: Props): VNode {
  return (
    <div class="calls">
      {calls.map((call, index) => {
        const { heading } = call.form;
        const startsSection = heading?.line !== calls[index - 1]?.form.heading?.line;
        return (
          <Item key={call.id} call={call} heading={startsSection ? heading?.text : undefined} onToggle={onToggle}>
            {call.isOpen && opened(call)}
          </Item>
        );
      })}
    </div>
  );
}

interface ItemProps extends Pick<Props, "onToggle"> {
  call: Call;
  heading: string | undefined;
  children: ComponentChildren;
}

function Item({ call, heading, onToggle, children }: ItemProps): VNode {
  const { id, isOpen } = call;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A card under the cursor brings itself into view.
    if (isOpen && !element.current?.querySelector("[aria-current]"))
      element.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <div ref={element} class={isOpen ? "call open" : "call"}>
      {heading && <h2 dir="auto">{heading}</h2>}
      <button type="button" class="summary" aria-expanded={isOpen} onClick={() => onToggle(id)}>
        <Icon name="next" />
        <Summary {...call} />
      </button>
      {isOpen && <div class="call-body">{children}</div>}
    </div>
  );
}

function Summary({ form, answers, isOpen }: Call): VNode {
  const severities = [form, ...form.cards].flatMap(({ problems }) => problems.map(({ severity }) => severity));
  const worst = (["error", "warning"] as const).find((severity) => severities.includes(severity));
  return (
    <>
      <span class="names">
        {form.cards.length === 0 && <span class="blank">No questions yet</span>}
        {form.cards.map((card, index) => {
          const answer = answers[index];
          const chosen = !isOpen && answer && isGiven(answer) ? selectionOf(card, answer).join(", ") : "";
          return (
            <span key={index} dir="auto">
              <span class="name">{nameOf(card) || "An open question"}</span>
              {chosen && <span class="chosen">{chosen}</span>}
            </span>
          );
        })}
      </span>
      {worst && <Icon name={worst} label={`Has ${worst}s`} />}
    </>
  );
}
