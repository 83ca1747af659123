import type { Report } from "../../server/protocol/form";
import type { View } from "../messages";
import { Answers } from "./answers";
import { send } from "./bridge";
import { element, setChildren } from "./dom";
import { FormView } from "./form";
import { present, reportParts, resultSection } from "./results";

/** A test run: one presentation, one submission, one report. */
export class TestPage {
  private readonly result = resultSection("Report");

  constructor(private readonly root: HTMLElement) {}

  show({ title, announcement, form }: Extract<View, { state: "test" }>): void {
    const view: FormView = new FormView(false, {
      changed(): void {},
      submitted(selections): void {
        view.close();
        send({ type: "submit", form: 0, selections });
      },
    });
    if (form) view.update(form, new Answers().align(form.cards));
    const header = element("div", { class: "bar top" }, element("h1", {}, title));
    setChildren(this.root, [
      header,
      element("p", { class: "announcement" }, announcement),
      form && view.element,
      this.result,
    ]);
    if (form) send({ type: "drawn", questions: this.drawnQuestions() });
  }

  report(report: Report): void {
    setChildren(this.result, reportParts(report));
    this.result.hidden = false;
    present(this.result);
  }

  /** Read back from the page, not from the model: a card counts if it has a size and something to answer with. */
  private drawnQuestions(): string[] {
    const cards = [...this.root.querySelectorAll<HTMLElement>(".card")];
    const drawn = cards.filter((card) => card.offsetHeight > 0 && card.querySelector("input, .ranked"));
    return drawn.map((card) => card.querySelector(".question:not(.blank)")?.textContent ?? "");
  }
}
