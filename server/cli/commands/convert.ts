import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { convert } from "../../core/convert/convert";
import { readDocument } from "../../core/notations/read-document";
import { type DiskFile, readSkillFile, reasonOf } from "../../disk/files";
import { printableLines } from "../../protocol/printable";
import { SKILL_FILE } from "../../protocol/requests";
import { complain, EXIT, UsageError } from "../terminal";

/** Prints the result, and on standard error what it loses. The file itself is never changed. */
export function runConvert(path: string, { to }: { to: string }): number {
  const result = convert(readDocument(read(path)), to);
  if ("refusal" in result) {
    complain(`${path}: ${result.refusal}`);
    return EXIT.failed;
  }
  process.stdout.write(printableLines(result.text));
  for (const loss of result.losses) complain(`note: ${loss}`);
  return EXIT.ok;
}

function read(given: string): DiskFile {
  let path = given;
  try {
    if (statSync(given).isDirectory()) path = join(given, SKILL_FILE);
    return readSkillFile(resolve(path), false);
  } catch (error) {
    throw new UsageError(`${path}: ${reasonOf(error)}`);
  }
}
