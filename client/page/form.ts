import type { Form, Selections } from "../../server/protocol/form";
import type { Position, Range } from "../../server/protocol/geometry";
import type { Slot } from "./answers";
import { CardView } from "./card";
import { button, element, setChildren, setText } from "./dom";
import { ProblemList } from "./problems";

export function contains({ start, end }: Range, { line, character }: Position): boolean {
  const isAfterStart = line > start.line || (line === start.line && character >= start.character);
  return isAfterStart && (line < end.line || (line === end.line && character <= end.character));
}

export interface FormListener {
  changed(): void;
  submitted(selections: Selections): void;
}

/** All the cards of one form, with its progress and its one Submit button. */
export class FormView {
  readonly element: HTMLElement;
  private readonly opening = element("p", { class: "opening" });
  private readonly problems = new ProblemList();
  private readonly list = element("div", { class: "cards" });
  private readonly progress = element("span", { class: "progress", role: "status" });
  private readonly meter = element("div", { class: "meter" });
  private readonly submit = button({ class: "primary" }, () => this.submitIfComplete(), "Submit");
  private readonly startOver = button({ class: "quiet" }, () => this.clear(), "Start over");
  private readonly actions = element(
    "div",
    { class: "actions" },
    this.meter,
    this.progress,
    this.startOver,
    this.submit,
  );
  private readonly views = new WeakMap<Slot, CardView>();
  private cards: CardView[] = [];
  private current: CardView | undefined;

  constructor(
    private readonly hasSource: boolean,
    private readonly listener: FormListener,
  ) {
    this.element = element("div", { class: "form" }, this.opening, this.problems.element, this.list, this.actions);
    this.list.addEventListener(
      "keydown",
      ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && this.submitIfComplete(),
    );
  }

  /** Undefined until every question has its answer. */
  get selections(): Selections | undefined {
    const selections = this.cards.map((card) => card.selection);
    return selections.every((selection) => selection.length > 0) ? selections : undefined;
  }

  update(form: Form, slots: readonly Slot[]): void {
    setText(this.opening, form.opening);
    this.problems.update(form.problems);
    this.cards = form.cards.flatMap((card, index) => {
      const slot = slots[index];
      if (!slot) return [];
      const view = this.views.get(slot) ?? new CardView(card, slot, this.hasSource, () => this.changed());
      this.views.set(slot, view);
      view.update(card, index);
      return view;
    });
    setChildren(
      this.list,
      this.cards.map((card) => card.element),
    );
    this.showProgress();
  }

  /** Scrolls only when the cursor enters another card, so that typing never moves the page. */
  highlight(position: Position): void {
    const onLine = ({ card: { range } }: CardView): boolean =>
      range.start.line <= position.line && position.line <= range.end.line;
    const card = this.cards.find((each) => contains(each.card.range, position)) ?? this.cards.find(onLine);
    if (card === this.current) return;
    this.current?.element.removeAttribute("aria-current");
    this.current = card;
    card?.element.setAttribute("aria-current", "true");
    card?.element.scrollIntoView({ block: "nearest" });
  }

  /** A test takes one submission. */
  close(): void {
    for (const input of this.list.querySelectorAll<HTMLInputElement>("input, button")) input.disabled = true;
    this.actions.remove();
  }

  private submitIfComplete(): void {
    const { selections } = this;
    if (selections) this.listener.submitted(selections);
  }

  private clear(): void {
    this.cards.forEach((card, index) => void card.clear(index));
    this.changed();
    this.list.querySelector("input")?.focus();
  }

  private changed(): void {
    this.showProgress();
    this.listener.changed();
  }

  private showProgress(): void {
    const total = this.cards.length;
    const answered = this.cards.filter((card) => card.selection.length > 0).length;
    setText(this.progress, `${answered} of ${total} answered`);
    this.meter.style.setProperty("--done", String(total > 0 ? answered / total : 0));
    this.submit.disabled = answered < total;
    this.startOver.disabled = answered === 0;
  }
}
