import type { Disclosure, SkillFile } from "../../protocol/rehearsal";
import type { Disk } from "../workspace/disk";
import { FileError, orFailure } from "../workspace/file-system";
import { type Gitignore, isGitignored } from "../workspace/gitignore";
import type { Place } from "../workspace/place";
import { childOf, pathFrom } from "../workspace/uri";
import type { OpenFile } from "../workspace/workspace";

const MOST_FILES = 200;
const MOST_KILOBYTES = 256;
/** A skill at the root of a large repository must not keep the author waiting. */
const MOST_ENTRIES = 2000;

/** Names that are never sent, each with the reason that the author is given. */
const NEVER_SENT: [RegExp, string][] = [
  [
    /^\.env|\.(?:env|pem|key|p12|pfx)$|^id_(?:rsa|dsa|ecdsa|ed25519)|^(?:credentials|secrets?)\.(?!md$)\w+$/i,
    "may hold a secret",
  ],
  [/^\./, "hidden"],
  [/^(?:node_modules|__pycache__)$/, "not the skill's own"],
];

/** The editor's files, and the disk under them. */
export interface Sources {
  disk: Disk;
  open: ReadonlyMap<string, OpenFile>;
}

export interface Offer {
  files: SkillFile[];
  withheld: Disclosure["withheld"];
}

interface Folder {
  place: Place;
  gitignores: readonly Gitignore[];
}

/** Sorts the rest of a skill's folder into what a model may read and what it may not. The nearest files come first. */
export async function gatherFiles(sources: Sources, root: Place, mainUri: string): Promise<Offer> {
  const { disk } = sources;
  const offer: Offer = { files: [], withheld: [] };
  const withhold = (uri: string, reason: string): void =>
    void offer.withheld.push({ name: pathFrom(root.uri, uri), reason });
  const folders: Folder[] = [{ place: root, gitignores: await gitignoresAbove(disk, root) }];
  const links: { uri: string; place: Place }[] = [];
  const byRealUri = new Map<string, SkillFile>();

  for (const { place, gitignores: above } of folders) {
    const gitignores = [...above, ...(await disk.gitignoreIn(place))];
    for (const [name, kind] of place.listing.kinds) {
      const uri = childOf(place.uri, name);
      if (uri === mainUri) continue;
      if (offer.files.length === MOST_FILES || offer.withheld.length + folders.length + links.length >= MOST_ENTRIES) {
        offer.withheld.push({ name: "All other files", reason: "there are too many" });
        return offer;
      }
      const [, reason] = NEVER_SENT.find(([pattern]) => pattern.test(name)) ?? [];
      if (reason) withhold(uri, reason);
      else if (isGitignored(gitignores, uri, kind === "folder")) withhold(uri, "git ignores it");
      else if (kind === "link") links.push({ uri, place });
      else if (kind === "folder") {
        const inner = await disk.place(uri);
        const fault = inner.skillFile ? "another skill" : inner.listing.error?.message;
        if (fault) withhold(uri, fault);
        else folders.push({ place: inner, gitignores });
      } else {
        const text = await orFailure(textOf(sources, uri));
        if (text instanceof FileError) withhold(uri, text.message);
        else {
          const file = { uri, path: pathFrom(root.uri, uri), text };
          offer.files.push(file);
          byRealUri.set(childOf(place.realUri, name), file);
        }
      }
    }
  }
  // A link is only another name for a file that is on offer anyway, so it leads neither out nor to a secret.
  for (const { uri, place } of links) {
    const target = byRealUri.get(await disk.realUri(place, uri));
    if (target) offer.files.push({ ...target, uri, path: pathFrom(root.uri, uri) });
    else withhold(uri, "a link");
  }
  return offer;
}

/** One that ignores the whole skill, as many do with `.claude/`, says nothing about its files. */
async function gitignoresAbove(disk: Disk, root: Place): Promise<Gitignore[]> {
  const gitignores: Gitignore[] = [];
  for (let above = root.parent; root.repository && above?.repository === root.repository; above = above.parent) {
    gitignores.unshift(...(await disk.gitignoreIn(above)));
  }
  return gitignores.filter((gitignore) => !isGitignored([gitignore], root.uri, true));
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
