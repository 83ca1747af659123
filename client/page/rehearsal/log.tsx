import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Conversation } from "../components/chat";

/** A reader this near to where the log last put them has not scrolled away. */
const SLACK_PX = 24;
/** The share of the log's height that stays with what came before an anchor. */
const CONTEXT = 0.3;

interface Props {
  /** How many messages the user has sent. Each brings the log back to the end. */
  sent: number;
  children: ComponentChildren;
}

/**
 * The part that scrolls. It follows what arrives, unless the reader has scrolled up. What is read from its top, such as a
 * form, is marked `data-anchor`, and the log stops there. An anchor that is `required` is shown wherever the reader is.
 */
export function Log({ sent, children }: Props): VNode {
  const log = useRef<HTMLElement>(null);
  const last = useRef<{ top: number; sent: number; anchor?: HTMLElement }>({ top: 0, sent });
  useLayoutEffect(() => {
    const element = log.current;
    if (!element) return;
    const anchor = [...element.querySelectorAll<HTMLElement>("[data-anchor]")].at(-1);
    const end = element.scrollHeight - element.clientHeight;
    const isNewAnchor = anchor !== last.current.anchor;
    const isRequired = sent !== last.current.sent || (isNewAnchor && anchor?.dataset.anchor === "required");
    const hasLeft = element.scrollTop < Math.min(last.current.top, end) - SLACK_PX;
    if (isRequired || (!hasLeft && (isNewAnchor || !anchor))) {
      element.scrollTop = anchor ? anchor.offsetTop - element.clientHeight * CONTEXT : end;
      last.current.top = element.scrollTop;
    }
    Object.assign(last.current, { sent, anchor });
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={log} class="log" aria-label="Conversation" tabIndex={0}>
      <Conversation>{children}</Conversation>
    </section>
  );
}
