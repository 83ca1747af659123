import type { ComponentChildren, VNode } from "preact";
import { Icon, type Status } from "./icon";

interface Props {
  title: string;
  children?: ComponentChildren;
}

/** Something that the reader should know at this point of a conversation. Its children may be text, rows or buttons. */
export function Callout({ status, title, children }: Props & { status: Status }): VNode {
  return (
    <div class={`callout ${status}`}>
      <p class="verdict">
        <Icon name={status} />
        {title}
      </p>
      {children}
    </div>
  );
}

/** What a page says in place of a conversation. */
export function Notice({ title, text, children }: Props & { text: string }): VNode {
  return (
    <div class="notice">
      <div class="outline" />
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}
