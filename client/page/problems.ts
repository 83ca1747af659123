import type { Problem } from "../../server/protocol/form";
import { send } from "./bridge";
import { button, element } from "./dom";

const MARKS = { error: "✕", warning: "!", info: "i", hint: "i" };

/** A list of findings, each of which jumps to its source. */
export class ProblemList {
  readonly element = element("ul", { class: "problems", dir: "ltr", "aria-label": "Problems", hidden: "" });
  private problems: readonly Problem[] = [];
  private drawn = "";

  update(problems: readonly Problem[]): void {
    this.problems = problems;
    // Ranges shift with every keystroke above them, and need no redrawing.
    const look = problems.map(({ severity, message }) => severity + message).join();
    if (look === this.drawn) return;
    this.drawn = look;
    this.element.hidden = problems.length === 0;
    this.element.replaceChildren(...problems.map((problem, index) => element("li", {}, this.row(problem, index))));
  }

  private row({ severity, message, range }: Problem, index: number): HTMLElement {
    const mark = element("span", { class: "mark", role: "img", "aria-label": severity }, MARKS[severity]);
    const jump = (): void => send({ type: "reveal", range: this.problems[index]?.range ?? range });
    return button(
      { class: `problem ${severity}`, title: "Go to this problem" },
      jump,
      mark,
      element("span", {}, message),
    );
  }
}
