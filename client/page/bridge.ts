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
