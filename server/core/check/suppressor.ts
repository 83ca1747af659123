import type { Skill } from "../model/skill";
import type { Suppression } from "../model/suppressions";
import { indexAtOrBefore, type Span } from "../text/span";
import type { Levels } from "./config";

const EVERY_RULE = "*";
/** These can be seen only in a file's bytes, so an editor cannot tell whether a comment about them is needed. */
const ENCODING_RULES = ["byte-order-mark", "unsupported-encoding"];

interface Cover extends Span {
  suppression: Suppression;
}

/** Applies a file's ignore comments, and remembers which of them were needed. */
export class Suppressor {
  private readonly wholeFile = new Map<string, Suppression>();
  private readonly local = new Map<string, Cover[]>();
  private readonly used = new Map<Suppression, Set<string>>();

  constructor(
    private readonly skill: Skill,
    private readonly levels: Levels,
  ) {
    for (const suppression of skill.suppressions) {
      const { rules, covers } = suppression;
      for (const rule of rules.length > 0 ? rules.map(({ value }) => value) : [EVERY_RULE]) {
        if (covers.start === 0) this.wholeFile.set(rule, this.wholeFile.get(rule) ?? suppression);
        else if (!this.local.get(rule)?.push({ ...covers, suppression }))
          this.local.set(rule, [{ ...covers, suppression }]);
      }
    }
  }

  hides(rule: string, { start }: Span): boolean {
    if (this.skill.suppressions.length === 0) return false;
    // A comment that names no rule must not hide the finding that it is unused.
    const suppression =
      this.covering(rule, start) ?? (rule === "unused-suppression" ? undefined : this.covering(EVERY_RULE, start));
    if (suppression) this.used.set(suppression, (this.used.get(suppression) ?? new Set<string>()).add(rule));
    return suppression !== undefined;
  }

  isNeeded(suppression: Suppression, rule: string | undefined): boolean {
    if (rule === undefined) return this.used.has(suppression);
    const isUncheckable = this.levels[rule] === "off" || rule === "unused-suppression" || ENCODING_RULES.includes(rule);
    return isUncheckable || (this.used.get(suppression)?.has(rule) ?? false);
  }

  private covering(rule: string, offset: number): Suppression | undefined {
    const covers = this.local.get(rule) ?? [];
    const cover = covers[indexAtOrBefore(covers, offset)];
    return cover && offset <= cover.end ? cover.suppression : this.wholeFile.get(rule);
  }
}
