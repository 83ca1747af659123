import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isMarkdownFileName, isSkillFileName } from "../protocol/requests";
import type { Configs } from "./configs";
import { isInSkillFolder, reasonOf } from "./files";
import { type Gitignores, gitignoresAbove, isGitignored, stillInForce, withGitignoreOf } from "./gitignore";

/** macOS leaves a binary `._name` beside each file that it copies to another file system. */
const SKIPPED = /^(?:\.git$|node_modules$|\._)/;

export interface Found {
  /** Absolute, and as it was reached. */
  path: string;
  isInSkill: boolean;
}

export interface Unreadable {
  path: string;
  reason: string;
}

interface Place extends Found {
  real: string;
  gitignores: Gitignores;
}

/**
 * Yields each skill under `roots` and the other Markdown in its folder, once however many links lead to it.
 * It also yields after each folder, so that a caller can pause or stop.
 */
export function* walk(roots: readonly string[], configs: Configs): Generator<Found | Unreadable | undefined> {
  const seen = new Set<string>();
  // Links wait until last, so a skill is reported under its own path where the walk has one.
  const links: Omit<Place, "real">[] = [];

  function* visit(place: Place, isFolder: boolean): Generator<Found | Unreadable | undefined> {
    const { path, real } = place;
    if (seen.has(real) || configs.forFolder(dirname(path)).ignores(path, isFolder)) return;
    seen.add(real);
    if (!isFolder) return yield { path, isInSkill: place.isInSkill };
    let entries: Dirent[];
    try {
      entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      return yield { path, reason: reasonOf(error) };
    }
    const isInSkill = place.isInSkill || entries.some(({ name }) => isSkillFileName(name));
    const inherited = stillInForce(place.gitignores, path);
    const gitignores = entries.some(({ name }) => name === ".gitignore") ? withGitignoreOf(path, inherited) : inherited;
    for (const entry of entries) {
      const isWanted =
        entry.isDirectory() ||
        entry.isSymbolicLink() ||
        (isInSkill && entry.isFile() && isMarkdownFileName(entry.name));
      const child = { path: join(path, entry.name), isInSkill, gitignores };
      if (!isWanted || SKIPPED.test(entry.name) || isGitignored(gitignores, child.path, entry.isDirectory())) continue;
      if (entry.isSymbolicLink()) links.push(child);
      else yield* visit({ ...child, real: join(real, entry.name) }, entry.isDirectory());
    }
    yield undefined;
  }

  function* follow(place: Omit<Place, "real">, isNamed: boolean): Generator<Found | Unreadable | undefined> {
    const isWantedFile = isNamed || (place.isInSkill && isMarkdownFileName(place.path));
    let target: { real: string; isFolder: boolean };
    try {
      target = { real: realpathSync.native(place.path), isFolder: statSync(place.path).isDirectory() };
    } catch (error) {
      // A dangling link matters only if it should have been a skill.
      return yield isNamed || isSkillFileName(basename(place.path))
        ? { path: place.path, reason: reasonOf(error) }
        : undefined;
    }
    // A link to a folder above itself would only lead the walk out of the tree it was given.
    const isLoop =
      !isNamed &&
      target.isFolder &&
      join(realpathSync.native(dirname(place.path)), "/").startsWith(join(target.real, "/"));
    if (!isLoop && (target.isFolder || isWantedFile)) yield* visit({ ...place, real: target.real }, target.isFolder);
  }

  for (const path of roots) {
    const isSkill = isSkillFileName(basename(path));
    yield* follow(
      { path, isInSkill: isSkill || isInSkillFolder(dirname(path)), gitignores: isSkill ? [] : gitignoresAbove(path) },
      true,
    );
  }
  for (const link of links) yield* follow(link, false);
}
