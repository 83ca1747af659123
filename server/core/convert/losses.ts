import { listed, quoted } from "../text/words";

interface Named {
  name: string;
}

/** Collects what a conversion loses: each kind of loss once, with the questions that it affects. */
export class Losses {
  private readonly kinds = new Map<string, Set<string>>();
  /** A sentence for each question that loses options, naming them all. */
  readonly options: string[] = [];

  add(what: string, question?: Named): void {
    const names = this.kinds.get(what) ?? new Set();
    if (question) names.add(question.name);
    this.kinds.set(what, names);
  }

  addOptions({ name }: Named, labels: readonly string[], reason: string): void {
    if (labels.length > 0) this.options.push(`${quoted(name)} loses ${listed(labels.map(quoted), "and")}: ${reason}.`);
  }

  list(): string[] {
    const kinds = [...this.kinds].map(([what, affected]) => {
      const names = [...affected].map(quoted);
      const shown = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
      return names.length > 0 ? `${what}: ${listed(shown, "and")}.` : `${what}.`;
    });
    return [...this.options, ...kinds];
  }
}
