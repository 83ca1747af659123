import { isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import type { Placement } from "../model/placement";
import type { Skill } from "../model/skill";
import { readDocument } from "../notations/read-document";
import { type Dependencies, type FileChange, isStructural, onlyOn } from "./dependencies";
import { type ConfigReader, Disk, remembered } from "./disk";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { FolderView } from "./folder-view";
import { isLandmark, type Place } from "./place";
import { findPlacement } from "./placement";
import type { FileGlobs } from "./project";
import { collectionOf, SkillNames } from "./skill-names";
import { childOf, isAtOrBelow, nameOf } from "./uri";
import { isSkippedName, walk } from "./walk";

/** One version of a file in the editor. */
export interface OpenFile {
  text: string;
  version: number;
  languageId: string;
}

/** A file, with all that a check of it needs. */
export interface Loaded<Config extends FileGlobs = FileGlobs> {
  document: Document;
  /** Its folder, as it was reached. An untitled document has none. */
  place?: Place<Config>;
  placement?: Placement;
  skill?: Skill;
  /** It is a SKILL.md that is really a page of the skill around it. */
  isSubDocument?: boolean;
  /** The path of another skill of its collection that has its name. */
  namesake?: string;
  dependencies: Dependencies;
  /** Runs a pure computation on the documents, with every folder loaded that it lists. */
  settle<T>(compute: () => T): Promise<T>;
}

interface Reading {
  document: Document;
  view: FolderView;
  realUri: string;
  /** The folder that it is judged by. For a linked SKILL.md, that is the real one's. */
  home: Place;
}

/** The editor's files laid over the disk. */
export class Workspace<Config extends FileGlobs> {
  readonly open = new Map<string, OpenFile>();
  disk: Disk<Config>;
  private readonly skillNames = new SkillNames();
  /** The files of the skill that was loaded last. Work goes skill by skill, so nothing else need stay in memory. */
  private recent = recentIn(undefined);

  constructor(
    private readonly files: FileSystem,
    private readonly readConfig: ConfigReader<Config>,
  ) {
    this.disk = new Disk(files, readConfig);
  }

  forgetDisk(): void {
    this.disk = new Disk(this.files, this.readConfig);
  }

  apply(changes: readonly FileChange[]): void {
    if (changes.some(isStructural)) this.forgetDisk();
    else this.forgetTexts();
    this.skillNames.forget(changes);
  }

  /** For changes that nobody reports. */
  forgetAll(): void {
    this.forgetDisk();
    this.skillNames.forget();
  }

  /** For a change to a file that leaves every skill its name. */
  forgetTexts(): void {
    this.recent.readings.clear();
  }

  /** Whether a walk that found `known` might find other files after these changes. */
  async mayReshape(changes: readonly FileChange[], known: readonly string[]): Promise<boolean> {
    for (const { uri, type } of changes.filter(isStructural)) {
      const name = nameOf(uri);
      if (isLandmark(name)) return true;
      if (uri.split("/").some(isSkippedName)) continue;
      if (type === "deleted" && known.some((file) => isAtOrBelow(file, uri))) return true;
      if (type !== "created") continue;
      const status = await orFailure(this.files.stat(uri));
      if (!(status instanceof FileError) && (status.kind === "folder" || (await this.isOurs(uri)))) return true;
    }
    return false;
  }

  /** Whether a file is checked without being named. */
  async isOurs(uri: string, open?: OpenFile): Promise<boolean> {
    const name = nameOf(uri);
    // Cadence SKILL shares the language id, so a name with another extension rules it out.
    if (isUntitled(uri)) return isSkillFileName(name) || (open?.languageId === "skill" && !/\.(?!md$)\w+$/i.test(name));
    return (await this.disk.placeOf(uri)).isChecked(name);
  }

  /** Loads the given version of a file, or else the saved one. Fails with a `FileError` if that cannot be read. */
  async load(uri: string, open: OpenFile | undefined, isWhole = false): Promise<Loaded<Config>> {
    if (isUntitled(uri)) return loadUntitled(uri, open);
    const place = await this.disk.placeOf(uri);
    const { owner } = place;
    if (this.recent.owner !== (owner ?? place)) this.recent = recentIn(owner ?? place);
    const own = await this.read(uri, open);
    const main = own.document.role === "skill" ? own : owner && (await this.mainOf(owner));
    const isLinked = main === own && place.listing.kinds.get(nameOf(uri)) === "link";
    // Unless the whole skill is asked for, only a block gives side files something to refer to.
    const hasSides = main !== undefined && (isWhole || main.document.blocks.length > 0);
    const root = hasSides ? (isLinked ? own.home : owner) : undefined;
    const others = root ? await this.sidesOf(root, uri) : [];
    const sides = main === own ? others : [...others, own].sort((a, b) => (uriOf(a) < uriOf(b) ? -1 : 1));
    const { namesake, collection } = await this.lookUpName(place, own.document.name, own.realUri);
    return {
      document: own.document,
      place,
      placement: await findPlacement(this.disk, (main && owner) || place),
      skill: main && { main: main.document, sides: sides.map(({ document }) => document) },
      isSubDocument: own.home.isSubDocument,
      namesake,
      dependencies: {
        files: [own, main ?? own, ...others].flatMap((reading) => [uriOf(reading), reading.realUri]),
        folders: own.view.listed,
        trees: root ? [root.uri] : [],
        collection,
      },
      settle: own.view.settle.bind(own.view),
    };
  }

  private async lookUpName(
    place: Place,
    name: string | undefined,
    realUri: string,
  ): Promise<Pick<Loaded, "namesake"> & Pick<Dependencies, "collection">> {
    const uri = name && (await collectionOf(this.disk, place));
    if (!uri) return {};
    const lookUp = (): Promise<string | undefined> => this.skillNames.namesake(this.disk, uri, name, realUri);
    const namesake = await lookUp();
    return { namesake, collection: { uri, isOutdated: async () => (await lookUp()) !== namesake } };
  }

  private async mainOf({ uri, skillFile = SKILL_FILE }: Place): Promise<Reading | undefined> {
    const [main] = await this.readAll([childOf(uri, skillFile)]);
    return main?.document.role === "skill" ? main : undefined;
  }

  /** The side files of a skill, but for one. */
  private async sidesOf(owner: Place, except: string): Promise<Reading[]> {
    const uris = await remembered(this.recent.owned, owner, async () => {
      const { files } = await walk(this.disk, [owner.uri]);
      const places = await Promise.all(files.map((uri) => this.disk.placeOf(uri)));
      return files.filter((uri, index) => places[index]?.owner?.uri === owner.uri && nameOf(uri) !== owner.skillFile);
    });
    return this.readAll(uris.filter((uri) => uri !== except));
  }

  /** As the editor has them. One that cannot be read is left out here, and reported when its own turn comes. */
  private async readAll(uris: readonly string[]): Promise<Reading[]> {
    const results = await Promise.all(uris.map((uri) => orFailure(this.read(uri, this.open.get(uri)))));
    return results.filter((result): result is Reading => !(result instanceof FileError));
  }

  private read(uri: string, open: OpenFile | undefined): Promise<Reading> {
    const { readings } = this.recent;
    const known = readings.get(uri);
    if (known && known.open === open) return known.reading;
    const reading = readFile(this.disk, uri, open, known?.open && known.reading);
    readings.set(uri, { open, reading });
    return reading;
  }
}

interface Recent {
  owner: Place | undefined;
  readings: Map<string, { open: OpenFile | undefined; reading: Promise<Reading> }>;
  owned: Map<Place, Promise<string[]>>;
}

function recentIn(owner: Place | undefined): Recent {
  return { owner, readings: new Map(), owned: new Map() };
}

async function readFile(
  disk: Disk,
  uri: string,
  open: OpenFile | undefined,
  previous?: Promise<Reading>,
): Promise<Reading> {
  const name = nameOf(uri);
  const place = await disk.placeOf(uri);
  const content = open ? { text: open.text, version: open.version } : await readSaved(disk, place, uri);
  const realUri = await disk.realUri(place, uri);
  const real = await disk.placeOf(realUri);
  // A link may give a skill's name to a file such as `drafts/notes.md`, whose folder is no skill's.
  const home = isSkillFileName(nameOf(realUri)) ? real : place;
  const folder = new FolderView(disk, real.uri, place.uri, home.name);
  const isInSkill = place.owner !== undefined;
  const file = { uri, name, folder, isInSkill, kind: place.kindOf(name), ...content };
  const document = readDocument(file, (await previous)?.document);
  return { document, view: folder, realUri, home };
}

async function readSaved(disk: Disk, place: Place, uri: string): Promise<Pick<SourceFile, "text" | "isDangling">> {
  const content = await orFailure(disk.read(uri));
  if (!(content instanceof FileError)) return content;
  const name = nameOf(uri);
  if (content.isMissing && name === place.skillFile && place.listing.kinds.get(name) === "link")
    return { text: "", isDangling: true };
  throw content;
}

function loadUntitled(uri: string, open: OpenFile | undefined): Loaded<never> {
  if (!open) throw FileError.missing();
  const name = isSkillFileName(nameOf(uri)) ? nameOf(uri) : SKILL_FILE;
  const document = readDocument({ uri, name, text: open.text, version: open.version });
  return {
    document,
    skill: { main: document, sides: [] },
    dependencies: onlyOn(uri),
    settle: async (compute) => compute(),
  };
}

function isUntitled(uri: string): boolean {
  return uri.startsWith("untitled:");
}

function uriOf({ document }: Reading): string {
  return document.file.uri;
}
