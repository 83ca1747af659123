import type { WorksOn } from "../../protocol/works-on";
import { complete } from "../features/completion";
import { hover } from "../features/hover";
import { occurrences } from "../features/navigation";
import { type OutlineEntry, outline } from "../features/outline";
import { prepareRename, rename } from "../features/rename";
import { worksOn } from "../features/works-on";
import { check, type Diagnostic } from "../lint/check";
import type { Config } from "../lint/config";
import type { Surroundings } from "../lint/rule";
import type { Document } from "../model/document";
import type { Encoding } from "../model/file";
import { generatedParts } from "../model/generated";
import { format } from "../notations/code/format";
import type { Completion } from "../notations/completion";
import type { Edit } from "../text/edit";
import { type Span, spanAt } from "../text/span";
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

  completions(offset: number, besideVsCode: boolean): Completion[] {
    return complete(this.document, offset, this.surroundings, besideVsCode);
  }

  hover(offset: number, besideVsCode: boolean): ReturnType<typeof hover> {
    return hover(this.document, offset, this.surroundings.skill, besideVsCode);
  }

  occurrences(offset: number): ReturnType<typeof occurrences> {
    return occurrences(this.document, offset, this.surroundings.skill);
  }

  prepareRename(offset: number): ReturnType<typeof prepareRename> {
    return prepareRename(this.document, offset, this.surroundings.skill);
  }

  rename(offset: number, name: string): ReturnType<typeof rename> {
    return rename(this.document, offset, name, this.surroundings.skill);
  }

  outline(): OutlineEntry[] {
    return outline(this.document);
  }

  format(within?: Span): Edit[] {
    const generated = generatedParts(this.document);
    return format(this.document, within).filter(({ start }) => !spanAt(generated, start));
  }
}
