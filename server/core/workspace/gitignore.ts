import { MAX_FILE_BYTES } from "../text/limits";
import { decode } from "./encoding";
import { FileError, type FileSystem } from "./file-system";
import { byteString, gitPattern, spell } from "./git-pattern";
import { childOf, pathFrom } from "./uri";

export const GITIGNORE = ".gitignore";

/** A longer line may be more than the matcher takes. */
const LONGEST_LINE = 1000;

/** A `.gitignore`, or another file of its kind. */
export interface Gitignore {
  /** Where its patterns start from. */
  folder: string;
  /** As a message names it. */
  name: string;
  ignoresCase: boolean;
  lines: readonly IgnoreLine[];
  /** Why some or all of its lines are missing. */
  fault?: string;
}

interface IgnoreLine {
  isException: boolean;
  /** It looks at the path alone. What lies in an ignored folder is left to the walk. */
  matches(spelt: string, isFolder: boolean): boolean;
}

/** A file that cannot be read gives no lines, and a `fault`. */
export async function readGitignore(
  files: FileSystem,
  uri: string,
  about: Omit<Gitignore, "lines" | "fault">,
): Promise<Gitignore> {
  try {
    const { kind, size } = await files.stat(uri);
    if (size > MAX_FILE_BYTES) throw new FileError("it is too large");
    // `/dev/null` is how a git config says "none".
    const bytes = kind === "file" ? await files.read(uri) : new Uint8Array();
    const all = byteString(decode(bytes).text || bytes).split(/\r?\n|\r$/);
    const long = all.findIndex((line) => line.length > LONGEST_LINE && !line.startsWith("#"));
    const lines = all
      .filter((line) => line && !line.startsWith("#") && line.length <= LONGEST_LINE)
      .map((line) => readLine(line, about.ignoresCase));
    if (all.some((line) => line.includes("\0"))) return { ...about, lines, fault: "it is not UTF-8 text" };
    return { ...about, lines, fault: long < 0 ? undefined : `line ${long + 1} has over ${LONGEST_LINE} characters` };
  } catch (error) {
    if (error instanceof FileError) return { ...about, lines: [], fault: error.message };
    throw error;
  }
}

function readLine(line: string, ignoresCase: boolean): IgnoreLine {
  const isException = line.startsWith("!");
  const trimmed = line.slice(Number(isException)).replace(/(\\.)|(?<! ) +$|(?<=\\ ) +$/gs, "$1");
  const isForFolders = trimmed.endsWith("/");
  const pattern = isForFolders ? trimmed.slice(0, -1) : trimmed;
  const isAnchored = pattern.includes("/");
  const test = gitPattern(pattern.replace(/^\//, ""), ignoresCase);
  return {
    isException,
    matches: (spelt, isFolder) =>
      (isFolder || !isForFolders) && test(isAnchored ? spelt : spelt.slice(spelt.lastIndexOf("/") + 1)),
  };
}

/** The file that has git ignore `uri`, if one does. `gitignores` are those above it, the weakest first. */
export function ignoredBy(gitignores: readonly Gitignore[], uri: string, isFolder: boolean): Gitignore | undefined {
  for (const gitignore of gitignores.toReversed()) {
    const spelt = speltFor(gitignore, uri);
    const line = gitignore.lines.findLast(({ matches }) => matches(spelt, isFolder));
    if (line) return line.isException ? undefined : gitignore;
  }
  return undefined;
}

export function isGitignored(gitignores: readonly Gitignore[], uri: string, isFolder: boolean): boolean {
  return ignoredBy(gitignores, uri, isFolder) !== undefined;
}

/**
 * To name an ignored folder, or its `main` file, overrules the lines that ignore it along with all that is in it, such as
 * `*` or `.claude/**`. Every other line holds.
 */
export function stillInForce(gitignores: readonly Gitignore[], folder: string, main?: string): Gitignore[] {
  const [named, isFolder] = [main ?? folder, main === undefined];
  const above = gitignores.filter((each) => each.folder !== folder);
  if (!isGitignored(above, named, isFolder)) return [...gitignores];
  return gitignores.map((each) => {
    if (!above.includes(each)) return each;
    const paths = [named, childOf(folder, "\0")].map((uri) => speltFor(each, uri));
    const isOverruled = (line: IgnoreLine): boolean => paths.every((path) => line.matches(path, isFolder));
    return { ...each, lines: each.lines.filter((line) => line.isException || !isOverruled(line)) };
  });
}

function speltFor({ folder, ignoresCase }: Gitignore, uri: string): string {
  return spell(pathFrom(folder, uri), ignoresCase);
}
