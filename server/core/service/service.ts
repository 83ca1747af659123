// The rest of the core computes from snapshots. This folder follows open files, settings and the disk as they change,
// and gives the editor and the command line the same answers.

import { CONFIG_FILE, isMarkdownFileName } from "../../protocol/requests";
import { type Config, readConfig } from "../lint/config";
import { needsFallback } from "../lint/rules/hosts/question-tool-unavailable";
import type { Document } from "../model/document";
import { filesOf } from "../model/skill";
import { type Dependencies, type FileChange, isAffected, mayRename, onlyOn } from "../workspace/dependencies";
import type { OpenFile } from "../workspace/documents";
import { FileError, type FileSystem } from "../workspace/file-system";
import { ConfigError } from "../workspace/project";
import { isAtOrBelow } from "../workspace/uri";
import { type Pause, type Walk, walk } from "../workspace/walk";
import { type Extent, Workspace } from "../workspace/workspace";
import { Analysis } from "./analysis";
import { surroundingsOf } from "./surroundings";

/** What the language server or the command line supplies. */
export interface Shell {
  files: FileSystem;
  /** The editor's settings for a file. The project's config wins over them. */
  settingsFor(uri: string): Config | Promise<Config>;
  /** The command line's flags, which win over the config. */
  flags?: Config;
  /** Hears of each config as it is read. */
  onConfig?(uri: string, error: ConfigError | undefined): void;
  /** The shell reports every change on disk. Otherwise an edit is the cue to look at a file's link targets again. */
  watchesFiles?: boolean;
}

interface Cached {
  analysis: Promise<Analysis | undefined>;
  /** Unknown until it is loaded. */
  dependencies?: Dependencies;
}

/** Holds the state that changes, and hands out snapshots. Every URI that it takes is `canonical`. */
export class Service {
  /** For the other files of this folder. A shell never touches it. */
  readonly workspace: Workspace<Config>;
  /** Hears of open files whose findings have changed, with no change to any file. */
  onOutdated?: (uris: string[]) => void;
  /** Of the open files. */
  private readonly analyses = new Map<string, Cached>();
  /** The folders of the skills whose last export was refused. */
  private readonly refusedUploads = new Set<string>();

  constructor(private readonly shell: Shell) {
    this.workspace = new Workspace(shell.files, (uri, content) => {
      const result = readConfig(uri, content);
      shell.onConfig?.(uri, result instanceof ConfigError ? result : undefined);
      return result;
    });
  }

  /** Opens, changes or closes a file in the editor. Returns the other open files whose findings may change with it. */
  setOpen(uri: string, file: OpenFile | undefined): string[] {
    const { workspace } = this;
    if (!this.shell.watchesFiles) workspace.disk.listAgain(this.analyses.get(uri)?.dependencies?.folders ?? []);
    const loadsOthers = workspace.setOpen(uri, file);
    this.analyses.delete(uri);
    return this.outdate(
      (dependencies) => dependencies.files.includes(uri) || (loadsOthers && dependencies.restsOnLoads === true),
    );
  }

  /** Returns the open files whose findings may change. */
  filesChanged(changes: readonly FileChange[]): string[] {
    const { skillFiles } = this.workspace;
    this.workspace.apply(changes);
    // Its author hears at once that a config is broken, and again if it breaks after it was mended.
    for (const { uri } of changes) if (uri.endsWith(`/${CONFIG_FILE}`)) void this.workspace.disk.placeOf(uri);
    const loadsOthers =
      skillFiles !== this.workspace.skillFiles &&
      changes.some(({ uri, type }) => type !== "changed" || isMarkdownFileName(uri));
    return this.outdate(
      (dependencies) =>
        (loadsOthers && dependencies.restsOnLoads === true) ||
        changes.some((change) => isAffected(dependencies, change) || mayRename(dependencies, change)),
    );
  }

  /** Forgets all that came from outside the editor's text. Returns the open files. */
  reload(): string[] {
    if (this.shell.watchesFiles) this.workspace.forgetDisk();
    else this.workspace.forgetAll();
    return this.outdate(() => true);
  }

  /** Folders and texts are read again when next needed, and `uri` is analysed again. A watcher may be late. */
  distrustDisk(uri?: string): void {
    this.workspace.forgetDisk();
    if (uri) this.analyses.delete(uri);
  }

  /** The same, and also for what each saved skill is called and loads. */
  distrustAll(): void {
    this.workspace.forgetAll();
  }

  /** The shell has itself written files, and left every skill its name and its files. */
  filesRewritten(): void {
    this.workspace.forgetTexts();
  }

  /** The file as the editor has it at this moment, or else as it is saved. Undefined if it is not ours, or not there. */
  analyse(uri: string): Promise<Analysis | undefined> {
    const open = this.workspace.open.get(uri);
    if (!open) return this.analyseSaved(uri);
    const known = this.analyses.get(uri);
    if (known) return known.analysis;
    const cached: Cached = {
      analysis: this.loadIfOurs(uri, open).then((analysis) => {
        cached.dependencies = analysis?.dependencies ?? { ...onlyOn(uri), restsOnLoads: true };
        return analysis;
      }),
    };
    this.analyses.set(uri, cached);
    return cached.analysis;
  }

  /** The same, whatever the editor has. */
  analyseSaved(uri: string): Promise<Analysis | undefined> {
    return this.loadIfOurs(uri, undefined).catch((error: unknown) => {
      if (error instanceof FileError && error.isMissing) return undefined;
      throw error;
    });
  }

  /** Any file, also one that is no skill's. Fails with a `FileError` if it cannot be read. */
  async load(uri: string, open?: OpenFile, extent: Extent = {}): Promise<Analysis> {
    const settings = await this.shell.settingsFor(uri);
    const loaded = await this.workspace.load(uri, open, extent);
    const surroundings = {
      ...surroundingsOf(loaded, settings, this.shell.flags),
      isForUpload: this.refusedUploads.has(loaded.place?.uri ?? ""),
    };
    if (extent.isWhole) return new Analysis(loaded, surroundings);
    const whole = (): Promise<Analysis> => this.load(uri, open, { ...extent, isWhole: true });
    // The fallback may be in any of the skill's files.
    return needsFallback(loaded.document, surroundings) ? whole() : new Analysis(loaded, surroundings, whole);
  }

  /** While a skill's export stands refused, the editor shows why and offers the fixes. */
  setUploadRefused(folder: string, isRefused: boolean): void {
    if (this.refusedUploads.has(folder) === isRefused) return;
    this.refusedUploads[isRefused ? "add" : "delete"](folder);
    const outdated = this.outdate(({ files }) => files.some((uri) => isAtOrBelow(uri, folder)));
    this.onOutdated?.(outdated);
  }

  /** A service with the same settings that knows nothing yet: no open file, and no listing. */
  over(files: FileSystem): Service {
    return new Service({ files, settingsFor: (uri) => this.shell.settingsFor(uri) });
  }

  /**
   * The skill that a file belongs to: its main file first, and then in load order the file itself and all that pass
   * `isWanted`. Where several skills load the file, `loader` is preferred.
   */
  async skillAround(
    analysis: Analysis,
    isWanted: (document: Document) => boolean,
    loader?: string,
  ): Promise<Analysis[]> {
    const { uri } = analysis.document.file;
    const isLoaded = loader && loader !== uri && (await this.workspace.skillFiles.allOf(loader)).has(uri);
    const whole = await (isLoaded
      ? this.load(uri, this.workspace.open.get(uri), { isWhole: true, loader })
      : analysis.whole());
    const { skill = { main: whole.document, sides: [] } } = whole.surroundings;
    const extentOf = (document: Document): Extent => ({
      isWhole: document === skill.main,
      loader: skill.main.file.uri,
    });
    const loaded: Analysis[] = [];
    for (const document of filesOf(skill)) {
      const { file } = document;
      if (document === whole.document) loaded.push(whole);
      else if (document === skill.main || isWanted(document))
        loaded.push(await this.load(file.uri, this.workspace.open.get(file.uri), extentOf(document)));
    }
    return loaded;
  }

  /** Whether a file is checked without being named. */
  isOurs(uri: string): Promise<boolean> {
    return this.workspace.isOurs(uri);
  }

  /** The files that these load from elsewhere. It reads nothing if they have just been checked. */
  loadedBy(files: readonly string[]): Promise<string[]> {
    return this.workspace.skillFiles.beyond(files);
  }

  /** The files in these folders. `loadedBy` has the rest. */
  find(roots: readonly string[], pause?: Pause): Promise<Walk> {
    return walk(this.workspace.disk, roots, pause);
  }

  private async loadIfOurs(uri: string, open: OpenFile | undefined): Promise<Analysis | undefined> {
    return (await this.workspace.isOurs(uri, open)) ? this.load(uri, open) : undefined;
  }

  private outdate(isStale: (dependencies: Dependencies) => boolean): string[] {
    const stale = [...this.analyses].filter(([, { dependencies }]) => !dependencies || isStale(dependencies));
    for (const [uri] of stale) this.analyses.delete(uri);
    return stale.map(([uri]) => uri);
  }
}
