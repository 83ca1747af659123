import type { ComponentChildren, VNode } from "preact";
import type { FromRehearsal } from "../../rehearsal/messages";
import { send } from "../bridge";

export const OPEN_SETUP: FromRehearsal = { type: "choose", choice: {} };

export function tell(message: FromRehearsal): void {
  send<FromRehearsal>(message);
}

interface Props {
  sends: FromRehearsal;
  look?: "primary" | "secondary" | "quiet";
  children: ComponentChildren;
}

export function ActionButton({ sends, look = "secondary", children }: Props): VNode {
  return (
    <button type="button" class={look} onClick={() => tell(sends)}>
      {children}
    </button>
  );
}
