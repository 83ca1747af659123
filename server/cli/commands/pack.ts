import { lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { exportAsItIs, exportPorted } from "../../core/service";
import { reasonOf, toUri } from "../../platform/node-files";
import { replaceFile } from "../../platform/node-write";
import { type Archive, describeArchive, type ExportProblem } from "../../protocol/export";
import { describeNotes } from "../../protocol/port-notes";
import { printable } from "../../protocol/printable";
import { isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import { localService } from "../inputs";
import { complain, EXIT, print, UsageError } from "../terminal";

export interface PackOptions {
  out?: string;
  force?: boolean;
  port?: boolean;
}

/** Writes the zip that claude.ai takes, and lists what is in it and what is not. */
export async function runPack(given: string, { out, force = false, port = false }: PackOptions): Promise<number> {
  const folder = await naming(given, () => folderOf(given));
  const result = await naming(given, () =>
    (port ? exportPorted : exportAsItIs)(localService(), toUri(resolve(folder)), out && toUri(resolve(out))),
  );
  if (result.problems.length > 0) print("In the zip, checked for claude.ai:");
  for (const problem of result.problems) print(describeProblem(folder, problem));
  if ("refusal" in result) {
    complain(
      `${given}: ${result.refusal} Nothing was written.${result.isPortable ? " --port fixes this in the zip, and leaves your files as they are." : ""}`,
    );
    return EXIT.failed;
  }
  const path = out ?? result.fileName;
  await naming(`cannot write ${path}`, () => write(path, result.zip, force));
  print(describe(path, result));
  return EXIT.ok;
}

async function naming<T>(subject: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new UsageError(`${subject}: ${reasonOf(error)}`);
  }
}

function folderOf(path: string): string {
  if (statSync(path).isDirectory()) return path;
  if (!isSkillFileName(basename(path))) throw new Error(`name a skill's folder, or its ${SKILL_FILE}`);
  return dirname(path);
}

function write(path: string, zip: Uint8Array, force: boolean): void {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isFile() && existing.size === zip.length && readFileSync(path).equals(zip)) return;
  if (existing && !force) throw new Error("it exists. Pass --force to replace it, or name another file with --out");
  replaceFile(path, zip);
}

function describeProblem(folder: string, { path, range: { start }, severity, rule, message }: ExportProblem): string {
  return printable(`${join(folder, path)}:${start.line + 1}:${start.character + 1}: ${severity} ${rule}: ${message}`);
}

function describe(path: string, archive: Archive<Uint8Array>): string {
  const { files, leftOut, notes } = archive;
  const width = leftOut.reduce((most, each) => Math.max(most, each.path.length), 0);
  const rows = leftOut.map((each) => `  ${each.path.padEnd(width)}  ${each.reason}`);
  const lines = [
    `Wrote ${path}: ${describeArchive(archive)}`,
    files.map((file) => `  ${file}`),
    rows.length > 0 ? "Left out:" : [],
    rows,
    archive.ported?.length
      ? ["The zip holds a ported copy, which has not been run.", ...describeNotes(archive.ported, (note) => note.path)]
      : [],
    notes,
  ];
  return lines.flat().map(printable).join("\n");
}
