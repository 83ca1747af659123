// What git's own settings add to the `.gitignore` files of a repository. They are read, and git is not run: the editor may
// be in a browser, or in a folder that its user does not trust.
import { URI } from "vscode-uri";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { byteString, gitPattern, spell } from "./git-pattern";
import { type Gitignore, readGitignore } from "./gitignore";
import { REPOSITORY } from "./place";
import { childOf, parentOf, resolve, shownPath } from "./uri";

const MOST_NESTED_INCLUDES = 10;
const SECTION = /\[([\w.-]+)(?:[ \t]+"((?:\\.|[^"\\\n])*)")?\]/;
const SETTING = /([a-z][\w-]*)(?:[ \t]*=((?:\\\r?\n|\\.|"(?:\\\r?\n|\\.|[^"\\\n])*"|[^"\\#;\n])*))?/;
const TOKEN = new RegExp(`[#;].*|${SECTION.source}|${SETTING.source}`, "gi");

interface GitSetting {
  /** As in `core.ignorecase`, without any subsection. */
  key: string;
  subsection: string;
  value: string;
}

export interface GitSettings {
  ignoresCase: boolean;
  /** The user's global excludes file, and then the repository's `info/exclude`. */
  excludes: Gitignore[];
}

/** For the repository, worktree or submodule at `root`. Fails with a `FileError` if a config is there and cannot be read. */
export async function gitSettingsOf(files: FileSystem, root: string): Promise<GitSettings> {
  const user = root.startsWith("file:") ? files.gitUser?.() : undefined;
  const locate = (folder: string, path: string): string => {
    const segments = path.split(/[\\/]/);
    if (segments[0] === "~" && user) return resolve(user.home, segments.slice(1));
    return resolve(/^(?:[a-z]:)?[\\/]/i.test(path) ? URI.parse(root).with({ path: "/" }).toString() : folder, segments);
  };
  const textOf = (uri: string): Promise<string> => optionalText(files, uri);

  const pointer = /^gitdir: (.+)/.exec(await textOf(childOf(root, REPOSITORY)))?.[1];
  const own = locate(root, pointer ?? REPOSITORY);
  const shared = locate(own, (await textOf(childOf(own, "commondir"))).trim());
  const local = childOf(shared, "config");

  async function holds(condition: string, folder: string): Promise<boolean> {
    const [, kind, glob = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
    const pattern = glob.replace(/\/$/, "/**");
    const matches = (wanted: string, text = ""): boolean =>
      gitPattern(byteString(wanted), kind === "gitdir/i")(spell(text, kind === "gitdir/i"));
    if (!kind) return false;
    if (kind === "onbranch") return matches(pattern, /heads\/(.+)/.exec(await textOf(childOf(own, "HEAD")))?.[1]);
    if (kind.startsWith("hasconfig"))
      return settingsIn(await textOf(local)).some(({ key, value }) => key === "remote.url" && matches(glob, value));
    const pathOf = (uri: string): string => URI.parse(uri).path.slice(1);
    return matches(
      /^(?:[~.]|[a-z]:)?\//i.test(pattern) ? pathOf(locate(folder, pattern)) : `**/${pattern}`,
      pathOf(own),
    );
  }

  const values = new Map<string, string>();
  async function take(uri: string, depth: number): Promise<void> {
    if (depth > MOST_NESTED_INCLUDES) throw new FileError(`${shownPath(uri)} includes itself`);
    const folder = parentOf(uri) ?? uri;
    for (const { key, subsection, value } of settingsIn(await textOf(uri))) {
      if (key === "include.path" || (key === "includeif.path" && (await holds(subsection, folder))))
        await take(locate(folder, value), depth + 1);
      else if (!subsection) values.set(key, value);
    }
  }
  for (const uri of [...(user?.configs ?? []), local, childOf(own, "config.worktree")]) await take(uri, 0);

  const ignoresCase = /^(?:true|yes|on|[1-9]\d*)$/i.test(values.get("core.ignorecase") ?? "");
  const named = values.get("core.excludesfile");
  const sources = [
    ["git's global excludes file", named === undefined ? user?.excludes : locate(root, named)],
    [".git/info/exclude", locate(shared, "info/exclude")],
  ] as const;
  const excludes: Gitignore[] = [];
  for (const [name, uri] of sources) {
    if (!uri) continue;
    const status = await orFailure(files.stat(uri));
    if (status instanceof FileError && status.isMissing) continue;
    excludes.push(await readGitignore(files, uri, { folder: root, name, ignoresCase }));
  }
  return { ignoresCase, excludes };
}

/** Empty if no file is there. */
async function optionalText(files: FileSystem, uri: string): Promise<string> {
  const read = async (): Promise<string> =>
    (await files.stat(uri)).kind === "file" ? new TextDecoder().decode(await files.read(uri)) : "";
  const text = await orFailure(read());
  if (!(text instanceof FileError)) return text;
  if (text.isMissing) return "";
  throw new FileError(`cannot read ${shownPath(uri)}, so what git ignores is not known: ${text.message}`);
}

function settingsIn(text: string): GitSetting[] {
  const settings: GitSetting[] = [];
  let [section, subsection] = ["", ""];
  // A name with no `=` after it is true.
  for (const [, header, quoted = "", name, written = "true"] of text.matchAll(TOKEN)) {
    if (header) [section, subsection] = [header, quoted.replace(/\\(.)/g, "$1")];
    const value = written.trim().replace(/\\\r?\n|"|\\(.)/g, "$1");
    if (name) settings.push({ key: `${section}.${name}`.toLowerCase(), subsection, value });
  }
  return settings;
}
