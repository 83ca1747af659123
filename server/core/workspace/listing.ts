import type { FolderEntry } from "../../protocol/files";
import { fold } from "../text/words";
import { FileError } from "./file-system";

/** What a folder holds, sorted by name. */
export class Listing {
  readonly kinds: ReadonlyMap<string, FolderEntry["kind"]>;
  readonly names: readonly string[];
  /** Why it could not be listed. It is then empty. */
  readonly error: FileError | undefined;

  constructor(result: FolderEntry[] | FileError) {
    this.error = result instanceof FileError ? result : undefined;
    const entries = result instanceof FileError ? [] : result.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    this.kinds = new Map(entries.map(({ name, kind }) => [name, kind]));
    this.names = [...this.kinds.keys()];
  }

  has(name: string): boolean {
    return this.kinds.has(name);
  }

  /** How the disk spells a name that it found in another letter case. */
  spellingOf(name: string): string {
    return this.has(name) ? name : (this.names.find((each) => fold(each) === fold(name)) ?? name);
  }
}
