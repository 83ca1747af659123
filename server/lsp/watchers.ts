import { canonical, type Dependencies, foldersOf, isAtOrBelow } from "../core/service";
import { CONFIG_FILE } from "../protocol/requests";
import type { Client } from "./client";
import {
  type Connection,
  DidChangeWatchedFilesNotification,
  type FileSystemWatcher,
  type InitializeParams,
  WatchKind,
} from "./library";

/** Each costs the editor a handle of the operating system. Past this, a save is the cue to look again. */
const MOST_FOLDERS_OUTSIDE = 100;

/** Asks the editor to report changes: in its workspace, and in each folder outside it that a finding rests on. */
export class Watchers {
  private readonly roots: string[];
  private readonly outside = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly client: Client,
    { workspaceFolders, rootUri }: InitializeParams,
  ) {
    this.roots = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(canonical);
  }

  watchWorkspace(): void {
    if (!this.client.registers.watchers) return;
    this.register([
      { globPattern: `**/{${CONFIG_FILE},.gitignore,plugin.json,*.[mM][dD],*.markdown}`, kind: WatchKind.Change },
      { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
    ]);
  }

  cover(dependencies: Dependencies): void {
    const { client, outside, roots } = this;
    for (const baseUri of client.watchesAnywhere ? foldersOf(dependencies) : []) {
      const isCovered = outside.has(baseUri) || roots.some((root) => isAtOrBelow(baseUri, root));
      if (isCovered || outside.size >= MOST_FOLDERS_OUTSIDE) continue;
      outside.add(baseUri);
      this.register([{ globPattern: { baseUri, pattern: "*" } }]);
    }
  }

  private register(watchers: FileSystemWatcher[]): void {
    this.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  }
}
