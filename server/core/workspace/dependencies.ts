import { isLandmark, SETTINGS_FILES } from "./place";
import { isAtOrBelow, nameOf, parentOf } from "./uri";

export interface FileChange {
  uri: string;
  /** A folder that comes or goes is one change, with none for what it holds. */
  type: "created" | "changed" | "deleted";
}

/** What the findings of one file rest on. */
export interface Dependencies {
  /** The files that were read, under each URI that they have. */
  files: readonly string[];
  /** The folders that were listed. */
  folders: ReadonlySet<string>;
  /** The folders in which any file, at any depth, may matter. */
  trees: readonly string[];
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

export function onlyOn(uri: string): Dependencies {
  return { files: [uri], folders: new Set(), trees: [] };
}

/** Whether a change can alter more than the text of one document. */
export function isStructural({ uri, type }: FileChange): boolean {
  return type !== "changed" || SETTINGS_FILES.includes(nameOf(uri));
}
