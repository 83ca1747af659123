import { isSkillFileName } from "../../protocol/requests";
import { isLandmark, SETTINGS_FILES } from "./place";
import { isAtOrBelow, nameOf, parentOf } from "./uri";

export interface FileChange {
  uri: string;
  /** A folder that comes or goes is one change, with none for what it holds. */
  type: "created" | "changed" | "deleted";
  /** It was made in the editor, and the saved file is as it was. */
  isUnsaved?: boolean;
}

/** Past this many changes at once, it is quicker to start afresh than to work out what each affects. */
export const MOST_CHANGES = 200;

/** What the findings of one file rest on. */
export interface Dependencies {
  /** The files that were read, under each URI that they have. */
  files: readonly string[];
  /** The folders that were listed. */
  folders: ReadonlySet<string>;
  /** The folders in which any file, at any depth, may matter. */
  trees: readonly string[];
  /** Which files a skill loads matters: this one is in no skill's folder, or its whole skill was read. */
  restsOnLoads?: boolean;
  /** The skills among which its name must be unique. `isOutdated` looks again, to spare a whole check. */
  collection?: { uri: string; isOutdated(): Promise<boolean> };
}

export function isAffected({ files, folders, trees }: Dependencies, change: FileChange): boolean {
  const { uri, type } = change;
  const parent = parentOf(uri) ?? uri;
  if (files.includes(uri) || trees.some((tree) => isAtOrBelow(uri, tree))) return true;
  if (!isStructural(change)) return false;
  const changedTree = isLandmark(nameOf(uri)) ? parent : uri;
  if (files.some((file) => isAtOrBelow(file, changedTree))) return true;
  return type !== "changed" && (folders.has(parent) || [...folders].some((folder) => isAtOrBelow(folder, uri)));
}

/** Whether a change may have given another skill this file's name, or taken it away. */
export function mayRename({ collection }: Dependencies, change: FileChange): boolean {
  const bearsOnNames = isStructural(change) || isSkillFileName(nameOf(change.uri));
  return collection !== undefined && bearsOnNames && isAtOrBelow(change.uri, collection.uri);
}

export async function isOutdated(dependencies: Dependencies, changes: readonly FileChange[]): Promise<boolean> {
  if (changes.some((change) => isAffected(dependencies, change))) return true;
  return (changes.some((change) => mayRename(dependencies, change)) && dependencies.collection?.isOutdated()) || false;
}

/** The folders in which a change may matter, apart from those above them. */
export function foldersOf({ files, folders }: Dependencies): string[] {
  return [...files.flatMap((file) => parentOf(file) ?? []), ...folders];
}

export function onlyOn(uri: string): Dependencies {
  return { files: [uri], folders: new Set(), trees: [] };
}

/** Whether a change can alter more than the text of one document. */
export function isStructural({ uri, type }: FileChange): boolean {
  return type !== "changed" || SETTINGS_FILES.includes(nameOf(uri));
}
