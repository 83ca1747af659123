import { readlinkSync, realpathSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { shown } from "../inputs";

/** What a skills folder's links to nothing have in common, as one sentence. `paths` are their SKILL.md files. */
export function describeDangling(paths: readonly string[]): string {
  const [first = [], ...others] = paths.map((path) => dirname(targetOf(path)).split(sep));
  const differsAt = first.findIndex((name, index) => others.some((other) => other[index] !== name));
  const folder = shown(first.slice(0, differsAt < 0 ? undefined : differsAt).join(sep) || sep);
  const where = folder === "." ? "" : ` under ${folder}`;
  const example = `${paths[0]} leads to ${shown(targetOf(paths[0] ?? ""))}`;
  return `${paths.length} skills are links to files that do not exist${where}. For example, ${example}. Point them at the skills' files, or remove them. --format json lists them all.`;
}

function targetOf(path: string): string {
  try {
    return resolve(realpathSync(dirname(path)), readlinkSync(path));
  } catch {
    // It was removed since the check.
    return resolve(path);
  }
}
