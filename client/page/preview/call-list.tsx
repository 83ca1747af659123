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
  const trails = calls.map(({ form }) => form.headings ?? []);
  // A heading over all of them, such as the skill's title, tells nothing. Each keeps its nearest.
  const isCommon = (depth: number): boolean =>
    trails.every((trail) => depth < trail.length - 1 && trail[depth]?.line === trails[0]?.[depth]?.line);
  return (
    <div class="calls">
      {calls.map((call, index) => {
        const trail = trails[index] ?? [];
        const headings = trail.flatMap(({ text, line }, depth) =>
          isCommon(depth) || line === trails[index - 1]?.[depth]?.line
            ? []
            : { text, isNearest: depth === trail.length - 1 },
        );
        return (
          <Item key={call.id} call={call} headings={headings} onToggle={onToggle}>
            {call.isOpen && opened(call)}
          </Item>
        );
      })}
    </div>
  );
}

interface ItemProps extends Pick<Props, "onToggle"> {
  call: Call;
  /** Those that begin between the call before and this one. */
  headings: { text: string; isNearest: boolean }[];
  children: ComponentChildren;
}

function Item({ call, headings, onToggle, children }: ItemProps): VNode {
  const { id, isOpen } = call;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A card under the cursor brings itself into view.
    if (isOpen && !element.current?.querySelector("[aria-current]"))
      element.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <div ref={element} class={isOpen ? "call open" : "call"}>
      {headings.map(({ text, isNearest }, index) => (
        <h2 key={index} class={isNearest ? undefined : "part"} dir="auto">
          {text}
        </h2>
      ))}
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
