import { isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { Placement } from "../model/placement";
import type { Skill } from "../model/skill";
import { readDocument } from "../notations/read-document";
import { type Dependencies, type FileChange, isStructural, MOST_CHANGES, onlyOn } from "./dependencies";
import { type ConfigReader, Disk } from "./disk";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { isLandmark, type Place } from "./place";
import { findPlacement } from "./placement";
import type { FileGlobs } from "./project";
import { collectionOf, SkillNames } from "./skill-names";
import { type OpenFile, SkillReader } from "./skill-reader";
import { isAtOrBelow, nameOf } from "./uri";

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

/** The editor's files laid over the disk. */
export class Workspace<Config extends FileGlobs> {
  readonly open = new Map<string, OpenFile>();
  disk: Disk<Config>;
  private readonly skillNames = new SkillNames();
  /** Of the skill that was loaded last. Work goes skill by skill, so nothing else need stay in memory. */
  private reader: SkillReader | undefined;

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
    this.skillNames.forget(changes.length > MOST_CHANGES ? undefined : changes);
  }

  /** For changes that nobody reports. */
  forgetAll(): void {
    this.forgetDisk();
    this.skillNames.forget();
  }

  /** For a change to a file that leaves every skill its name. */
  forgetTexts(): void {
    this.reader?.forgetTexts();
  }

  /** Whether a walk that found `known` might find other files after these changes. */
  async mayReshape(changes: readonly FileChange[], known: readonly string[]): Promise<boolean> {
    for (const { uri, type } of changes.filter(isStructural)) {
      if (isLandmark(nameOf(uri))) return true;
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
    const { disk } = this;
    const place = await disk.placeOf(uri);
    const folder = place.owner ?? place;
    if (this.reader?.place !== folder) this.reader = new SkillReader(disk, this.open, folder);
    const { own, main, sides, tree } = await this.reader.readAround(uri, open, isWhole);
    const { namesake, collection } = await this.lookUpName(place, own.document.name, own.realUri);
    return {
      document: own.document,
      place,
      placement: await findPlacement(disk, main ? folder : place),
      skill: main && { main: main.document, sides: sides.map(({ document }) => document) },
      isSubDocument: own.home.isSubDocument,
      namesake,
      dependencies: {
        files: [own, main ?? own, ...sides].flatMap((reading) => [reading.uri, reading.realUri]),
        folders: own.view.listed,
        trees: tree ? [tree.uri] : [],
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
