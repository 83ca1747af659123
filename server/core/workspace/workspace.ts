// A check needs more than one file: its config, its skill and the files around it. This folder loads those, and records
// what each result depends on, so that a change renews only what it touches.

import { isMarkdownFileName, isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { ListEntry } from "../model/list-entry";
import type { Placement } from "../model/placement";
import type { Skill } from "../model/skill";
import { readDocument } from "../notations/read-document";
import { type Dependencies, type FileChange, isStructural, MOST_CHANGES, onlyOn } from "./dependencies";
import { type ConfigReader, Disk } from "./disk";
import { Documents, type Located, type OpenFile } from "./documents";
import { FileError, type FileSystem, orFailure, READ_AT_ONCE } from "./file-system";
import { isLandmark, type Place } from "./place";
import { findPlacement } from "./placement";
import type { FileGlobs } from "./project";
import { SkillFiles } from "./skill-files";
import { collectionOf, SkillNames } from "./skill-names";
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
  /** Reads the saved skills of its skills folder or plugin. */
  skillList?(): Promise<ListEntry[]>;
  dependencies: Dependencies;
  /** Runs a pure computation on the documents, with every folder loaded that it lists. */
  settle<T>(compute: () => T): Promise<T>;
}

export interface Extent {
  /** All of the skill's files are read, and not just those that a check of this one needs. */
  isWhole?: boolean;
  /** The skill to see the file as part of, if it lies in no skill's folder and several may load it. */
  loader?: string;
}

/** The editor's files laid over the disk. */
export class Workspace<Config extends FileGlobs> {
  disk: Disk<Config>;
  /** It is replaced whenever a skill may have come to load other files. */
  skillFiles: SkillFiles;
  private readonly documents = new Documents();
  private readonly loaders = new Map<string, Set<string>>();
  private readonly skillNames = new SkillNames(this.documents);
  private latestMain: string | undefined;

  constructor(
    private readonly files: FileSystem,
    private readonly readConfig: ConfigReader<Config>,
  ) {
    this.disk = new Disk(files, readConfig);
    this.skillFiles = new SkillFiles(this.disk, this.documents, this.loaders);
  }

  get open(): ReadonlyMap<string, OpenFile> {
    return this.documents.open;
  }

  /** Opens, changes or closes a file in the editor. Returns whether it names other files than it did. */
  setOpen(uri: string, file: OpenFile | undefined): boolean {
    const [was, is] = [this.open.get(uri), file].map((each) => each && this.documents.pathsOfOpen(uri, each));
    this.documents.setOpen(uri, file);
    const isSame = (key: "path" | "start"): boolean =>
      was?.length === is?.length && !was?.some((path, index) => path[key] !== is?.[index]?.[key]);
    if (!isSame("path")) this.forgetLoads();
    else if (!isSame("start")) this.skillFiles.forgetPlaces();
    return !isSame("path");
  }

  forgetDisk(): void {
    this.disk = new Disk(this.files, this.readConfig);
    this.documents.releaseTexts();
    this.forgetLoads();
  }

  apply(changes: readonly FileChange[]): void {
    const known = changes.length > MOST_CHANGES ? undefined : changes;
    this.documents.forget(known?.map(({ uri }) => uri));
    this.skillNames.forget(known);
    if (changes.some(isStructural)) this.forgetDisk();
    else if (changes.some(({ uri }) => !this.open.has(uri))) this.forgetLoads();
  }

  /** For changes that nobody reports. */
  forgetAll(): void {
    this.documents.forget();
    this.skillNames.forget();
    this.forgetDisk();
  }

  /** For a change to a file that leaves every skill its name and its files. */
  forgetTexts(): void {
    this.documents.releaseTexts();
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
    if ((await this.disk.placeOf(uri)).isChecked(name)) return true;
    return isMarkdownFileName(name) && (await this.skillFiles.loaderOf(uri, { searches: true })) !== undefined;
  }

  /** Starts to read the first few of the saved files that will be loaded in this order, from `next` on. */
  readAhead(uris: readonly string[], next: number): void {
    for (const uri of uris.slice(next, next + READ_AT_ONCE)) this.documents.readAhead(this.disk, uri);
  }

  /** Loads the given version of a file, or else the saved one. Fails with a `FileError` if that cannot be read. */
  async load(uri: string, open: OpenFile | undefined, { isWhole, loader }: Extent = {}): Promise<Loaded<Config>> {
    if (isUntitled(uri)) return loadUntitled(uri, open);
    const { disk, documents, skillFiles } = this;
    const place = await disk.placeOf(uri);
    const isOutside = !place.owner && !place.isChecked(nameOf(uri));
    const mainUri = isOutside ? (loader ?? (await skillFiles.loaderOf(uri))) : await skillFiles.ownerOf(uri);
    const atWork = loader ?? mainUri;
    if (atWork !== this.latestMain || !atWork) documents.releaseTexts({ ifMany: true });
    this.latestMain = atWork;
    const [governor] = mainUri && mainUri !== uri ? await this.readAll([mainUri]) : [];
    // Unless the whole skill is asked for, only a block gives side files something to refer to.
    const needsSides = ({ document }: Located): boolean => isWhole || document.blocks.length > 0;
    const isSkimmed = !open && governor !== undefined && !needsSides(governor);
    const own = await documents.read(disk, uri, open, { main: governor?.document, isSkimmed });
    const isGoverned = own.document.role === "side" && (isOutside || governor?.document.role === "skill");
    const main = (isGoverned && governor) || own;
    const { uri: first } = main.document.file;
    const loads = needsSides(main) ? await skillFiles.allOf(first) : undefined;
    const files = await this.readAll([...new Set([first, ...(loads?.keys() ?? []), uri])], main, own);
    const folder = await skillFiles.folderOf(first);
    const isSide = ({ document, home }: Located): boolean =>
      document !== main.document && document.role === "side" && (home.owner ?? folder) === folder;
    const { namesake, collection } = await this.lookUpName(place, own.document.name, own.realUri);
    const mainPlace = await disk.placeOf(first);
    return {
      document: own.document,
      place,
      placement: await findPlacement(disk, mainPlace),
      skill: {
        main: main.document,
        sides: files.filter((file) => isSide(file) || (file === own && own !== main)).map(({ document }) => document),
        files: files.map(({ document }) => document),
        loads,
      },
      isSubDocument: own.home.isSubDocument,
      namesake,
      skillList: async () => {
        const around = await collectionOf(disk, folder);
        return around ? this.skillNames.list(disk, around) : [];
      },
      dependencies: {
        files: files.flatMap(({ document, realUri }) => [document.file.uri, realUri]),
        folders: own.view.listed,
        trees: loads && folder.skillFile ? [folder.uri] : [],
        restsOnLoads: loads !== undefined || !place.isChecked(nameOf(uri)),
        collection,
      },
      settle: own.view.settle.bind(own.view),
    };
  }

  private forgetLoads(): void {
    this.skillFiles = new SkillFiles(this.disk, this.documents, this.loaders);
  }

  /** One that cannot be read is left out here, and reported when its own turn comes. */
  private async readAll(uris: readonly string[], ...[main, own]: Located[]): Promise<Located[]> {
    const { disk } = this;
    const read = async (uri: string): Promise<Located> => {
      const known = [own, main].find((each) => each?.document.file.uri === uri);
      if (known) return known;
      const place = await disk.placeOf(uri);
      const isEntry = place.owner ? nameOf(uri) === place.skillFile : place.isChecked(nameOf(uri));
      // A file of another skill reads as it does there.
      const owner = isEntry ? undefined : await this.skillFiles.ownerOf(uri);
      const [governor = main] = owner && main && owner !== main.document.file.uri ? await this.readAll([owner]) : [];
      return this.documents.read(disk, uri, this.open.get(uri), { main: isEntry ? undefined : governor?.document });
    };
    const results = await Promise.all(uris.map((uri) => orFailure(read(uri))));
    return results.filter((result): result is Located => !(result instanceof FileError));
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
