import type { Disclosure, SkillFile } from "../../protocol/rehearsal";
import { contentsOf, HOLDS_KEY, type PackedFile } from "../workspace/contents";
import type { Disk } from "../workspace/disk";
import type { OpenFile } from "../workspace/documents";
import { FileError, orFailure } from "../workspace/file-system";
import type { Place } from "../workspace/place";
import { holdsPrivateKey } from "../workspace/secrets";
import { pathFrom } from "../workspace/uri";

/** How many files are opened. A skill at the root of a large repository must not keep the author waiting. */
const MOST_FILES = 200;
const MOST_KILOBYTES = 256;

const HIDDEN = /(?:^|\/)\./;

/** The editor's files, and the disk under them. */
export interface Sources {
  disk: Disk;
  open: ReadonlyMap<string, OpenFile>;
}

export interface Offer {
  files: SkillFile[];
  withheld: Disclosure["withheld"];
}

/**
 * Sorts the rest of a skill's folder into what a model may read and what it may not, the nearest files first.
 * Nothing is offered that an upload would leave out.
 */
export async function gatherFiles(sources: Sources, root: Place, mainName: string): Promise<Offer> {
  const { files: packed, leftOut } = await contentsOf(sources.disk, root, new Map());
  const offer: Offer = { files: [], withheld: leftOut.map(({ path, reason }) => ({ name: path, reason })) };
  const depthOf = ({ path }: PackedFile): number => path.split("/").length;
  let opened = 0;
  for (const file of packed.filter(({ path }) => path !== mainName).sort((a, b) => depthOf(a) - depthOf(b))) {
    const objection = await objectionTo(sources.disk, root, file);
    if (!objection && opened++ === MOST_FILES) {
      offer.withheld.push({ name: "All other files", reason: "there are too many" });
      break;
    }
    const text = objection ? new FileError(objection) : await orFailure(textOf(sources, file.uri));
    if (text instanceof FileError) offer.withheld.push({ name: file.path, reason: text.message });
    // The editor's text may have gained a key since it was saved.
    else if (!file.keptDespite && holdsPrivateKey(text)) offer.withheld.push({ name: file.path, reason: HOLDS_KEY });
    else offer.files.push({ path: file.path, uri: file.uri, text });
  }
  return offer;
}

async function objectionTo(
  disk: Disk,
  root: Place,
  { path, uri, keptDespite }: PackedFile,
): Promise<string | undefined> {
  if (keptDespite) return undefined;
  // A link has two paths: its own, and its target's.
  const paths = [path, pathFrom(root.uri, uri)];
  if (paths.some((each) => HIDDEN.test(each))) return "hidden";
  const { owner } = await disk.placeOf(uri);
  return owner?.uri === root.uri ? undefined : "not this skill's";
}

/** As the editor has it. Fails with a `FileError` that says why a model cannot have it. */
export async function textOf({ disk, open }: Sources, uri: string): Promise<string> {
  const unsaved = open.get(uri)?.text;
  const size = unsaved?.length ?? (await disk.files.stat(uri)).size;
  if (size > MOST_KILOBYTES * 1024) throw new FileError(`over ${MOST_KILOBYTES} KB`);
  if (unsaved !== undefined) return unsaved;
  const { text, encoding } = await disk.read(uri);
  if (encoding === "unknown") throw new FileError("not text");
  return text;
}
