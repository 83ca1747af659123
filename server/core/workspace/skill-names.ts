import { parse } from "jsonc-parser";
import { SKILL_FILE } from "../../protocol/requests";
import { CODEX_SETTINGS } from "../hosts/loading";
import { findFrontmatter } from "../markdown/frontmatter";
import { hidingKeysOf, type ListEntry, listedTextOf } from "../model/list-entry";
import { SKILLS } from "../model/placement";
import { readDocument } from "../notations/read-document";
import { addTo } from "../text/groups";
import { type FileChange, isStructural } from "./dependencies";
import { type Disk, remembered } from "./disk";
import type { Documents } from "./documents";
import { FileError, orFailure, READ_AT_ONCE } from "./file-system";
import { PLUGIN, type Place } from "./place";
import { childOf, isAtOrBelow, nameOf, pathFrom, resolve } from "./uri";
import { isSkippedName } from "./walk";

interface Member {
  uri: string;
  realUri: string;
}

type Index = Map<string, Member[]>;

/** An index of the saved skills of each skills folder or plugin, by name. It is built at the first question about one. */
export class SkillNames {
  private readonly indexes = new Map<string, Promise<Index>>();
  private readonly lists = new Map<string, Promise<ListEntry[]>>();

  constructor(private readonly documents: Documents) {}

  /** Forgets what these changes may have outdated, or with none, everything. */
  forget(changes?: readonly FileChange[]): void {
    const mayRename = (change: FileChange): boolean =>
      isStructural(change) || /\.(?:md|json)$/i.test(nameOf(change.uri));
    if (changes?.some(mayRename) ?? true) this.indexes.clear();
    this.lists.clear();
  }

  /** What a host would list of a collection. It reads every frontmatter in full, so a check never asks for it. */
  list(disk: Disk, collection: string): Promise<ListEntry[]> {
    return remembered(this.lists, collection, async () => {
      const members = await membersOf(disk, await disk.place(collection));
      return (await inBatches(members, ({ uri }) => readEntry(disk, collection, uri))).flat();
    });
  }

  /** The path from the collection to a skill that has `name` and is not the file `realUri`. */
  async namesake(disk: Disk, collection: string, name: string, realUri: string): Promise<string | undefined> {
    const index = await remembered(this.indexes, collection, () => this.index(disk, collection));
    const other = index.get(name)?.find((member) => member.realUri !== realUri);
    return other && pathFrom(collection, other.uri);
  }

  private async index(disk: Disk, collection: string): Promise<Index> {
    const members = await membersOf(disk, await disk.place(collection));
    const index: Index = new Map();
    const names = await inBatches(members, ({ realUri }) => this.documents.savedName(disk, realUri));
    for (const [position, member] of members.entries()) {
      const name = names[position];
      if (name) addTo(index, name, member);
    }
    return index;
  }
}

async function inBatches<T>(members: readonly Member[], read: (member: Member) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let start = 0; start < members.length; start += READ_AT_ONCE)
    results.push(...(await Promise.all(members.slice(start, start + READ_AT_ONCE).map(read))));
  return results;
}

/** The plugin, or else the skills folder, among whose skills the one in this folder must have a name of its own. */
export async function collectionOf(disk: Disk, place: Place): Promise<string | undefined> {
  const skills = place.parent?.skillsFolder;
  if (skills) return (skills.parent?.listing.has(PLUGIN) ? skills.parent : skills).uri;
  let plugin = place.parent;
  while (plugin && !plugin.listing.has(PLUGIN)) plugin = plugin.parent;
  const folders = plugin && !place.isSubDocument ? await skillFoldersOf(disk, plugin) : [];
  return folders.some((folder) => isAtOrBelow(place.uri, folder)) ? plugin?.uri : undefined;
}

/** A plugin's `skills/`, and the folders that its manifest adds. */
async function skillFoldersOf(disk: Disk, { uri, listing }: Place): Promise<string[]> {
  if (!listing.has(PLUGIN)) return [uri];
  const manifest = await orFailure(disk.read(resolve(uri, [PLUGIN, "plugin.json"])));
  const listed: unknown = manifest instanceof FileError ? undefined : parse(manifest.text)?.skills;
  const paths = [SKILLS, listed].flat().filter((path) => typeof path === "string");
  return paths.map((path) => resolve(uri, path.split("/"))).filter((folder) => isAtOrBelow(folder, uri));
}

async function membersOf(disk: Disk, collection: Place): Promise<Member[]> {
  const members: Member[] = [];
  const seen = new Set<string>();

  async function search(place: Place, isStart: boolean): Promise<void> {
    if (seen.has(place.realUri)) return;
    seen.add(place.realUri);
    const uri = place.skillFile && childOf(place.uri, place.skillFile);
    if (uri && place.name !== SKILLS) {
      if (!place.project?.ignores(uri)) members.push({ uri, realUri: await disk.realUri(place, uri) });
    } else if (isStart || (place.skillsFolder !== place && place.repository !== place)) {
      const below = [...place.listing.kinds].filter(
        // A link may stand for a skill, but is not followed into a group, which could be anywhere.
        ([name, kind]) => (kind === "folder" || kind === "link") && !isSkippedName(name),
      );
      for (const child of await Promise.all(below.map(([name]) => disk.place(childOf(place.uri, name)))))
        if (child.skillFile || place.listing.kinds.get(child.name) === "folder") await search(child, false);
    }
  }

  for (const folder of await skillFoldersOf(disk, collection)) await search(await disk.place(folder), true);
  return members;
}

/** A list of one, or of none if the file cannot be read. */
async function readEntry(disk: Disk, collection: string, uri: string): Promise<ListEntry[]> {
  const content = await orFailure(disk.read(uri));
  if (content instanceof FileError) return [];
  const text = content.text.slice(0, findFrontmatter(content.text).bodyStart);
  const document = readDocument({ uri, name: SKILL_FILE, text });
  const place = await disk.placeOf(uri);
  const policy =
    place.listing.has("agents") && (await orFailure(disk.read(resolve(place.uri, CODEX_SETTINGS.split("/")))));
  const isExplicit =
    policy && !(policy instanceof FileError) && /^ +allow_implicit_invocation: *false/m.test(policy.text);
  return [
    {
      uri,
      name: structuredClone(document.name ?? place.name),
      path: pathFrom(collection, uri),
      textLength: document.frontmatter ? listedTextOf(document.frontmatter).length : 0,
      hiddenBy: [...hidingKeysOf(document), ...(isExplicit ? ["allow_implicit_invocation"] : [])],
    },
  ];
}
