// The files that a skill loads from outside its folder, such as a plugin's shared workflow.
import type { SkillFile } from "../../protocol/rehearsal";
import { filesOf, type Skill } from "../model/skill";
import { HOLDS_KEY } from "../workspace/contents";
import type { Disk } from "../workspace/disk";
import { FileError, orFailure } from "../workspace/file-system";
import { Ignored } from "../workspace/ignored";
import { holdsPrivateKey, isSecretName } from "../workspace/secrets";
import { childOf, isAtOrBelow, parentOf, pathFrom } from "../workspace/uri";
import { type Offer, type Sources, textOf } from "./files";

/** `isSorted` tells the files that the skill's own folder has already settled. */
export async function gatherLoaded(sources: Sources, skill: Skill, isSorted: (uri: string) => boolean): Promise<Offer> {
  const offer: Offer = { files: [], withheld: [] };
  const main = skill.main.file.uri;
  const loaded = new Set([...(skill.loads?.values() ?? [])].flat().map(({ uri }) => uri));
  for (const { uri } of filesOf(skill).map(({ file }) => file)) {
    if (uri === main || isSorted(uri) || !loaded.has(uri)) continue;
    let [common, up] = [parentOf(main), ""];
    while (common && !isAtOrBelow(uri, common)) [common, up] = [parentOf(common), `${up}../`];
    if (!common) continue;
    const path = up + pathFrom(common, uri);
    const objection = await objectionTo(sources.disk, common, pathFrom(common, uri));
    const text = objection ? new FileError(objection) : await orFailure(textOf(sources, uri));
    if (text instanceof FileError) offer.withheld.push({ name: path, reason: text.message });
    else if (holdsPrivateKey(text)) offer.withheld.push({ name: path, reason: HOLDS_KEY });
    else offer.files.push({ path, uri, text });
  }
  return offer;
}

/** Judges each step of the way down, as an upload would. */
async function objectionTo(disk: Disk, from: string, path: string): Promise<string | undefined> {
  const names = path.split("/");
  let place = await disk.place(from);
  let ignored = await Ignored.in(disk, place);
  for (const [index, name] of names.entries()) {
    const isFolder = index < names.length - 1;
    if (isSecretName(names.slice(0, index + 1).join("/"), isFolder)) return "may hold secrets";
    if (place.listing.kinds.get(name) === "link") return "behind a link";
    const reason = ignored.reasonFor(name, isFolder);
    if (reason || !isFolder) return reason;
    [place, ignored] = [await disk.place(childOf(place.uri, name)), await ignored.below(name)];
  }
  return undefined;
}

/** Gives each file the paths by which the skill's files name it. */
export function withAliases(files: readonly SkillFile[], { loads }: Skill): SkillFile[] {
  const all = files.flatMap(({ uri }) => loads?.get(uri) ?? []);
  return files.map((file) => ({
    ...file,
    aliases: [...new Set(all.filter(({ uri }) => uri === file.uri).map(({ path }) => path))],
  }));
}
