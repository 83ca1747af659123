import type { Card } from "../../server/protocol/form";
import { type Slot, selectionOf } from "./answers";
import { button, element, setChildren, uniqueId } from "./dom";

/** Builds the part of a card that is answered. It writes to the slot, and then calls `onChange`. */
export function control(card: Card, slot: Slot, labelledBy: string, onChange: () => void): HTMLElement {
  if (card.control === "text")
    return textBox(slot, { "aria-labelledby": labelledBy, placeholder: "Type an answer" }, onChange);
  return (card.control === "ranking" ? ranking : choices)(card, slot, labelledBy, onChange);
}

function textBox(slot: Slot, attributes: Record<string, string>, onChange: () => void): HTMLInputElement {
  const input = element("input", { type: "text", dir: "auto", ...attributes });
  input.value = slot.text ?? "";
  input.addEventListener("input", () => {
    slot.text = input.value;
    onChange();
  });
  return input;
}

function caption({ label, description }: Card["options"][number]): HTMLElement {
  return element(
    "span",
    { class: "caption" },
    label.trim() ? element("span", { dir: "auto" }, label) : element("span", { class: "blank" }, "(empty label)"),
    description && element("span", { class: "description", dir: "auto" }, description),
  );
}

function choices(card: Card, slot: Slot, labelledBy: string, onChange: () => void): HTMLElement {
  const isSingle = card.control === "single";
  const attributes = { type: isSingle ? "radio" : "checkbox", name: uniqueId() };
  const selection = selectionOf(card, slot);
  const choice = (option: Card["options"][number], isChecked: boolean): [HTMLInputElement, HTMLElement] => {
    const input = element("input", attributes);
    input.checked = isChecked;
    return [input, element("label", { class: "option" }, input, caption(option))];
  };
  const options = card.options.map((option) => choice(option, selection.includes(option.label)));
  const [other, otherRow] = card.hasOther ? choice({ label: "Other", description: "" }, slot.text !== undefined) : [];
  const ownWords = textBox(slot, { "aria-label": "Your own answer", placeholder: "Type an answer" }, onChange);
  ownWords.hidden = !other?.checked;

  const isRoomy = card.options.some(({ label, description }) => description || label.length > 28);
  const group = element("div", {
    class: isRoomy ? "options stacked" : "options",
    role: isSingle ? "radiogroup" : "group",
    "aria-labelledby": labelledBy,
  });
  setChildren(group, [...options.map(([, row]) => row), otherRow]);
  group.addEventListener("change", () => {
    slot.labels = card.options.filter((_, index) => options[index]?.[0].checked).map(({ label }) => label);
    slot.text = other?.checked ? ownWords.value : undefined;
    ownWords.hidden = !other?.checked;
    onChange();
  });
  return element("div", { class: "control" }, group, other && ownWords);
}

function ranking(card: Card, slot: Slot, labelledBy: string, onChange: () => void): HTMLElement {
  const list = element("ol", { class: "options stacked", "aria-labelledby": labelledBy });
  const announcer = element("span", { class: "unseen", "aria-live": "polite" });
  const rows = new Map(card.options.map((option) => [option.label, row(option)]));
  const arrange = (): void =>
    setChildren(
      list,
      selectionOf(card, slot).map((label) => rows.get(label)),
    );

  function row(option: Card["options"][number]): HTMLElement {
    const mover = (step: number, direction: string, arrow: string): HTMLButtonElement => {
      const made = button(
        { class: "quiet", "aria-label": `Move ${option.label} ${direction}` },
        () => {
          const order = selectionOf(card, slot);
          const to = Math.min(Math.max(order.indexOf(option.label) + step, 0), order.length - 1);
          slot.labels = order.filter((label) => label !== option.label).toSpliced(to, 0, option.label);
          arrange();
          made.focus();
          announcer.textContent = `${option.label} is number ${to + 1} of ${order.length}`;
          onChange();
        },
        arrow,
      );
      return made;
    };
    return element("li", { class: "option ranked" }, caption(option), mover(-1, "up", "↑"), mover(1, "down", "↓"));
  }

  arrange();
  return element("div", { class: "control" }, list, announcer);
}
