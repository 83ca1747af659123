import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { type Gitignore, isGitignored, stillInForce } from "./gitignore";
import type { Place } from "./place";
import type { ConfigError } from "./project";
import { childOf, isAtOrBelow, nameOf, parentOf } from "./uri";

/** macOS leaves a binary `._name` beside each file that it copies to another file system. */
const SKIPPED = /^(?:\.git$|node_modules$|\._)/;

const MOST_LISTED_AHEAD = 500;

export interface Walk {
  /** Each file once, or once more as a skill, however many links lead to it, under the URI by which it was reached. */
  files: string[];
  unreadable: { uri: string; reason: string }[];
  /** Of the configs that had a say. */
  configErrors: Set<ConfigError>;
}

/** Called after each folder. It may let other work go first, and answers whether to go on. */
export type Pause = () => Promise<boolean>;

/** A search that nobody asked for ends after this many folders. */
export function upTo(folders = 5000): Pause {
  let entered = 0;
  return async () => ++entered < folders;
}

interface Entry {
  uri: string;
  /** The folder that holds it. */
  place: Place;
  gitignores: readonly Gitignore[];
}

/** Finds the files to check under `roots`. A root that is a file is taken whatever its name. */
export async function walk(
  disk: Disk,
  roots: readonly string[],
  pause?: Pause,
  isWanted = (place: Place, name: string): boolean => place.isChecked(name),
): Promise<Walk> {
  const result: Walk = { files: [], unreadable: [], configErrors: new Set() };
  const seen = new Set<string>();
  const skills = new Set<string>();
  // Links wait until last, so a skill is reported under its own path where the walk has one.
  const links: Entry[] = [];
  let goesOn = true;

  function isNew({ uri, place: { project, skillFile } }: Entry, realUri: string, isFolder: boolean): boolean {
    if (project?.error) result.configErrors.add(project.error);
    // A command that a link makes a skill is both, and a skill has checks of its own.
    const found = nameOf(uri) === skillFile ? skills : seen;
    if (found.has(realUri) || project?.ignores(uri, isFolder)) return false;
    seen.add(realUri);
    found.add(realUri);
    return true;
  }

  async function enter(folder: Entry): Promise<void> {
    const place = await disk.place(folder.uri);
    const { error, kinds } = place.listing;
    if (error) return void result.unreadable.push({ uri: place.uri, reason: error.message });
    if (place.project?.error) result.configErrors.add(place.project.error);
    const gitignores = [...stillInForce(folder.gitignores, place.uri), ...(await disk.gitignoreIn(place))];
    const candidates = [...kinds]
      .filter(([name, kind]) => kind !== "other" && (kind !== "file" || isWanted(place, name)) && !isSkippedName(name))
      .map(([name, kind]) => ({ name, kind, uri: childOf(place.uri, name) }))
      .filter(({ uri, kind }) => !isGitignored(gitignores, uri, kind === "folder"));
    // Where a listing is a round trip, those of the subfolders travel together.
    const subfolders = candidates.filter(({ uri, kind }) => kind === "folder" && !place.project?.ignores(uri, true));
    for (const { uri } of subfolders.slice(0, MOST_LISTED_AHEAD)) void disk.list(uri);
    for (const { name, kind, uri } of candidates) {
      if (!goesOn) break;
      const entry = { uri, place, gitignores };
      if (kind === "link") links.push(entry);
      else if (!isNew(entry, childOf(place.realUri, name), kind === "folder")) continue;
      else if (kind === "folder") await enter(entry);
      else result.files.push(entry.uri);
    }
    if (pause && goesOn) goesOn = await pause();
  }

  async function follow(entry: Entry, isRoot: boolean): Promise<void> {
    const { uri, place } = entry;
    const status = await orFailure(disk.files.stat(uri));
    if (status instanceof FileError) {
      // A link to nothing matters only if it should have been a skill. Loading it tells which fault it has.
      if (nameOf(uri) !== place.skillFile)
        return void (isRoot && result.unreadable.push({ uri, reason: status.message }));
      if (isNew(entry, childOf(place.realUri, place.skillFile), false)) result.files.push(uri);
      return;
    }
    const isFolder = status.kind === "folder";
    const isTaken = isRoot || (isFolder ? await leadsOnward(disk, entry) : isWanted(place, nameOf(uri)));
    if (!isTaken || !isNew(entry, await disk.realUri(place, uri), isFolder)) return;
    if (isFolder) await enter(entry);
    else result.files.push(uri);
  }

  for (const root of roots) await follow(await rootEntry(disk, root), true);
  for (const link of links) await follow(link, false);
  return result;
}

/** Whether the walk never looks at a file or folder of this name. */
export function isSkippedName(name: string): boolean {
  return SKIPPED.test(name);
}

export function isInSkippedFolder(uri: string): boolean {
  return uri.split("/").slice(0, -1).some(isSkippedName);
}

/** A link to a folder above itself would lead out of the tree, and one with an unknown target might. */
async function leadsOnward(disk: Disk, { uri, place }: Entry): Promise<boolean> {
  const target = await orFailure(disk.files.realUri(uri));
  return typeof target === "string" && !isAtOrBelow(place.realUri, target);
}

async function rootEntry(disk: Disk, root: string): Promise<Entry> {
  const place = await disk.placeOf(root);
  if (parentOf(root) === undefined) return { uri: root, place, gitignores: [] };
  const name = place.listing.spellingOf(nameOf(root));
  // Where the disk ignores case, `skill.md` may have been typed for a correct SKILL.md.
  const isRespelt = name !== nameOf(root) && !((await orFailure(disk.files.stat(root))) instanceof FileError);
  const uri = isRespelt ? childOf(place.uri, name) : root;
  const { repository } = place.listing.kinds.get(name) === "file" ? place : await disk.place(uri);
  return { uri, place, gitignores: await disk.gitignoresUpFrom(place, repository) };
}
