import type { Card } from "../../server/protocol/form";
import { type Slot, selectionOf } from "./answers";
import { send } from "./bridge";
import { control } from "./controls";
import { button, element, setChildren, setText, uniqueId } from "./dom";
import { ProblemList } from "./problems";

const HINTS = { single: "", text: "", multiple: "Choose any that apply", ranking: "Put these in order" };

const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;

/** One question. It redraws only the parts that an edit has changed. */
export class CardView {
  readonly element = element("div", { class: "card" });
  private readonly heading = element("h2", { id: uniqueId(), class: "question", dir: "auto" });
  private readonly tag: HTMLElement;
  private readonly hint = element("p", { class: "hint", dir: "ltr" });
  private readonly problems = new ProblemList();
  private control: HTMLElement | undefined;
  private drawnControl = "";

  constructor(
    public card: Card,
    private readonly slot: Slot,
    hasSource: boolean,
    private readonly onChange: () => void,
  ) {
    const jump = (): void => send({ type: "reveal", range: this.card.range });
    const attributes = { class: "tag", dir: "auto" };
    this.tag = hasSource
      ? button({ ...attributes, title: "Go to this question in the source" }, jump)
      : element("span", attributes);
    this.element.addEventListener("click", ({ target }) => {
      const isOnControl = target instanceof Element && target.closest("button, label, input, li");
      if (hasSource && !isOnControl && !window.getSelection()?.toString()) jump();
    });
  }

  get selection(): string[] {
    return selectionOf(this.card, this.slot);
  }

  update(card: Card, index: number): void {
    this.card = card;
    setText(this.tag, card.header.trim() || `Question ${index + 1}`);
    setText(this.heading, card.question.trim() ? card.question : "(no question yet)");
    this.heading.classList.toggle("blank", !card.question.trim());
    const isUnanswerable = card.control !== "text" && card.options.length === 0;
    const hints = [
      isUnanswerable ? "No options yet" : HINTS[card.control],
      card.isOpenEnded && "Options are filled in at run time",
    ];
    setText(this.hint, hints.filter(Boolean).join(" · "));
    this.problems.update(card.problems);
    this.element.classList.toggle(
      "faulty",
      card.problems.some(({ severity }) => severity === "error"),
    );
    const look = JSON.stringify([card.control, card.options, card.hasOther]);
    if (look !== this.drawnControl)
      this.control = isUnanswerable ? undefined : control(card, this.slot, this.heading.id, this.onChange);
    this.drawnControl = look;
    setChildren(this.element, [this.tag, this.heading, this.hint, this.control, this.problems.element]);
    // A question in a right-to-left script turns its whole card, as a chat would.
    this.element.dir = RIGHT_TO_LEFT.test(card.question) ? "rtl" : "ltr";
  }

  clear(index: number): void {
    Object.assign(this.slot, { labels: [], text: undefined });
    this.drawnControl = "";
    this.update(this.card, index);
  }
}
