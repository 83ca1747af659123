import type { Reply, Report } from "../../server/protocol/form";
import { send } from "./bridge";
import { button, element } from "./dom";

const COPIED_MS = 1500;

function copyable(title: string, name: string, text: string): HTMLElement {
  const copy = button(
    { class: "quiet", "aria-label": `Copy ${name}`, "aria-live": "polite" },
    () => {
      send({ type: "copy", text });
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy"), COPIED_MS);
    },
    "Copy",
  );
  return element(
    "div",
    { class: "output" },
    element("div", { class: "bar" }, element("h3", {}, title), copy),
    element("pre", {}, text),
  );
}

function usesOf({ key, lines }: Reply["uses"][number]): HTMLElement {
  const rows = lines.map(({ text, range }) =>
    button(
      { class: "line" },
      () => send({ type: "reveal", range }),
      element("span", { class: "number" }, String(range.start.line + 1)),
      element("code", {}, text),
    ),
  );
  const detail = element(
    "dd",
    {},
    ...(rows.length > 0 ? rows : [element("span", { class: "blank" }, "No line uses this answer.")]),
  );
  return element("div", {}, element("dt", {}, element("bdi", {}, key)), detail);
}

/** What the skill receives. */
export function replyParts({ payload, answersMap, uses }: Reply): (HTMLElement | false)[] {
  return [
    element("h2", {}, "What the skill receives"),
    copyable("Payload", "payload", payload),
    answersMap !== "" && copyable("Answers map", "answers map", answersMap),
    uses.length > 0 && element("h3", {}, "Where each answer is used"),
    uses.length > 0 && element("dl", { class: "uses" }, ...uses.map(usesOf)),
  ];
}

export function reportParts({ outcome, headline, lines, payload }: Report): (HTMLElement | false)[] {
  return [
    element("h2", { class: `verdict ${outcome}` }, headline),
    element("ul", { class: "figures" }, ...lines.map((line) => element("li", {}, line))),
    payload !== undefined && copyable("Payload assembled:", "payload", payload),
    element("p", { class: "hint" }, "This ran in the editor, not in a live chat."),
  ];
}

export function resultSection(label: string): HTMLElement {
  return element("section", { class: "result", "aria-label": label, tabindex: "-1", hidden: "" });
}

/** Takes the reader there, also one who uses a keyboard or a screen reader. */
export function present(section: HTMLElement): void {
  section.focus({ preventScroll: true });
  section.scrollIntoView({ block: "start" });
}
