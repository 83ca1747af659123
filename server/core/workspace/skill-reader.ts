import { isMarkdownFileName, isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import { readDocument, skimDocument } from "../notations/read-document";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { FolderView } from "./folder-view";
import type { Place } from "./place";
import { childOf, nameOf } from "./uri";
import { walk } from "./walk";

/** One version of a file in the editor. */
export interface OpenFile {
  text: string;
  version: number;
  languageId: string;
}

export interface Reading {
  uri: string;
  realUri: string;
  document: Document;
  view: FolderView;
  /** The folder that it is judged by. For a linked SKILL.md, that is the real one's. */
  home: Place;
}

export interface SkillReading {
  own: Reading;
  main?: Reading;
  /** With `own`, if that is one. */
  sides: Reading[];
  /** The folder that was searched for side files, if they bear on the skill. */
  tree?: Place;
}

/** Reads the files of one skill, each version once. */
export class SkillReader {
  private readonly readings = new Map<string, { open: OpenFile | undefined; reading: Promise<Reading> }>();
  private sideUris: Promise<string[]> | undefined;

  constructor(
    private readonly disk: Disk,
    private readonly openFiles: ReadonlyMap<string, OpenFile>,
    /** The skill's folder, or else just the folder of a file that is in no skill. */
    readonly place: Place,
  ) {}

  /** The given version of a file, with the rest of its skill as the editor has it. */
  async readAround(uri: string, open: OpenFile | undefined, isWhole: boolean): Promise<SkillReading> {
    const { place } = this;
    const mainName = place.skillFile ?? SKILL_FILE;
    const mainUri = childOf(place.uri, mainName);
    const [first] =
      uri === mainUri ? [await this.read(uri, open)] : await this.readAll(place.skillFile ? [mainUri] : []);
    const main = first?.document.role === "skill" ? first : undefined;
    // Unless the whole skill is asked for, only a block gives side files something to refer to.
    const hasSides = main !== undefined && (isWhole || main.document.blocks.length > 0);
    const isLinked = place.listing.kinds.get(mainName) === "link";
    const tree = hasSides ? (isLinked ? main.home : place) : undefined;
    const own = first?.uri === uri ? first : await (open || tree ? this.read(uri, open) : this.skim(uri));
    // A skill.md with frontmatter, beside a SKILL.md.
    if (own !== main && own.document.role === "skill") return { own, main: own, sides: [] };
    const others = tree
      ? await this.readAll(
          [...(await this.sidesIn(tree)), ...(await this.unsavedIn(tree))].filter((side) => side !== uri),
        )
      : [];
    const sides = own === main ? others : [...others, own].sort((a, b) => (a.uri < b.uri ? -1 : 1));
    return { own, main, sides, tree };
  }

  forgetTexts(): void {
    this.readings.clear();
  }

  private sidesIn(tree: Place): Promise<string[]> {
    this.sideUris ??= walk(this.disk, [tree.uri]).then(async ({ files }) => {
      const places = await Promise.all(files.map((uri) => this.disk.placeOf(uri)));
      return files.filter((uri, index) => places[index]?.owner === tree && nameOf(uri) !== tree.skillFile);
    });
    return this.sideUris;
  }

  /** Side files that are open, and not on disk yet. */
  private async unsavedIn(tree: Place): Promise<string[]> {
    const open = [...this.openFiles.keys()].filter((uri) => uri.startsWith(tree.uri) && isMarkdownFileName(uri));
    const places = await Promise.all(open.map((uri) => this.disk.placeOf(uri)));
    return open.filter((uri, index) => {
      const [place, name] = [places[index], nameOf(uri)];
      return place?.owner === tree && !place.listing.kinds.has(name) && !isSkillFileName(name);
    });
  }

  /** One that cannot be read is left out here, and reported when its own turn comes. */
  private async readAll(uris: readonly string[]): Promise<Reading[]> {
    const results = await Promise.all(uris.map((uri) => orFailure(this.read(uri, this.openFiles.get(uri)))));
    return results.filter((result): result is Reading => !(result instanceof FileError));
  }

  private skim(uri: string): Promise<Reading> {
    return readFile(this.disk, uri, undefined, skimDocument);
  }

  private read(uri: string, open: OpenFile | undefined): Promise<Reading> {
    const known = this.readings.get(uri);
    if (known && known.open === open) return known.reading;
    const previous = known?.open && known.reading;
    const reading = readFile(this.disk, uri, open, async (file) => readDocument(file, (await previous)?.document));
    this.readings.set(uri, { open, reading });
    return reading;
  }
}

async function readFile(
  disk: Disk,
  uri: string,
  open: OpenFile | undefined,
  parse: (file: SourceFile) => Document | Promise<Document>,
): Promise<Reading> {
  const name = nameOf(uri);
  const place = await disk.placeOf(uri);
  const content = open ? { text: open.text, version: open.version } : await readSaved(disk, place, uri);
  const realUri = await disk.realUri(place, uri);
  const real = await disk.placeOf(realUri);
  // A link may give a skill's name to a file such as `drafts/notes.md`, whose folder is no skill's.
  const home = isSkillFileName(nameOf(realUri)) ? real : place;
  const view = new FolderView(disk, real.uri, place.uri, home.name);
  const isInSkill = place.owner !== undefined;
  const document = await parse({ uri, name, folder: view, isInSkill, kind: place.kindOf(name), ...content });
  return { uri, realUri, document, view, home };
}

async function readSaved(disk: Disk, place: Place, uri: string): Promise<Pick<SourceFile, "text" | "isDangling">> {
  const content = await orFailure(disk.read(uri));
  if (!(content instanceof FileError)) return content;
  const name = nameOf(uri);
  const isSkillLink = name === place.skillFile && place.listing.kinds.get(name) === "link";
  if (content.isMissing && isSkillLink) return { text: "", isDangling: true };
  throw content;
}
