import { accessSync, constants, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Levels } from "../core/lint/levels";
import type { SourceFile } from "../core/model/file";
import { Configs } from "../disk/configs";
import { encode } from "../disk/encoding";
import { type DiskFile, readSkillFile, reasonOf } from "../disk/files";
import { walk } from "../disk/walk";
import { complain, EXIT, UsageError } from "./terminal";

export interface Input {
  path: string;
  /** Relative to the working folder, with forward slashes. */
  shownPath: string;
  file: DiskFile;
  levels: Levels;
}

function shown(path: string): string {
  return relative(".", path).replaceAll(sep, "/") || ".";
}

/** The files that a command works on. One that cannot be read or written is reported, and the rest go on. */
export class Inputs {
  private hasFailed = false;

  constructor(private readonly paths: readonly string[]) {
    for (const path of paths) {
      try {
        statSync(path);
      } catch (error) {
        throw new UsageError(`${path}: ${reasonOf(error)}`);
      }
    }
  }

  *[Symbol.iterator](): Generator<Input> {
    const configs = new Configs((error) => {
      throw new UsageError(error.message);
    });
    const roots = (this.paths.length > 0 ? this.paths : ["."]).map((path) => resolve(path));
    // Every config is read before any file is changed, so a bad one stops the run with nothing half done.
    for (const root of roots) configs.forFolder(root);
    for (const found of [...walk(roots, configs)]) {
      if (!found) continue;
      try {
        if ("reason" in found) throw new Error(found.reason);
        const { path, isInSkill } = found;
        yield {
          path,
          shownPath: shown(path),
          file: readSkillFile(path, isInSkill),
          levels: configs.forFolder(dirname(path)).rules,
        };
      } catch (error) {
        this.fail(`cannot read ${shown(found.path)}: ${reasonOf(error)}`);
      }
    }
  }

  /** Writes atomically, through any symbolic link, keeping mode and encoding. Returns whether it worked. */
  save({ path, file }: Input, { text, encoding = file.encoding }: SourceFile): boolean {
    try {
      // Replacing the file would get round its being read-only.
      accessSync(path, constants.W_OK);
      writeFileAtomic.sync(path, encode({ text, encoding, hasMark: file.hasMark }));
      return true;
    } catch (error) {
      this.fail(`cannot write ${shown(path)}: ${reasonOf(error)}`);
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
