import type { Document } from "../model/document";
import type { Suppression } from "../model/suppressions";
import { addTo } from "../text/groups";
import { indexAtOrBefore, type Span } from "../text/span";
import type { Levels } from "./levels";
import type { Finding, Rule } from "./rule";
import { ruleById } from "./rules";
import { unusedSuppression } from "./rules/file/unused-suppression";

const EVERY_RULE = "*";

interface Cover extends Span {
  suppression: Suppression;
}

/** Applies a file's ignore comments, and remembers which of them were needed. */
export class Suppressor {
  private readonly wholeFile = new Map<string, Suppression>();
  private readonly local = new Map<string, Cover[]>();
  private readonly used = new Map<Suppression, Set<string>>();
  private isPartlyUnread = false;
  private brokenCalls: Span[] | undefined;

  constructor(
    private readonly document: Document,
    private readonly levels: Levels,
  ) {
    for (const suppression of document.suppressions) {
      const { rules, covers } = suppression;
      for (const rule of rules.length > 0 ? rules.map(({ value }) => value) : [EVERY_RULE]) {
        if (covers.start === 0) this.wholeFile.set(rule, this.wholeFile.get(rule) ?? suppression);
        else addTo(this.local, rule, { ...covers, suppression });
      }
    }
  }

  hides({ id, canBeIgnored = true, leavesUnread = false }: Rule, { span: { start }, severity }: Finding): boolean {
    if (this.document.suppressions.length === 0) return false;
    // A comment that names no rule must not hide the finding that it is unused.
    const suppression = this.covering(id, start) ?? (canBeIgnored ? this.covering(EVERY_RULE, start) : undefined);
    if (suppression) this.used.set(suppression, (this.used.get(suppression) ?? new Set<string>()).add(id));
    // A rule lowers its finding to a warning in a call, which is still read.
    else this.isPartlyUnread ||= leavesUnread && severity !== "warning";
    return suppression !== undefined;
  }

  isNeeded(suppression: Suppression, rule: string | undefined): boolean {
    if (this.isPartlyUnread || this.coversBrokenCall(suppression)) return true;
    if (rule === undefined) return this.used.has(suppression);
    const isUncheckable =
      this.levels[rule] === "off" || rule === unusedSuppression.id || ruleById(rule)?.needsBytes === true;
    return isUncheckable || (this.used.get(suppression)?.has(rule) ?? false);
  }

  /** A half-typed call has no finding to tell of it. */
  private coversBrokenCall({ covers }: Suppression): boolean {
    this.brokenCalls ??= this.document.sets.filter(({ strictness, isDamaged }) => strictness !== "exact" && isDamaged);
    return (this.brokenCalls[indexAtOrBefore(this.brokenCalls, covers.end)]?.end ?? -1) > covers.start;
  }

  private covering(rule: string, offset: number): Suppression | undefined {
    const covers = this.local.get(rule) ?? [];
    const cover = covers[indexAtOrBefore(covers, offset)];
    return cover && offset <= cover.end ? cover.suppression : this.wholeFile.get(rule);
  }
}
