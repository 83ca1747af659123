import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WIDGET = `The QUESTIONS format, its limits and its protocol strings are those of the Elicitation Widget,
by Kenneth Benavides (MIT). None of its text or code is included.`;

/** Writes the licence of every package that went into a bundle. A package with no licence text fails the build. */
export function writeNotices(bundledFiles, target) {
  const folders = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} has no licence file`);
    return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}`;
  });
  writeFileSync(target, `${[WIDGET, ...new Set(notices)].join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
