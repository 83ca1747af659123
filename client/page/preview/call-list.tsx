import type { VNode } from "preact";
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
        const startsSection = heading && heading.line !== calls[index - 1]?.form.heading?.line;
        return (
          <div key={call.id} class={call.isOpen ? "call open" : "call"}>
            {startsSection && <h2 dir="auto">{heading.text}</h2>}
            <button type="button" class="summary" aria-expanded={call.isOpen} onClick={() => onToggle(call.id)}>
              <Icon name="next" />
              <Summary {...call} />
            </button>
            {call.isOpen && <div class="call-body">{opened(call)}</div>}
          </div>
        );
      })}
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
