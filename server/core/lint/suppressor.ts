import type { Document } from "../model/document";
import type { Suppression } from "../model/suppressions";
import { indexAtOrBefore, type Span } from "../text/span";
import type { Levels } from "./config";
import type { Finding } from "./rule";

const EVERY_RULE = "*";
/** These can be seen only in a file's bytes, so an editor cannot tell whether a comment about them is needed. */
const ENCODING_RULES = ["byte-order-mark", "unsupported-encoding"];

/** After one of these, part of the file is unread, and its findings may come back once that is mended. */
const BLINDING_RULES = [
  "syntax-error",
  "unknown-field",
  "missing-field",
  "wrong-value-type",
  "missing-questions",
  "invalid-frontmatter",
];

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
        else if (!this.local.get(rule)?.push({ ...covers, suppression }))
          this.local.set(rule, [{ ...covers, suppression }]);
      }
    }
  }

  hides(rule: string, { span: { start }, severity }: Finding): boolean {
    if (this.document.suppressions.length === 0) return false;
    // A comment that names no rule must not hide the finding that it is unused.
    const suppression =
      this.covering(rule, start) ?? (rule === "unused-suppression" ? undefined : this.covering(EVERY_RULE, start));
    if (suppression) this.used.set(suppression, (this.used.get(suppression) ?? new Set<string>()).add(rule));
    // A rule lowers its finding to a warning in a call, which is still read.
    else this.isPartlyUnread ||= BLINDING_RULES.includes(rule) && severity !== "warning";
    return suppression !== undefined;
  }

  isNeeded(suppression: Suppression, rule: string | undefined): boolean {
    if (this.isPartlyUnread || this.coversBrokenCall(suppression)) return true;
    if (rule === undefined) return this.used.has(suppression);
    const isUncheckable = this.levels[rule] === "off" || rule === "unused-suppression" || ENCODING_RULES.includes(rule);
    return isUncheckable || (this.used.get(suppression)?.has(rule) ?? false);
  }

  /** A half-typed call has no finding to tell of it. */
  private coversBrokenCall({ covers }: Suppression): boolean {
    this.brokenCalls ??= this.document.sets.filter(
      ({ kind, list, questions }) => kind === "call" && (list ?? questions[0]?.node)?.damaged,
    );
    return (this.brokenCalls[indexAtOrBefore(this.brokenCalls, covers.end)]?.end ?? -1) > covers.start;
  }

  private covering(rule: string, offset: number): Suppression | undefined {
    const covers = this.local.get(rule) ?? [];
    const cover = covers[indexAtOrBefore(covers, offset)];
    return cover && offset <= cover.end ? cover.suppression : this.wholeFile.get(rule);
  }
}
