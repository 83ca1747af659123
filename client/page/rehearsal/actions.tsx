import type { ComponentChildren, VNode } from "preact";
import type { Action, FromRehearsal } from "../../rehearsal/messages";
import { send } from "../bridge";

export function tell(message: FromRehearsal): void {
  send<FromRehearsal>(message);
}

interface Props {
  action: Action;
  look?: "primary" | "secondary" | "quiet";
  children: ComponentChildren;
}

export function ActionButton({ action, look = "secondary", children }: Props): VNode {
  return (
    <button type="button" class={look} onClick={() => tell({ type: "action", action })}>
      {children}
    </button>
  );
}
