import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  placeholder: string;
  /** Fills the box, unless the author has typed in it. */
  draft: string;
  canSend: boolean;
  sendLabel: string;
  onSend(text: string): void;
  clearsOnSend?: boolean;
  /** Buttons to stand beside the one that sends. */
  children?: ComponentChildren;
}

/** A box for the user's words. Enter sends, and Shift+Enter breaks the line. */
export function Composer({
  label,
  placeholder,
  draft,
  canSend,
  sendLabel,
  onSend,
  clearsOnSend,
  children,
}: Props): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(draft);
  useLayoutEffect(() => setText((typed) => typed || draft), [draft]);
  useLayoutEffect(() => {
    if (!canSend) return undefined;
    // It takes a focus that nothing has: on opening, or once the cards have gone. The author's editor keeps its own.
    const takeFocus = (): void => {
      if (document.hasFocus() && document.activeElement === document.body) box.current?.focus({ preventScroll: true });
    };
    takeFocus();
    window.addEventListener("focus", takeFocus);
    return () => window.removeEventListener("focus", takeFocus);
  }, [canSend]);

  const isReady = canSend && text.trim() !== "";
  function submit(event: Event): void {
    event.preventDefault();
    if (!isReady) return;
    onSend(text);
    if (clearsOnSend) setText("");
  }
  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={label}
        placeholder={placeholder}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <div class="buttons">
        {children}
        <button type="submit" class="primary" disabled={!isReady}>
          {sendLabel}
        </button>
      </div>
    </form>
  );
}
