import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Conversation } from "../components/chat";

/** A reader this near to where the log last put them has not scrolled away. */
const SLACK_PX = 24;

/**
 * The part that scrolls. It follows what arrives unless the reader has scrolled up, and stops at the top of the last
 * thing that is marked `data-read-from-top`, such as a long form.
 */
export function Log({ isFollowing, children }: { isFollowing: boolean; children: ComponentChildren }): VNode {
  const log = useRef<HTMLElement>(null);
  const last = useRef<{ top: number; start?: HTMLElement }>({ top: 0 });
  useLayoutEffect(() => {
    const element = log.current;
    if (!element || !isFollowing) return;
    const start = [...element.querySelectorAll<HTMLElement>("[data-read-from-top]")].at(-1);
    const bottom = element.scrollHeight - element.clientHeight;
    const hasLeft = element.scrollTop < Math.min(last.current.top, bottom) - SLACK_PX;
    const isSame = start === last.current.start;
    const isWanted = start?.dataset.readFromTop === "always";
    if (isSame ? start || hasLeft : hasLeft && !isWanted) {
      last.current.start = start;
      return;
    }
    element.scrollTop = start ? start.offsetTop - element.clientHeight * Number(isWanted ? 0.1 : 0.4) : bottom;
    last.current = { top: element.scrollTop, start };
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={log} class="log" aria-label="Conversation" tabIndex={0}>
      <Conversation>{children}</Conversation>
    </section>
  );
}
