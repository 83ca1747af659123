import { chmodSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Porter, type TargetId } from "../../core/service";
import { reasonOf, toPath, toUri } from "../../platform/node-files";
import { replaceFile } from "../../platform/node-write";
import { type FileStep, NOT_RUN, PORT_RECORD, type Ported, type PortedCopy } from "../../protocol/port";
import { countNotes, describeNotes } from "../../protocol/port-notes";
import { printable } from "../../protocol/printable";
import { plural } from "../../protocol/wording";
import { Inputs, shown } from "../inputs";
import { complain, print, UsageError } from "../terminal";

export interface PortOptions {
  to: TargetId;
  out: string;
  check?: boolean;
}

const IF_OUT_OF_DATE = { add: "is missing", replace: "differs", remove: "is no longer part of it" };

/** Writes each skill's copy for a host, or with `check` only compares. */
export async function runPort(paths: readonly string[], { to, out, check = false }: PortOptions): Promise<number> {
  const inputs = await Inputs.find(paths);
  const [named, folder] = [paths.map((path) => toUri(resolve(path))), toUri(resolve(out))];
  const porter = new Porter(inputs.service, to);
  const skills = await porter.skillsAmong(inputs.uris, named);
  if (skills.length === 0)
    throw new UsageError(
      `there is no skill in ${paths.join(", ")}. Commands, agents and earlier copies are not ported`,
    );
  const counts = { copies: 0, refused: 0, faulty: 0, stale: 0 };

  function take(result: Ported<Uint8Array>): void {
    const source = shown(dirname(toPath(result.uri)));
    if ("refusal" in result) {
      counts.refused++;
      complain(`${source} was not ported: ${result.refusal}`);
      return;
    }
    const copy = join(out, result.name);
    const isOrphan = result.steps.at(-1)?.path === PORT_RECORD && result.steps.at(-1)?.action === "remove";
    try {
      if (!check) for (const step of result.steps) apply(copy, step);
    } catch (error) {
      inputs.fail(`cannot write ${copy}: ${reasonOf(error)}`);
      return;
    }
    counts.copies += Number(!isOrphan);
    counts.faulty += Number(result.errors.length > 0);
    counts.stale += Number(check && result.steps.length > 0);
    const gone = `${copy} ${check ? "is out of date" : "was removed"}: ${source} no longer has that skill.`;
    const lines = isOrphan
      ? [gone]
      : [...(check ? staleness(copy, result) : report(source, copy, result)), ...errorsOf(result)];
    print(lines.map(printable).join("\n"));
  }

  for (const uri of skills) {
    const result = await porter.port(uri, folder);
    if (result) take(result);
  }
  for (const orphan of await porter.orphans(named, folder)) take(orphan);
  const { copies, refused, faulty, stale } = counts;
  const faults = [
    stale && `${stale} out of date`,
    faulty && `${faulty} with errors`,
    refused && `${refused} not ported`,
  ];
  const tally = faults.filter(Boolean).join(", ");
  const summary = `${check ? "Compared" : "Ported"} ${plural(copies, "skill")} for ${to}${tally && `: ${tally}`}.`;
  print(check || copies === 0 ? summary : `${summary} ${NOT_RUN}`);
  return inputs.exitCode(tally !== "");
}

function apply(copy: string, { path, bytes, source }: FileStep<Uint8Array>): void {
  const file = join(copy, path);
  if (bytes) {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, bytes);
    if (source && statSync(toPath(source)).mode & 0o100) chmodSync(file, statSync(file).mode | 0o111);
    return;
  }
  rmSync(file);
  for (
    let folder = dirname(file);
    folder.length >= copy.length && readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    rmdirSync(folder);
}

function staleness(copy: string, { steps }: PortedCopy<Uint8Array>): string[] {
  const files = steps.filter(({ path }) => path !== PORT_RECORD || steps.length === 1);
  return files.map(({ path, action }) => `${join(copy, path)} ${IF_OUT_OF_DATE[action]}.`);
}

function report(source: string, copy: string, { notes, leftOut, steps }: PortedCopy<Uint8Array>): string[] {
  return [
    `${source} → ${copy}: ${countNotes(notes)}${steps.length > 0 ? "" : " (up to date)"}`,
    ...describeNotes(notes, ({ uri }) => shown(toPath(uri))).map((line) => `  ${line}`),
    ...section(
      "Left out:",
      leftOut.map(({ path, reason }) => `${path}: ${reason}`),
    ),
  ];
}

function errorsOf({ errors }: PortedCopy<Uint8Array>): string[] {
  const lines = errors.map(
    ({ uri, range: { start }, rule, message }) => `${shown(toPath(uri))}:${start.line + 1}: error ${rule}: ${message}`,
  );
  return section("Errors in the copy, at their lines in the source:", lines);
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`  ${title}`, ...lines.map((line) => `    ${line}`)] : [];
}
