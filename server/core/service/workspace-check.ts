import { type CheckSummary, type FileProblem, isMarkdownFileName } from "../../protocol/requests";
import { messageOf } from "../../protocol/wording";
import { INTERNAL_ERROR } from "../lint/check";
import { type Dependencies, type FileChange, isOutdated, MOST_CHANGES, onlyOn } from "../workspace/dependencies";
import { FileError } from "../workspace/file-system";
import type { SkillFiles } from "../workspace/skill-files";
import { shownPath } from "../workspace/uri";
import { isInSkippedFolder } from "../workspace/walk";
import { problemsIn } from "./requests";
import type { Service } from "./service";

export interface Listener {
  /** A file's findings have changed. One that is gone has none. */
  publish(uri: string, problems: FileProblem[]): void;
  /** The findings stay current only if changes to these are reported. */
  watch(dependencies: Dependencies): void;
  log(message: string): void;
  /** Lets the editor's requests go first. */
  nextTurn(): Promise<void>;
}

export interface Progress {
  isCancelled(): boolean;
  report(checked: number, total: number): void;
}

interface Result {
  problems: FileProblem[];
  dependencies: Dependencies;
}

/** Bursts such as a checkout or typing bring many changes, and one pass afterwards is enough. */
const SETTLE_MS = 200;
const NOTHING: CheckSummary = { files: 0, problems: 0 };
const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** The findings of every saved file in some folders. Once run, it keeps them current, and checks only what a change affects. */
export class WorkspaceCheck {
  private roots: readonly string[] = [];
  private readonly results = new Map<string, Result>();
  private changes: FileChange[] = [];
  /** What was known of the skills' files at the last search. */
  private searched: SkillFiles | undefined;
  private isAllStale = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Passes run one after the other, so that an older result never replaces a newer one. */
  private lastPass: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly service: Service,
    private readonly listener: Listener,
  ) {}

  run(roots: readonly string[], progress: Progress): Promise<CheckSummary> {
    this.roots = roots;
    return this.enqueue(async () => {
      // Once the files are checked, it takes no second reading to tell what they load.
      const walked = await this.walk(roots, progress.isCancelled);
      const summary = await this.checkAll(walked, progress);
      const known = new Set(walked);
      const loaded = (await this.search(progress.isCancelled, walked)).filter((uri) => !known.has(uri));
      return this.checkAll(loaded, progress, summary);
    });
  }

  /** The files that a run on these folders would check. */
  async find(roots: readonly string[], isCancelled: () => boolean, walked?: string[]): Promise<string[]> {
    const files = walked ?? (await this.walk(roots, isCancelled));
    return isCancelled() ? files : [...files, ...(await this.service.loadedBy(files))];
  }

  /** Takes changes to files, or with none, a change that may bear on all of them. */
  update(changes?: readonly FileChange[]): void {
    if (this.roots.length === 0) return;
    this.changes = this.changes.concat(changes?.filter(({ uri }) => !isInSkippedFolder(uri)) ?? []);
    this.isAllStale ||= !changes || this.changes.length > MOST_CHANGES;
    if (this.isAllStale) this.changes = [];
    this.timer ??= setTimeout(() => {
      this.enqueue(() => this.catchUp()).catch((error: unknown) => this.listener.log(messageOf(error)));
    }, SETTLE_MS);
  }

  private async walk(roots: readonly string[], isCancelled: () => boolean): Promise<string[]> {
    const { listener, service } = this;
    const { files, unreadable } = await service.find(roots, () => listener.nextTurn().then(() => !isCancelled()));
    for (const { uri, reason } of unreadable) listener.log(`Cannot read ${shownPath(uri)}: ${reason}`);
    return files;
  }

  private enqueue<T>(pass: () => Promise<T>): Promise<T> {
    const result = this.lastPass.then(pass);
    this.lastPass = result.catch(() => {});
    return result;
  }

  private async catchUp(): Promise<void> {
    const { changes, isAllStale } = this;
    [this.changes, this.isAllStale, this.timer] = [[], false, undefined];
    const known = [...this.results.keys()];
    const { workspace } = this.service;
    const loadsOthers = this.searched !== workspace.skillFiles && changes.some(({ uri }) => isMarkdownFileName(uri));
    const mustSearch = isAllStale || loadsOthers || (await workspace.mayReshape(changes, known));
    const stale: string[] = [];
    for (const uri of mustSearch ? await this.search() : known) {
      const result = this.results.get(uri);
      // Typing in a file changes what its neighbours see, but not its own saved text.
      const others = changes.filter((change) => !(change.isUnsaved && change.uri === uri));
      if (!result || isAllStale || (await isOutdated(result.dependencies, others))) stale.push(uri);
    }
    await this.checkAll(stale);
  }

  /** Finds the files, and drops the findings of those that are gone. */
  private async search(isCancelled = (): boolean => false, walked?: string[]): Promise<string[]> {
    this.searched = this.service.workspace.skillFiles;
    const files = await this.find(this.roots, isCancelled, walked);
    if (isCancelled()) return [];
    const found = new Set(files);
    for (const [uri, { problems }] of this.results) {
      if (found.has(uri)) continue;
      this.results.delete(uri);
      if (problems.length > 0) this.listener.publish(uri, []);
    }
    return files;
  }

  private async checkAll(uris: readonly string[], progress?: Progress, earlier = NOTHING): Promise<CheckSummary> {
    const summary = { ...earlier };
    for (const [index, uri] of uris.entries()) {
      if (progress?.isCancelled()) break;
      this.service.workspace.readAhead(uris, index);
      const result = await this.check(uri);
      const before = this.results.get(uri)?.problems ?? [];
      this.results.set(uri, result);
      this.listener.watch(result.dependencies);
      if (JSON.stringify(before) !== JSON.stringify(result.problems)) this.listener.publish(uri, result.problems);
      summary.files++;
      summary.problems += result.problems.filter(({ severity }) => severity !== "hint").length;
      progress?.report(summary.files, earlier.files + uris.length);
      await this.listener.nextTurn();
    }
    return summary;
  }

  private async check(uri: string): Promise<Result> {
    try {
      const analysis = await this.service.load(uri);
      return { problems: await problemsIn(analysis), dependencies: analysis.dependencies };
    } catch (error) {
      const message = `This file could not be checked: ${messageOf(error)}.`;
      const problem: FileProblem = { rule: INTERNAL_ERROR, severity: "error", message, range: START };
      return { problems: error instanceof FileError && error.isMissing ? [] : [problem], dependencies: onlyOn(uri) };
    }
  }
}
