import type { WorksOn } from "../../protocol/works-on";
import { worksOn } from "../features/works-on";
import { check, type Diagnostic } from "../lint/check";
import type { Config } from "../lint/config";
import type { Surroundings } from "../lint/rule";
import type { Document } from "../model/document";
import type { Encoding } from "../model/file";
import type { Dependencies } from "../workspace/dependencies";
import type { Loaded } from "../workspace/workspace";

/** A snapshot of one version of one file, with its skill and settings. It is read once, and checked at most once. */
export class Analysis {
  readonly document: Document;
  readonly dependencies: Dependencies;
  /** The config leaves it unchecked. */
  readonly isIgnored: boolean;
  private checked: Promise<Diagnostic[]> | undefined;

  constructor(
    private readonly loaded: Loaded<Config>,
    readonly surroundings: Surroundings,
    /** The same file, with all of its skill's side files read. */
    readonly whole: () => Promise<Analysis> = async () => this,
  ) {
    this.document = loaded.document;
    this.dependencies = loaded.dependencies;
    this.isIgnored = loaded.place?.project?.ignores(loaded.document.file.uri) ?? false;
  }

  /** Whatever runs rules or fixes goes through here, so that the folders which they list are loaded. */
  run<T>(compute: (document: Document, surroundings: Surroundings) => T): Promise<T> {
    return this.loaded.settle(() => compute(this.document, this.surroundings));
  }

  diagnostics(): Promise<Diagnostic[]> {
    this.checked ??= this.isIgnored ? Promise.resolve([]) : this.run(check);
    return this.checked;
  }

  /** `savedAs` is the file's encoding on disk, which an editor hides and a host meets. */
  async worksOn(savedAs?: Encoding): Promise<WorksOn[] | undefined> {
    const [whole, skillList] = await Promise.all([this.whole(), this.loaded.skillList?.()]);
    return whole.run((document, surroundings) => worksOn(document, { ...surroundings, skillList }, savedAs));
  }
}
