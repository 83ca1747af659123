import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon";

/** The top of a page: its title, and any buttons. */
export function TitleBar({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="title-bar">
      <h1 dir="auto">{title}</h1>
      {children}
    </div>
  );
}

/** Messages, one under another. */
export function Conversation({ children }: { children: ComponentChildren }): VNode {
  return <div class="conversation">{children}</div>;
}

interface AssistantProps {
  speaker: string;
  /** What it says. Line breaks are kept. */
  text?: string;
  children?: ComponentChildren;
}

export function AssistantMessage({ speaker, text, children }: AssistantProps): VNode {
  return (
    <div class="assistant">
      <p class="speaker">
        <span class="avatar">
          <Icon name="assistant" />
        </span>
        {speaker}
      </p>
      {text && (
        <p class="said" dir="auto">
          {text}
        </p>
      )}
      {children}
    </div>
  );
}

/** What the user sent. `action` is a button under it. */
export function UserMessage({ children, action }: { children: ComponentChildren; action?: ComponentChildren }): VNode {
  return (
    <div class="user">
      <span class="unseen">You replied:</span>
      <div class="bubble" dir="auto">
        {children}
      </div>
      {action}
    </div>
  );
}
