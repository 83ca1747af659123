// The one answer to "may this file leave the machine?", for a zip and for a rehearsal alike.
import type { LeftOut } from "../../protocol/export";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { Ignored } from "./ignored";
import type { Place } from "./place";
import { holdsPrivateKey, isSecretName } from "./secrets";
import { childOf, isAtOrBelow, pathFrom } from "./uri";

/** An upload takes no more, so a larger file goes nowhere and is not opened. */
export const MAX_UPLOAD_BYTES = 30e6;
export const LEADS_OUT = "a link that leads out of the folder";
export const HOLDS_KEY = "holds a private key";
const HOLDS_SECRETS = "may hold secrets";
const INNER_ZIP = "a zip, which claude.ai is reported to refuse";

/** Paths that are left out whatever the config keeps, and why. */
const NEVER_PACKED: readonly [RegExp, string][] = [
  [/(?:^|\/)\.(?:git|hg|svn)$/i, "version control"],
  [/(?:^|\/)(?:node_modules|\.venv)$/i, "installed packages"],
  [/(?:^|\/)(?:__pycache__|\.(?:\w+[_-])?cache|\.eslintcache)$|\.py[co]$/i, "a cache"],
  [/(?:^|\/)(?:\.DS_Store|Thumbs\.db|\._[^/]*)$/i, "made by the operating system"],
  [/[\\\p{Cc}]/u, "a name with a backslash or a control character"],
  [/^\.skill-intake-port\.json$/, "the record of a port"],
  [/^evals$/, "evaluations, which Anthropic's packager leaves out too"],
];
const REFUSED: readonly [RegExp, string][] = [
  [/\.zip$/i, INNER_ZIP],
  [/(?:^|\/)\.claude-plugin\/plugin\.json$/i, "a plugin manifest, which claude.ai is reported to refuse"],
];
/** Formats that are zips inside, which skills ship as templates and libraries. */
const ZIPPED_FORMAT =
  /\.(?:(?:do[ct]|xl[st]|p[po]t|pps|vsd)[xm]|o[dt][tspg]|epub|pages|numbers|sketch|jar|whl|npz|3mf)$/i;

export interface PackedFile {
  /** From the skill's folder. */
  path: string;
  uri: string;
  /** Why it would be left out, if the config did not keep it. */
  keptDespite?: string;
}

export interface Contents {
  files: PackedFile[];
  leftOut: LeftOut[];
}

/** One folder of the skill, during the walk. */
interface Folder {
  place: Place;
  /** As it was reached and, if that was through a link, where it really is. */
  ignored: Ignored[];
  /** Why the whole of it is left out. It is then entered only for what the config keeps. */
  reason?: string;
}

/**
 * Sorts a skill's folder into what may leave and what may not. `excluded` gives the reason for some real URIs.
 * With `only`, just that path is looked at. Fails with a `FileError` if a folder cannot be listed, or an ignore rule cannot be applied.
 */
export async function contentsOf(
  disk: Disk,
  skill: Place,
  excluded: ReadonlyMap<string, string>,
  only?: string,
): Promise<Contents> {
  const files: PackedFile[] = [];
  const links: PackedFile[] = [];
  const leftOut: LeftOut[] = [];

  async function enter(folder: Folder): Promise<void> {
    const { place } = folder;
    if (place.listing.error && !folder.reason)
      throw new FileError(`cannot read ${pathFrom(skill.uri, place.uri)}: ${place.listing.error.message}`);
    for (const [name, kind] of place.listing.kinds) {
      const uri = childOf(place.uri, name);
      const path = pathFrom(skill.uri, uri);
      if (only && !isAtOrBelow(path, only) && !isAtOrBelow(only, path)) continue;
      const never =
        kind === "other"
          ? "not a regular file"
          : (reasonIn(NEVER_PACKED, path) ?? excluded.get(childOf(place.realUri, name)));
      if (never) leftOut.push({ path: kind === "folder" ? `${path}/` : path, reason: never });
      else if (kind === "folder") await takeFolder(folder, name, path);
      else await takeFile(folder, name, { path, uri });
    }
  }

  async function takeFolder(outer: Folder, name: string, path: string): Promise<void> {
    const reason = isSecretName(path, true) ? HOLDS_SECRETS : (outer.reason ?? whyIgnored(outer, name, true));
    const [packed, listed] = [files.length + links.length, leftOut.length];
    if (!reason || outer.place.project?.config?.keep) {
      const ignored = reason ? [] : await Promise.all(outer.ignored.map((each) => each.below(name)));
      await enter({ place: await disk.place(childOf(outer.place.uri, name)), ignored, reason });
    }
    if (reason && files.length + links.length === packed)
      leftOut.splice(listed, leftOut.length, { path: `${path}/`, reason });
  }

  async function takeFile(folder: Folder, name: string, { path, uri }: PackedFile): Promise<void> {
    const { project, listing } = folder.place;
    const isLink = listing.kinds.get(name) === "link";
    const isSecret = folder.reason === HOLDS_SECRETS || isSecretName(path, false);
    const ignored = path === skill.skillFile ? undefined : (folder.reason ?? whyIgnored(folder, name, false));
    let reason = isSecret ? HOLDS_SECRETS : (ignored ?? reasonIn(REFUSED, path));
    if (!isLink && !isSecret && (!reason || project?.keeps(uri)))
      reason = (await objectionToContent(disk, uri)) ?? reason;
    const isKept = isSecret || reason === HOLDS_KEY ? project?.keepsByName(uri) : project?.keeps(uri);
    if (reason && !isKept) leftOut.push({ path, reason });
    else (isLink ? links : files).push({ path, uri, ...(reason && { keptDespite: reason }) });
  }

  const roots = await Promise.all([...new Set([skill.uri, skill.realUri])].map((uri) => disk.place(uri)));
  await enter({ place: skill, ignored: await Promise.all(roots.map((root) => Ignored.in(disk, root))) });
  const copies: PackedFile[] = [];
  for (const link of links) {
    const result = await copiesFor(disk, skill, link, files);
    if (typeof result === "string") leftOut.push({ path: link.path, reason: result });
    else copies.push(...result);
  }
  return { files: [...files, ...copies].sort(byPath), leftOut: leftOut.sort(byPath) };
}

function reasonIn(table: readonly [RegExp, string][], path: string): string | undefined {
  return table.find(([paths]) => paths.test(path))?.[1];
}

function whyIgnored({ ignored }: Folder, name: string, isFolder: boolean): string | undefined {
  return ignored.map((each) => each.reasonFor(name, isFolder)).find(Boolean);
}

/** A file that cannot be read cannot leave either, and whoever wants its bytes will say why. */
async function objectionToContent({ files }: Disk, uri: string): Promise<string | undefined> {
  const status = await orFailure(files.stat(uri));
  if (status instanceof FileError || status.size > MAX_UPLOAD_BYTES) return undefined;
  const bytes = await orFailure(files.read(uri));
  if (bytes instanceof FileError) return undefined;
  if (holdsPrivateKey(bytes)) return HOLDS_KEY;
  const isZip = String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
  return isZip && !ZIPPED_FORMAT.test(uri) ? INNER_ZIP : undefined;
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
  if (target === undefined) return "a link that the editor cannot follow";
  if (!isAtOrBelow(target, skill.realUri)) return LEADS_OUT;
  const path = pathFrom(skill.realUri, target);
  if (target === skill.realUri || link.path.startsWith(`${path}/`)) return "a link to a folder above itself";
  const copies = files
    .filter((file) => isAtOrBelow(file.path, path))
    .map((file) => ({ ...file, path: link.path + file.path.slice(path.length) }));
  return copies.length > 0 ? copies : "a link to something that is left out";
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}
