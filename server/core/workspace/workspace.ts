import { isMarkdownFileName, isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import type { Skill } from "../model/skill";
import { readDocument } from "../notations/read-document";
import { type Dependencies, type FileChange, isStructural, onlyOn } from "./dependencies";
import { type ConfigReader, Disk, remembered } from "./disk";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { FolderView } from "./folder-view";
import { isLandmark, type Place } from "./place";
import type { FileGlobs } from "./project";
import { childOf, isAtOrBelow, nameOf } from "./uri";
import { isChecked, isSkipped, walk } from "./walk";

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
  skill?: Skill;
  dependencies: Dependencies;
  /** Runs a pure computation on the documents, with every folder loaded that it lists. */
  settle<T>(compute: () => T): Promise<T>;
}

interface Reading {
  document: Document;
  view: FolderView;
  /** As it was reached, and where it really is. */
  uris: string[];
}

/** The editor's files laid over the disk. */
export class Workspace<Config extends FileGlobs> {
  readonly open = new Map<string, OpenFile>();
  disk: Disk<Config>;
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
    else this.recent.readings.clear();
  }

  /** Whether a walk that found `known` might find other files after these changes. */
  async mayReshape(changes: readonly FileChange[], known: readonly string[]): Promise<boolean> {
    for (const { uri, type } of changes.filter(isStructural)) {
      const name = nameOf(uri);
      if (isLandmark(name)) return true;
      if (isSkipped(uri)) continue;
      if (type === "deleted" && known.some((file) => isAtOrBelow(file, uri))) return true;
      if (type !== "created") continue;
      const status = await orFailure(this.files.stat(uri));
      if (!(status instanceof FileError) && (status.kind === "folder" || isMarkdownFileName(name))) return true;
    }
    return false;
  }

  /** Whether a file is a skill's, and so is checked without being named. */
  async isOurs(uri: string, open: OpenFile | undefined): Promise<boolean> {
    const name = nameOf(uri);
    // Cadence SKILL shares the language id, so a name with another extension rules it out.
    if (isUntitled(uri)) return isSkillFileName(name) || (open?.languageId === "skill" && !/\.(?!md$)\w+$/i.test(name));
    return isChecked(await this.disk.placeOf(uri), name);
  }

  /** Loads the given version of a file, or else the saved one. Fails with a `FileError` if that cannot be read. */
  async load(uri: string, open: OpenFile | undefined): Promise<Loaded<Config>> {
    if (isUntitled(uri)) return loadUntitled(uri, open);
    const place = await this.disk.placeOf(uri);
    const { owner } = place;
    if (this.recent.owner !== (owner ?? place)) this.recent = recentIn(owner ?? place);
    const own = await this.read(uri, open);
    const main = own.document.role === "skill" ? own : owner && (await this.mainOf(owner));
    // Only a block gives side files something to refer to.
    const hasSides = owner !== undefined && main !== undefined && main.document.blocks.length > 0;
    const others = hasSides ? await this.sidesOf(owner, uri) : [];
    const sides = main === own ? others : [...others, own].sort((a, b) => (uriOf(a) < uriOf(b) ? -1 : 1));
    return {
      document: own.document,
      place,
      skill: main && { main: main.document, sides: sides.map(({ document }) => document) },
      dependencies: {
        files: [own, main ?? own, ...others].flatMap(({ uris }) => uris),
        folders: own.view.listed,
        trees: hasSides ? [owner.uri] : [],
      },
      settle: own.view.settle.bind(own.view),
    };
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
    const reading = readFile(this.disk, uri, open);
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

async function readFile(disk: Disk, uri: string, open: OpenFile | undefined): Promise<Reading> {
  const place = await disk.placeOf(uri);
  const content = open ? { text: open.text, version: open.version } : await disk.read(uri);
  const view = new FolderView(disk, place.uri, place.name);
  const file: SourceFile = { uri, name: nameOf(uri), folder: view, isInSkill: place.owner !== undefined, ...content };
  return { document: readDocument(file), view, uris: [uri, await disk.realUri(place, uri)] };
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
