import { check, type Diagnostic } from "../core/check/check";
import type { Levels } from "../core/check/config";
import type { Skill } from "../core/model/skill";

/** One version of one file, read once and checked at most once. */
export class Analysis {
  private checked: Diagnostic[] | undefined;

  constructor(
    /** As the client spells it. */
    readonly uri: string,
    /** Null for a file that is not open. */
    readonly version: number | null,
    readonly languageId: string,
    readonly skill: Skill,
    readonly settings: { levels: Levels; isIgnored: boolean },
  ) {}

  get diagnostics(): Diagnostic[] {
    this.checked ??= this.settings.isIgnored ? [] : check(this.skill, this.settings.levels);
    return this.checked;
  }
}
