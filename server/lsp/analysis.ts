import { check, type Diagnostic } from "../core/lint/check";
import type { Levels } from "../core/lint/levels";
import type { Document } from "../core/model/document";

/** One version of one file, read once and checked at most once. */
export class Analysis {
  private checked: Diagnostic[] | undefined;

  constructor(
    /** As the client spells it. */
    readonly uri: string,
    /** Null for a file that is not open. */
    readonly version: number | null,
    readonly languageId: string,
    readonly document: Document,
    readonly settings: { levels: Levels; isIgnored: boolean },
  ) {}

  get diagnostics(): Diagnostic[] {
    this.checked ??= this.settings.isIgnored ? [] : check(this.document, this.settings);
    return this.checked;
  }
}
