import { dirname, posix } from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Levels } from "../core/lint/levels";
import { readDocument } from "../core/notations/read-document";
import { folderOf, isInSkillFolder, readSkillFile } from "../disk/files";
import { isMarkdownFileName, isSkillFileName } from "../protocol/requests";
import { Analysis } from "./analysis";
import type { TextDocumentContentChangeEvent, TextDocumentItem } from "./library";
import type { Settings } from "./settings";

interface Location {
  name: string;
  /** Absent if it is not on a disk. */
  path: string | undefined;
}

interface Open {
  document: TextDocument;
  /** Absent if the file is none of our business. */
  location: Location | undefined;
  editorLevels: Promise<Levels> | Levels;
  analysis?: Analysis;
}

/** One file has many spellings, such as `c:` and `C%3A`. */
function keyOf(uri: string): string {
  return URI.parse(uri).toString();
}

/** A SKILL.md, or Markdown in a skill's folder. The other side of a diff has another scheme, and is left out. */
function locate(uri: string): Location | undefined {
  const parsed = URI.parse(uri);
  const name = posix.basename(parsed.path);
  if (parsed.scheme === "untitled" && isSkillFileName(name)) return { name, path: undefined };
  if (parsed.scheme !== "file" || !isMarkdownFileName(name)) return undefined;
  return isSkillFileName(name) || isInSkillFolder(dirname(parsed.fsPath)) ? { name, path: parsed.fsPath } : undefined;
}

/** The open documents, and what is known about each. Nothing here scans the disk. */
export class Workspace {
  private readonly documents = new Map<string, Open>();

  constructor(readonly settings: Settings) {}

  open({ uri, languageId, version, text }: TextDocumentItem): void {
    this.track(TextDocument.create(uri, languageId, version, text));
  }

  change(uri: string, version: number, changes: TextDocumentContentChangeEvent[]): void {
    const open = this.find(uri);
    if (!open) return;
    TextDocument.update(open.document, changes, version);
    open.analysis = undefined;
    // The library counts lines wrongly once an edit joins a lone CR to an LF, so such a file starts afresh.
    if (open.document.getText().includes("\r") && changes.some(({ text }) => /^\n|\r$|^$/.test(text))) {
      open.document = TextDocument.create(
        open.document.uri,
        open.document.languageId,
        version,
        open.document.getText(),
      );
    }
  }

  close(uri: string): void {
    this.documents.delete(keyOf(uri));
  }

  /** Forgets all that came from outside the text: settings, configs and the files around each document. */
  reload(): void {
    this.settings.configs.forget();
    for (const { document } of [...this.documents.values()]) this.track(document);
  }

  get openUris(): string[] {
    return [...this.documents.values()].map(({ document }) => document.uri);
  }

  /** Whether a file that came or went could change the findings in an open document. */
  isAffectedBy(uri: string): boolean {
    const changed = keyOf(uri);
    return [...this.documents].some(
      ([key, open]) => open.location && changed.startsWith(key.slice(0, key.lastIndexOf("/") + 1)),
    );
  }

  /** The current version of an open document, if it is a skill's. */
  async analyse(uri: string): Promise<Analysis | undefined> {
    const open = this.find(uri);
    if (!open?.location) return undefined;
    const editorLevels = await open.editorLevels;
    // Settings are the only thing awaited, and the document may have been replaced meanwhile.
    if (this.find(uri) !== open) return this.analyse(uri);
    if (open.analysis) return open.analysis;
    const { document, location } = open;
    const { name, path } = location;
    const folder = path === undefined ? undefined : folderOf(path);
    const skill = readDocument({ name, text: document.getText(), folder, isInSkill: true });
    open.analysis = new Analysis(
      document.uri,
      document.version,
      document.languageId,
      skill,
      this.settings.resolve(path, editorLevels),
    );
    return open.analysis;
  }

  /** The same, from the disk if the file is not open. */
  async analyseAnywhere(uri: string): Promise<Analysis | undefined> {
    return this.find(uri) ? this.analyse(uri) : this.analyseSaved(uri);
  }

  async analyseSaved(uri: string): Promise<Analysis | undefined> {
    const path = locate(uri)?.path;
    if (path === undefined) return undefined;
    const settings = this.settings.resolve(path, await this.settings.editorLevels(uri));
    try {
      return new Analysis(uri, null, "", readDocument(readSkillFile(path, true)), settings);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw error;
    }
  }

  private find(uri: string): Open | undefined {
    return this.documents.get(uri) ?? this.documents.get(keyOf(uri));
  }

  private track(document: TextDocument): void {
    const location = locate(document.uri);
    this.documents.set(keyOf(document.uri), {
      document,
      location,
      editorLevels: location ? this.settings.editorLevels(document.uri) : {},
    });
  }
}
