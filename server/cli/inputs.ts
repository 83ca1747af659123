import { lstatSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { type Analysis, type Config, FileError, Service, type SourceFile } from "../core/service";
import { nodeFiles, reasonOf, toPath, toUri } from "../platform/node-files";
import { encode, replaceFile } from "../platform/node-write";
import { SKILL_FILE } from "../protocol/requests";
import { messageOf } from "../protocol/wording";
import { complain, EXIT, UsageError } from "./terminal";

export interface Input {
  path: string;
  /** Relative to the working folder, with forward slashes. */
  shownPath: string;
  analysis: Analysis;
}

export function shown(path: string): string {
  return relative(".", path).replaceAll(sep, "/") || ".";
}

/** The service on the local disk. `flags` win over a project's config. */
export function localService(flags: Config = {}): Service {
  return new Service({ files: nodeFiles, settingsFor: () => ({}), flags });
}

/** One file, or the SKILL.md of one folder. */
export async function loadOne(given: string, service = localService()): Promise<Analysis> {
  let path = given;
  try {
    if (statSync(given).isDirectory()) path = join(given, SKILL_FILE);
    return await service.load(toUri(resolve(path)));
  } catch (error) {
    throw new UsageError(`${path}: ${reasonOf(error)}`);
  }
}

/** The files that a command works on. One that cannot be read or written is reported, and the rest go on. */
export class Inputs {
  private hasFailed = false;

  private constructor(
    readonly service: Service,
    /** Those that the skills load from elsewhere join them at the end. */
    public uris: readonly string[],
  ) {}

  /** Every config is read before any file is changed, so a bad one stops the run with nothing half done. */
  static async find(paths: readonly string[], flags?: Config): Promise<Inputs> {
    for (const path of paths) {
      try {
        lstatSync(path);
      } catch (error) {
        throw new UsageError(`${path}: ${reasonOf(error)}`);
      }
    }
    const service = localService(flags);
    const roots = (paths.length > 0 ? paths : ["."]).map((path) => toUri(resolve(path)));
    const { files, unreadable, configErrors } = await service.find(roots);
    for (const { message } of configErrors) throw new UsageError(message);
    const inputs = new Inputs(service, files);
    for (const { uri, reason } of unreadable) inputs.fail(`cannot read ${shown(toPath(uri))}: ${reason}`);
    return inputs;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Input> {
    yield* this.read(this.uris);
    const loaded = await this.service.loadedBy(this.uris);
    this.uris = [...this.uris, ...loaded];
    yield* this.read(loaded);
  }

  private async *read(uris: readonly string[]): AsyncGenerator<Input> {
    for (const uri of uris) {
      const path = toPath(uri);
      try {
        yield { path, shownPath: shown(path), analysis: await this.service.load(uri) };
      } catch (error) {
        const blame = error instanceof FileError ? "" : "internal error: ";
        this.fail(`cannot read ${shown(path)}: ${blame}${messageOf(error)}`);
      }
    }
  }

  /** Replaces the file, unless it has changed since it was read. Returns whether it worked. */
  save({ path, shownPath, analysis }: Input, file: SourceFile): boolean {
    try {
      replaceFile(path, encode(file), encode(analysis.document.file));
      this.service.filesRewritten();
      return true;
    } catch (error) {
      this.fail(`cannot write ${shownPath}, so it is left as it was: ${reasonOf(error)}`);
      return false;
    }
  }

  fail(message: string): void {
    this.hasFailed = true;
    complain(message);
  }

  /** A run that missed a file cannot vouch for the project. */
  exitCode(isFailure: boolean): number {
    return this.hasFailed ? EXIT.couldNotRun : isFailure ? EXIT.failed : EXIT.ok;
  }
}
