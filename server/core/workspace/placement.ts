import { allOf, TARGETS } from "../hosts/targets";
import { type Ancestor, type Placement, placementOf, SKILLS } from "../model/placement";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { PLUGIN, type Place } from "./place";
import { childOf } from "./uri";

const MANIFESTS = ["plugin.json", "marketplace.json"];
const DOT_FOLDERS = [...new Set(TARGETS.flatMap(({ folders }) => allOf(folders)))];

/** What the folders above a file say about it. Only a nested skill costs more than the listings that are there. */
export async function findPlacement(disk: Disk, place: Place): Promise<Placement> {
  const places: Place[] = [];
  for (let each: Place | undefined = place; each; each = each.parent) places.unshift(each);
  const placement = placementOf(places.map(asAncestor));
  const holders = places.flatMap(({ name, parent }) => (name === SKILLS && parent ? parent : []));
  const faults = placement.faults?.length && (await isPointedAt(disk, holders, place)) ? [] : (placement.faults ?? []);
  const isLinked = place.listing.kinds.get(place.skillFile ?? "") === "link";
  return { ...placement, faults: isLinked ? [...faults, "linked-file"] : faults };
}

/** Whether a folder that holds a `skills` folder leads a host straight to the skill. */
async function isPointedAt(disk: Disk, holders: readonly Place[], skill: Place): Promise<boolean> {
  for (const holder of holders) {
    if ((await listsSkills(disk, holder)) || (await linksTo(disk, holder, skill))) return true;
    // What was cloned into a host's folder is no plugin to it, whatever its manifest says.
    if (holder.name.startsWith(".")) break;
  }
  return false;
}

function asAncestor(place: Place): Ancestor {
  return {
    name: place.name,
    hasSkill: place.skillFile !== undefined,
    isProject: place.repository === place || place.project?.folder === place.uri,
    isPlugin: place.listing.has(PLUGIN),
  };
}

/** A plugin's manifest may list its skills, wherever they are. */
async function listsSkills(disk: Disk, { uri, listing }: Place): Promise<boolean> {
  const manifests = listing.has(PLUGIN) ? MANIFESTS.map((name) => childOf(childOf(uri, PLUGIN), name)) : [];
  const contents = await Promise.all(manifests.map((manifest) => orFailure(disk.read(manifest))));
  return contents.some((content) => !(content instanceof FileError) && /"skills"\s*:/.test(content.text));
}

/** Whether a skills folder of the project has a link to the skill at its top. */
async function linksTo(disk: Disk, holder: Place, skill: Place): Promise<boolean> {
  const root = (holder.name.startsWith(".") && holder.parent) || holder;
  const hostFolders = DOT_FOLDERS.filter((name) => root.listing.has(name)).map((name) => childOf(root.uri, name));
  for (const folder of new Set([holder.uri, ...hostFolders])) {
    const skills = await disk.place(childOf(folder, SKILLS));
    for (const [name, kind] of skills.listing.kinds)
      if (kind === "link" && (await disk.realUri(skills, childOf(skills.uri, name))) === skill.realUri) return true;
  }
  return false;
}
