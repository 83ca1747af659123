import type { VNode } from "preact";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z";

/** Strokes on a grid of 16. */
const PATHS = {
  assistant: "M8 2.5c.5 3.3 2.2 5 5.5 5.5c-3.3.5-5 2.2-5.5 5.5c-.5-3.3-2.2-5-5.5-5.5c3.3-.5 5-2.2 5.5-5.5Z",
  back: "M6 3.5L3 6.5l3 3M3 6.5h6.5a3.25 3.25 0 0 1 0 6.5H7",
  down: "M8 3v10M4 9l4 4l4-4",
  error: `${RING}M5.75 5.75l4.5 4.5m0-4.5l-4.5 4.5`,
  info: `${RING}M8 7.5V11M8 5.1v.1`,
  lock: "M3.5 7.5h9v6h-9ZM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  next: "M6 3.5L10.5 8L6 12.5",
  ok: `${RING}M5.25 8.25l2 2l3.5-4.25`,
  plus: "M8 3.5v9M3.5 8h9",
  tick: "M3.5 8.5l3 3l6-7",
  unknown: `${RING}M6.25 6.5a1.75 1.75 0 1 1 2.6 1.5c-.55.35-.85.6-.85 1.2M8 11.2v.1`,
  up: "M8 13V3M4 7l4-4l4 4",
  warning: "M8 2l6.5 11.5h-13ZM8 6.5v3M8 11.4v.1",
};

export type IconName = keyof typeof PATHS;

/** How something stands. Each has an icon of its own shape, so that colour is never the only sign. */
export type Status = Extract<IconName, "ok" | "error" | "warning" | "info" | "unknown">;

/** Without a `label` it is decoration, and screen readers pass over it. */
export function Icon({ name, label }: { name: IconName; label?: string }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}
