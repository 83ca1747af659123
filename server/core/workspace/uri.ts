import { URI } from "vscode-uri";

/** One file has many spellings, such as `c:` and `C%3A`. Every URI in the workspace has this one, with no closing slash. */
export function canonical(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.with({ path: parsed.path.replace(/(?<=.)\/$/, "") }).toString();
}

export function nameOf(uri: string): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1 || uri.indexOf(":") + 1));
}

const ROOT = /^[^:]+:(?:\/\/[^/]*)?\/?$/;

/** Undefined at the root. */
export function parentOf(uri: string): string | undefined {
  const slash = uri.lastIndexOf("/");
  if (slash < 0 || ROOT.test(uri)) return undefined;
  const withSlash = uri.slice(0, slash + 1);
  return ROOT.test(withSlash) ? withSlash : uri.slice(0, slash);
}

export function childOf(folder: string, name: string): string {
  // `canonical` also encodes the five marks that `encodeURIComponent` leaves.
  const encoded = encodeURIComponent(name).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return asPrefix(folder) + encoded;
}

/** Follows the segments of a relative path. */
export function resolve(folder: string, segments: readonly string[]): string {
  return segments.reduce((uri, segment) => {
    if (segment === "..") return parentOf(uri) ?? uri;
    return segment === "" || segment === "." ? uri : childOf(uri, segment);
  }, folder);
}

export function isAtOrBelow(uri: string, folder: string): boolean {
  return uri === folder || uri.startsWith(asPrefix(folder));
}

/** The path from a folder to something at or below it, with forward slashes. */
export function pathFrom(folder: string, uri: string): string {
  return decodeURIComponent(uri.slice(asPrefix(folder).length));
}

/** The path to a file from the folder of another. */
export function pathBetween(from: string, to: string): string {
  const folder = parentOf(from);
  if (folder === undefined) return nameOf(to);
  return isAtOrBelow(to, folder) ? pathFrom(folder, to) : `../${pathBetween(folder, to)}`;
}

/** As a message names a file. */
export function shownPath(uri: string): string {
  return URI.parse(uri).fsPath;
}

function asPrefix(folder: string): string {
  return folder.endsWith("/") ? folder : `${folder}/`;
}
