import type { Reply } from "../../server/protocol/form";
import type { Position } from "../../server/protocol/geometry";
import type { View } from "../messages";
import { Answers, type Slot } from "./answers";
import { loadState, saveState, send } from "./bridge";
import { button, element, setChildren, setText } from "./dom";
import { contains, FormView } from "./form";
import { NOTICES } from "./notices";
import { ProblemList } from "./problems";
import { present, replyParts, resultSection } from "./results";

type SkillView = Extract<View, { state: "skill" }>;

/** How many files keep their answers across a reload. */
const MOST_FILES_SAVED = 20;

/** The live preview of one file at a time. */
export class PreviewPage {
  private readonly saved = loadState();
  private readonly answers = new Map(
    Object.entries(this.saved.answers).map(([uri, slots]) => [uri, new Answers(slots)]),
  );
  private readonly title = element("h1", { dir: "auto" });
  private readonly host = element("span", { class: "host" });
  private readonly lock = button(
    { class: "quiet", title: "Stay on this file when another is opened" },
    () => send({ type: "action", action: "toggleLock" }),
    "Lock",
  );
  private readonly header = element("div", { class: "bar top" }, this.title, this.host, this.lock);
  private readonly picker = element("select", { "aria-label": "Which questions to show" });
  private readonly fit = element("p", { class: "fit" });
  private readonly problems = new ProblemList();
  private readonly result = resultSection("Result");
  private readonly form = new FormView(true, {
    changed: () => {
      this.showResult(undefined);
      this.save();
    },
    submitted: (selections) => {
      this.submission = "asked";
      send({ type: "submit", form: this.index, selections });
    },
  });
  private view: SkillView | undefined;
  private slots: Slot[] = [];
  private index = 0;
  /** Once a result is `shown`, edits keep it current without taking the reader there again. */
  private submission: "none" | "asked" | "shown" = "none";
  private shownReply = "";

  constructor(private readonly root: HTMLElement) {
    this.picker.addEventListener("change", () => this.pick(this.picker.selectedIndex));
  }

  show(view: Exclude<View, { state: "test" }>): void {
    if (view.state !== "skill") {
      this.view = undefined;
      setText(this.title, "Skill Intake");
      setChildren(this.header, [this.title]);
      setChildren(this.root, [this.header, view.state === "stopped" ? NOTICES.stopped : NOTICES.noSkill]);
      return;
    }
    if (view.uri !== this.saved.uri) {
      for (const [uri, answers] of this.answers) if (answers.toSaved().length === 0) this.answers.delete(uri);
      this.index = 0;
      this.showResult(undefined);
      window.scrollTo(0, 0);
    }
    const answers = this.answers.get(view.uri) ?? new Answers();
    this.answers.delete(view.uri);
    this.answers.set(view.uri, answers);
    this.view = view;
    this.slots = answers.align(view.forms.flatMap((form) => form.cards));
    this.index = Math.max(0, Math.min(this.index, view.forms.length - 1));
    this.draw(view);
    this.save();
    this.renewResult();
  }

  rename(from: string, to: string): void {
    const answers = this.answers.get(from);
    if (answers && this.answers.delete(from)) this.answers.set(to, answers);
    if (this.saved.uri === from) this.saved.uri = to;
  }

  renewResult(): void {
    const { selections } = this.form;
    if (this.submission !== "none" && selections && this.form.element.isConnected)
      send({ type: "submit", form: this.index, selections });
    else this.showResult(undefined);
  }

  moveTo(position: Position): void {
    const index =
      this.view?.forms.findIndex(({ range }) =>
        contains({ ...range, start: { ...range.start, character: 0 } }, position),
      ) ?? -1;
    if (index >= 0 && index !== this.index) this.pick(index);
    this.form.highlight(position);
  }

  reply(reply: Reply): void {
    if (this.submission === "none") return;
    const isAsked = this.submission === "asked";
    this.showResult(reply);
    if (isAsked) present(this.result);
  }

  private pick(index: number): void {
    this.index = index;
    this.showResult(undefined);
    if (this.view) this.draw(this.view);
  }

  private draw({ name, isLocked, isSkill, forms, problems }: SkillView): void {
    const form = forms[this.index];
    send({ type: "showing", position: form?.range.start });
    setText(this.title, name);
    setText(this.host, forms.length === 1 ? (form?.title ?? "") : "");
    this.lock.setAttribute("aria-pressed", String(isLocked));
    setChildren(this.header, [this.title, this.host, this.lock]);
    const choices = forms.map(({ title, range }, index) => {
      const choice = this.picker.options[index] ?? element("option");
      setText(choice, `${index + 1} of ${forms.length} · ${title} · line ${range.start.line + 1}`);
      return choice;
    });
    setChildren(this.picker, choices);
    this.picker.selectedIndex = this.index;
    const top = [this.header, forms.length > 1 && this.picker];

    if (!form?.cards.length) {
      this.problems.update(form?.problems ?? problems);
      const absent = isSkill ? NOTICES.noQuestions : NOTICES.noCalls;
      setChildren(this.root, [
        ...top,
        form ? NOTICES.emptyList : problems.length > 0 ? NOTICES.unread : absent,
        this.problems.element,
      ]);
      return;
    }
    const first = forms.slice(0, this.index).reduce((count, { cards }) => count + cards.length, 0);
    this.form.update(form, this.slots.slice(first, first + form.cards.length));
    setText(this.fit, form.fit?.join(" · ") ?? "");
    setChildren(this.root, [...top, this.form.element, this.result, this.fit]);
  }

  private showResult(reply: Reply | undefined): void {
    this.submission = reply ? "shown" : "none";
    this.result.hidden = !reply;
    const look = JSON.stringify(reply) ?? "";
    if (look !== this.shownReply) setChildren(this.result, reply ? replyParts(reply) : []);
    this.shownReply = look;
  }

  private save(): void {
    const answers = [...this.answers].slice(-MOST_FILES_SAVED).map(([uri, each]) => [uri, each.toSaved()] as const);
    Object.assign(this.saved, {
      uri: this.view?.uri,
      isLocked: this.view?.isLocked ?? false,
      answers: Object.fromEntries(answers),
    });
    saveState(this.saved);
  }
}
