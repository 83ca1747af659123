// A baseline lets a project with many findings start to check in CI, and fail only on new ones.

import { existsSync, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Diagnostic, INTERNAL_ERROR, type Source } from "../../core/service";
import { reasonOf } from "../../platform/node-files";
import { replaceFile } from "../../platform/node-write";
import { plural } from "../../protocol/wording";
import { namesFrom } from "../repository";
import { UsageError } from "../terminal";
import { entryFor, newFindings } from "./entries";
import { type Known, parseBaseline, printBaseline } from "./format";
import { whileLocked } from "./lock";

/** The findings that a project has accepted for now, in a file of its own. */
export class Baseline {
  private hidden = 0;
  /** How many entries of the files seen so far match no finding. */
  private stale = 0;
  private readonly folder: string;
  private readonly nameOf: (path: string) => string;
  private readonly known: Known;
  private readonly recorded: Known = new Map();

  /** While it `isUpdating`, it takes in every finding that it is shown. */
  constructor(
    private readonly path: string,
    readonly isUpdating: boolean,
  ) {
    this.folder = dirname(resolve(path));
    this.nameOf = namesFrom(this.folder);
    this.known = this.load();
  }

  /** Those of a file's findings that are not known. A fault of our own is never known. */
  filter(file: string, source: Source, diagnostics: Diagnostic[]): Diagnostic[] {
    const name = this.nameOf(file);
    const findings = diagnostics.filter(({ rule }) => rule !== INTERNAL_ERROR);
    if (this.isUpdating)
      this.recorded.set(
        name,
        findings.map((finding) => entryFor(finding, source)),
      );
    const known = this.recorded.get(name) ?? this.known.get(name);
    if (!known) return diagnostics;
    const fresh = new Set(newFindings(findings, source, known));
    const hidden = findings.length - fresh.size;
    this.hidden += hidden;
    this.stale += known.length - hidden;
    return diagnostics.filter((each) => each.rule === INTERNAL_ERROR || fresh.has(each));
  }

  /** A file that this run did not check keeps its entries, for as long as it exists. */
  async save(): Promise<void> {
    const exists = ([name]: [string, unknown]): unknown =>
      lstatSync(resolve(this.folder, name), { throwIfNoEntry: false });
    try {
      mkdirSync(this.folder, { recursive: true });
      await whileLocked(this.path, () => {
        // Another run may have written its entries since this one began.
        const entries = [...this.load(), ...this.recorded].filter(exists);
        replaceFile(this.path, printBaseline(new Map(entries)));
      });
    } catch (error) {
      throw new UsageError(`cannot write ${this.path}: ${reasonOf(error)}`);
    }
  }

  /** What it has done in this run, as a line for a person. Empty if nothing. */
  describe(): string {
    const { hidden, stale } = this;
    if (this.isUpdating) return `Recorded ${plural(hidden, "finding")} in ${this.path}.`;
    const gone = `${plural(stale, "finding")} in it ${stale === 1 ? "is" : "are"} gone: run with --update-baseline.`;
    return hidden + stale === 0
      ? ""
      : `${this.path} hides ${plural(hidden, "known finding")}.${stale > 0 ? ` ${gone}` : ""}`;
  }

  private load(): Known {
    const text = this.read();
    return this.isUpdating && !text.trim() ? new Map() : parseBaseline(text, this.path);
  }

  private read(): string {
    if (!existsSync(this.path)) {
      if (this.isUpdating) return "";
      throw new UsageError(`there is no baseline at ${this.path}. Add --update-baseline to write it.`);
    }
    try {
      return new TextDecoder().decode(readFileSync(this.path));
    } catch (error) {
      throw new UsageError(`cannot read ${this.path}: ${reasonOf(error)}`);
    }
  }
}
