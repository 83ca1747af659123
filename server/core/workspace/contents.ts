import type { LeftOut } from "../../protocol/export";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { type Gitignore, isGitignored, stillInForce } from "./gitignore";
import type { Place } from "./place";
import { childOf, isAtOrBelow, pathFrom } from "./uri";

/** Names that are left out at any depth, and why. */
const NEVER_PACKED: readonly [RegExp, string][] = [
  [/^\.(?:git|hg|svn)$/i, "version control"],
  [/^\.env/i, "may hold secrets"],
  [/^(?:node_modules|\.venv)$/i, "installed packages"],
  [/^(?:__pycache__|\.(?:\w+[_-])?cache|\.eslintcache)$|\.py[co]$/i, "a cache"],
  [/^(?:\.DS_Store$|Thumbs\.db$|\._)/i, "made by the operating system"],
  [/[\\\p{Cc}]/u, "a name with a backslash or a control character"],
];

export interface PackedFile {
  /** From the skill's folder. */
  path: string;
  uri: string;
}

export interface Contents {
  files: PackedFile[];
  leftOut: LeftOut[];
}

/**
 * Sorts a skill's folder into what goes in its zip and what does not. `excluded` gives the reason for some real URIs.
 * Fails with a `FileError` if a folder cannot be listed.
 */
export async function contentsOf(disk: Disk, skill: Place, excluded: ReadonlyMap<string, string>): Promise<Contents> {
  const files: PackedFile[] = [];
  const links: PackedFile[] = [];
  const leftOut: LeftOut[] = [];
  const skillFile = childOf(skill.uri, skill.skillFile ?? "");
  // The author has named this skill, which overrules whatever ignores the whole of it.
  const overruled = skill.project?.ignores(skillFile) ? skill.project : undefined;

  function objection(place: Place, name: string, gitignores: readonly Gitignore[]): string | undefined {
    const uri = childOf(place.uri, name);
    const kind = place.listing.kinds.get(name);
    if (uri === skillFile) return undefined;
    if (kind === "other") return "not a regular file";
    const byName = NEVER_PACKED.find(([names]) => names.test(name))?.[1] ?? excluded.get(childOf(place.realUri, name));
    if (byName) return byName;
    if (isGitignored(gitignores, uri, kind === "folder")) return "ignored by .gitignore";
    const isIgnored = place.project !== overruled && place.project?.ignores(uri, kind === "folder");
    return isIgnored ? "ignored by the config" : undefined;
  }

  async function enter(place: Place, outer: readonly Gitignore[]): Promise<void> {
    const { error, kinds } = place.listing;
    if (error) throw new FileError(`cannot read ${pathFrom(skill.uri, place.uri)}: ${error.message}`);
    const gitignores = [...stillInForce(outer, place.uri), ...(await disk.gitignoreIn(place))];
    for (const [name, kind] of kinds) {
      const uri = childOf(place.uri, name);
      const path = pathFrom(skill.uri, uri);
      const reason = objection(place, name, gitignores);
      if (reason) leftOut.push({ path: kind === "folder" ? `${path}/` : path, reason });
      else if (kind === "folder") await enter(await disk.place(uri), gitignores);
      else (kind === "link" ? links : files).push({ path, uri });
    }
  }

  await enter(skill, await gitignoresAbove(disk, skill, skillFile));
  const copies: PackedFile[] = [];
  for (const link of links) {
    const result = await copiesFor(disk, skill, link, files);
    if (typeof result === "string") leftOut.push({ path: link.path, reason: result });
    else copies.push(...result);
  }
  return { files: [...files, ...copies].sort(byPath), leftOut: leftOut.sort(byPath) };
}

/**
 * The `.gitignore` files between a skill and the root of its repository. One that ignores the whole skill, as with
 * `.claude/`, still keeps its `*.pem` out: it is applied as if the skill were in a folder that it does not name.
 */
async function gitignoresAbove(disk: Disk, skill: Place, skillFile: string): Promise<Gitignore[]> {
  const found = await disk.gitignoresUpFrom(skill.parent, skill.repository);
  const ignoresSkill = (gitignore: Gitignore): boolean => isGitignored([gitignore], skillFile, false);
  const elsewhere = ({ patterns }: Gitignore): Gitignore => ({
    folder: skill.uri,
    patterns: { test: (path) => patterns.test(`elsewhere/${path}`) },
  });
  return found.map((each) => (ignoresSkill(each) ? elsewhere(each) : each)).filter((each) => !ignoresSkill(each));
}

/** A link stands for the packed files that it leads to, so it can bring in nothing else. Without any, the reason. */
async function copiesFor(
  disk: Disk,
  skill: Place,
  link: PackedFile,
  files: readonly PackedFile[],
): Promise<PackedFile[] | string> {
  const target = await orFailure(disk.files.realUri(link.uri));
  if (target instanceof FileError) return "a link to nothing";
  if (target === undefined) return "a link whose target the editor does not tell";
  if (!isAtOrBelow(target, skill.realUri)) return "a link that leads out of the folder";
  const path = pathFrom(skill.realUri, target);
  if (target === skill.realUri || link.path.startsWith(`${path}/`)) return "a link to a folder above itself";
  const copies = files
    .filter((file) => isAtOrBelow(file.path, path))
    .map((file) => ({ path: link.path + file.path.slice(path.length), uri: file.uri }));
  return copies.length > 0 ? copies : "a link to something that is left out";
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}
