import { isSkillFileName } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import { pathsIn, type WrittenPath } from "../model/paths";
import { readDocument, skimDocument } from "../notations/read-document";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";
import { FolderView } from "./folder-view";
import type { Place } from "./place";
import { readName } from "./read-name";
import { isAtOrBelow, nameOf } from "./uri";

/** One version of a file in the editor. */
export interface OpenFile {
  text: string;
  version: number;
  languageId: string;
}

/** A document, and where it lies. */
export interface Located {
  realUri: string;
  document: Document;
  view: FolderView;
  /** The folder that it is judged by. For a linked SKILL.md, that is the real one's. */
  home: Place;
}

export interface ReadOptions {
  /** The main file of the skill that it is a side file of. */
  main?: Document;
  /** It is only checked, so it need not be parsed if it shows at a glance that it holds nothing of ours. */
  isSkimmed?: boolean;
}

type Content = Pick<SourceFile, "text" | "version" | "encoding" | "bytes" | "isDangling">;

/** All that is known of one version of one file. Each part is worked out when it is first asked for. */
interface Entry {
  content?: Promise<Content>;
  /** `inSkill` stands for all that the reading took from the main file. */
  located?: { disk: Disk; inSkill: string | undefined; value: Promise<Located> };
  /** These two are small, and so are kept when the text is let go. */
  name?: Promise<string | undefined>;
  paths?: readonly WrittenPath[];
  /** It was read ahead, and its turn is yet to come. */
  isAwaited?: boolean;
}

/** How much text of closed files may stay parsed. Work goes skill by skill, and what goes early is cheap to collect. */
const MOST_HELD = 30_000;

/** The one cache of files: the editor's versions, and the saved ones. */
export class Documents {
  readonly open = new Map<string, OpenFile>();
  private readonly saved = new Map<string, Entry>();
  private readonly edited = new WeakMap<OpenFile, Entry>();
  /** The latest parse of each open file, which speeds up the next. */
  private readonly previous = new Map<string, Document>();
  private readonly held = new Set<Entry>();
  private heldLength = 0;

  setOpen(uri: string, file: OpenFile | undefined): void {
    const before = this.open.get(uri);
    // Left to the WeakMap, each version's parse would survive a collection, which slows typing.
    if (before && before !== file) this.edited.delete(before);
    if (file) this.open.set(uri, file);
    else {
      this.open.delete(uri);
      this.previous.delete(uri);
    }
  }

  /** Forgets the saved files at or below these URIs, or with none, all of them. */
  forget(changed?: readonly string[]): void {
    for (const uri of this.saved.keys())
      if (changed?.some((each) => isAtOrBelow(uri, each)) ?? true) this.saved.delete(uri);
    // A link may give a changed file another name.
    this.releaseTexts();
  }

  /** Lets go of the saved texts, or with `ifMany`, only if they take much room. */
  releaseTexts({ ifMany = false } = {}): void {
    if (ifMany && this.heldLength < MOST_HELD) return;
    for (const entry of this.held) {
      if (ifMany && entry.isAwaited) continue;
      entry.content = entry.located = undefined;
      this.held.delete(entry);
    }
    this.heldLength = 0;
  }

  /** Starts to read a saved file that will soon be asked for. A failure is reported then. */
  readAhead(disk: Disk, uri: string): void {
    const entry = this.entry(uri, undefined);
    if (!entry.content) this.content(disk, uri, entry).catch(() => {});
    entry.isAwaited = true;
  }

  /** The paths in the file as the editor has it, or else as it is saved. One that cannot be read has none. */
  async paths(disk: Disk, uri: string): Promise<readonly WrittenPath[]> {
    const open = this.open.get(uri);
    if (open) return this.pathsOfOpen(uri, open);
    const entry = this.entry(uri, undefined);
    if (!entry.paths) await orFailure(this.content(disk, uri, entry));
    return entry.paths ?? [];
  }

  pathsOfOpen(uri: string, open: OpenFile): readonly WrittenPath[] {
    const entry = this.entry(uri, open);
    entry.paths ??= pathsIn(open.text);
    return entry.paths;
  }

  savedName(disk: Disk, uri: string): Promise<string | undefined> {
    const entry = this.entry(uri, undefined);
    entry.name ??= readName(disk, uri);
    return entry.name;
  }

  /** The given version of a file, or else the saved one. Fails with a `FileError` if that cannot be read. */
  read(disk: Disk, uri: string, open: OpenFile | undefined, { main, isSkimmed }: ReadOptions = {}): Promise<Located> {
    const entry = this.entry(uri, open);
    entry.isAwaited = false;
    const inSkill = main?.tools.map(({ id, tool }) => id + tool).join();
    if (entry.located?.disk === disk && entry.located.inSkill === inSkill) return entry.located.value;
    const content = open ? { text: open.text, version: open.version } : this.content(disk, uri, entry);
    const value = locate(disk, uri, content, main, (file) => {
      if (isSkimmed) return skimDocument(file);
      const document = readDocument(file, this.previous.get(uri));
      if (open && open === this.open.get(uri)) this.previous.set(uri, document);
      return document;
    });
    if (!isSkimmed) entry.located = { disk, inSkill, value };
    return value;
  }

  private entry(uri: string, open: OpenFile | undefined): Entry {
    const entry = (open ? this.edited.get(open) : this.saved.get(uri)) ?? {};
    if (open) this.edited.set(open, entry);
    else this.saved.set(uri, entry);
    return entry;
  }

  private content(disk: Disk, uri: string, entry: Entry): Promise<Content> {
    this.held.add(entry);
    entry.content ??= readSaved(disk, uri).then((content) => {
      this.heldLength += content.text.length;
      // A copy, because a slice would keep the whole text in memory.
      const paths = pathsIn(content.text);
      entry.paths = paths.length > 0 ? structuredClone(paths) : paths;
      return content;
    });
    return entry.content;
  }
}

async function locate(
  disk: Disk,
  uri: string,
  pending: Content | Promise<Content>,
  main: Document | undefined,
  parse: (file: SourceFile) => Document,
): Promise<Located> {
  const content = await pending;
  const name = nameOf(uri);
  const place = await disk.placeOf(uri);
  const realUri = await disk.realUri(place, uri);
  const real = await disk.placeOf(realUri);
  // A link may give a skill's name to a file such as `drafts/notes.md`, whose folder is no skill's.
  const home = isSkillFileName(nameOf(realUri)) ? real : place;
  const view = new FolderView(disk, real.uri, place.uri, home.name);
  const isInSkill = main !== undefined || place.owner !== undefined;
  const kind = place.kindOf(name);
  const document = parse({ uri, name, folder: view, isInSkill, skillTools: main?.tools, kind, ...content });
  return { realUri, document, view, home };
}

async function readSaved(disk: Disk, uri: string): Promise<Content> {
  const content = await orFailure(disk.read(uri));
  if (!(content instanceof FileError)) return content;
  const [name, place] = [nameOf(uri), await disk.placeOf(uri)];
  const isSkillLink = name === place.skillFile && place.listing.kinds.get(name) === "link";
  if (content.isMissing && isSkillLink) return { text: "", isDangling: true };
  throw content;
}
