import { FileError, Service } from "../../server/core/service";

const ROOT = "memory:/";
export const uriOf = (path) => ROOT + path;
export const pathOf = (uri) => decodeURIComponent(uri.slice(ROOT.length));

/** A file system of texts by path. Changing `texts` changes it, and `calls` holds all that it was asked. */
export function memoryFiles(texts, { ignoresCase = false } = {}) {
  const calls = [];
  const fold = (path) => (ignoresCase ? path.toLowerCase() : path);
  function find(call, uri) {
    const path = pathOf(uri);
    calls.push(`${call} ${path}`);
    const prefix = path && `${path}/`;
    const paths = Object.keys(texts);
    const below = paths.filter((each) => fold(each).startsWith(fold(prefix))).map((each) => each.slice(prefix.length));
    const text = texts[paths.find((each) => fold(each) === fold(path))];
    if (text === undefined && below.length === 0) throw FileError.missing();
    if (text instanceof FileError) throw text;
    return { text, below };
  }
  return {
    calls,
    async list(uri) {
      const { text, below } = find("list", uri);
      if (text !== undefined) throw FileError.missing();
      const kinds = new Map(below.map((path) => [path.split("/")[0], path.includes("/") ? "folder" : "file"]));
      return [...kinds].map(([name, kind]) => ({ name, kind }));
    },
    async stat(uri) {
      const { text } = find("stat", uri);
      return { kind: text === undefined ? "folder" : "file", size: text?.length ?? 0 };
    },
    read: async (uri) => new TextEncoder().encode(find("read", uri).text),
    realUri: async () => undefined,
  };
}

export function serviceOn(texts, options = {}) {
  const files = memoryFiles(texts, options);
  const service = new Service({ files, settingsFor: () => ({}), watchesFiles: true });
  return {
    service,
    calls: files.calls,
    found: async (...roots) => (await service.find(roots.length > 0 ? roots.map(uriOf) : [ROOT])).files.map(pathOf),
    rules: async (path) => (await (await service.load(uriOf(path))).diagnostics()).map(({ rule }) => rule),
  };
}
