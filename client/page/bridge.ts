import { useLayoutEffect } from "preact/hooks";
import type * as z from "zod/mini";
import type { FromAnyPage } from "../messages";

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const editor = acquireVsCodeApi();

/** Sends a message that every panel understands, or one of the type that a page names. */
export function send<Message = FromAnyPage>(message: FromAnyPage | Message): void {
  editor.postMessage(message);
}

/** VS Code learns that a page has the focus only by looking, this often. */
const FOCUS_POLL_MS = 250;

/** The page shares its timers with that poll, so this ends after the next look, on a busy machine too. */
const nextFocusPoll = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, FOCUS_POLL_MS));

let focusSeen = nextFocusPoll();
window.addEventListener("focus", () => {
  focusSeen = nextFocusPoll();
});

/**
 * Sends a message that moves the focus to an editor. If VS Code heard only afterwards that the page had the focus, it
 * would make the panel the active editor again, so the message waits until that news has gone ahead of it.
 */
export function handOver<Message = FromAnyPage>(message: FromAnyPage | Message): void {
  void focusSeen.then(() => send(message));
}

/** Tells the panel that the page is ready, and passes on what it sends. `receive` must be the same on each render. */
export function useMessages<Message>(schema: z.ZodMiniType<Message>, receive: (message: Message) => void): void {
  useLayoutEffect(() => {
    const listener = ({ data }: MessageEvent): void => {
      const { data: message } = schema.safeParse(data);
      if (message) receive(message);
    };
    window.addEventListener("message", listener);
    send({ type: "ready" });
    return () => window.removeEventListener("message", listener);
  }, [schema, receive]);
}
