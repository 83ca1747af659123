import { SKILL_FILE } from "../../protocol/requests";
import type { Folder } from "../model/file";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { childOf, resolve } from "./uri";

/**
 * The folder that rules see. It answers at once from what is loaded, and notes what was not, so that `settle` can load
 * that and ask again. What it has listed is what the file's findings depend on.
 */
export class FolderView implements Folder {
  readonly listed = new Set<string>();
  private readonly loading = new Map<string, Promise<unknown>>();
  private isCaseIgnored: boolean | undefined;

  constructor(
    private readonly disk: Disk,
    /** Where the file really is, since that is where its links start. */
    private readonly uri: string,
    /** The same folder as it was reached, which is how an editor names a change in it. */
    private readonly reachedUri: string,
    readonly name: string,
  ) {}

  get ignoresCase(): boolean | undefined {
    if (this.isCaseIgnored === undefined && !this.loading.has("case")) this.loading.set("case", this.probeCase());
    return this.isCaseIgnored;
  }

  list(segments: readonly string[]): readonly string[] | undefined {
    const folder = resolve(this.uri, segments);
    this.listed.add(folder).add(resolve(this.reachedUri, segments));
    const listing = this.disk.peek(folder);
    if (!listing) this.loading.set(folder, this.disk.list(folder));
    return listing?.error ? undefined : listing?.names;
  }

  isUnreadable(segments: readonly string[]): boolean {
    return this.disk.peek(resolve(this.uri, segments))?.error?.isMissing === false;
  }

  isLink(segments: readonly string[], name: string): boolean {
    return this.disk.peek(resolve(this.uri, segments))?.kinds.get(name) === "link";
  }

  /** The result of a pure computation, from a run in which all that it asked of this folder was loaded. */
  async settle<T>(compute: () => T): Promise<T> {
    for (;;) {
      const result = compute();
      const awaited = [...this.loading];
      if (awaited.length === 0) return result;
      await Promise.all(awaited.map(([, loaded]) => loaded));
      for (const [key] of awaited) this.loading.delete(key);
    }
  }

  private async probeCase(): Promise<void> {
    const spellings = [SKILL_FILE.toUpperCase(), SKILL_FILE.toLowerCase()];
    const results = await Promise.all(
      spellings.map((name) => orFailure(this.disk.files.stat(childOf(this.uri, name)))),
    );
    this.isCaseIgnored = !results.some((result) => result instanceof FileError);
  }
}
