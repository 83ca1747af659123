import picomatch from "picomatch/posix";
import { withoutBacktracking } from "./linear-regex";

/** A regular expression may take the length of a path to this power in steps. */
const MOST_WILDCARDS = 3;

/** Tests a path, which is relative to the config and has forward slashes. */
export type PathTest = (path: string, isFolder?: boolean) => boolean;

/** The one matcher, for a config's globs and for the lines of ignore files. No glob makes it hang. */
export function matcher(glob: string): (path: string) => boolean {
  const regex = picomatch.makeRe(glob, { dot: true });
  const isTame = (glob.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS && !/[*+]\(|\)[*+]/.test(glob);
  const test = isTame ? (path: string): boolean => regex.test(path) : withoutBacktracking(regex);
  return (path) => path === glob || test(path);
}

/**
 * A glob that matches a folder covers all that is in it, unless `coversFolders` is off, and one that starts with `!` makes
 * an exception. A folder passes only if no exception can apply inside it.
 */
export function globTest(globs: readonly string[], { coversFolders = true } = {}): PathTest {
  const patterns = globs.map((glob) => {
    const isException = glob.startsWith("!");
    const pattern = glob.replace(/^!?\.?\/?(?<=^|[!/])|(?<!\/)\/+$/g, "") || "**";
    const { base } = picomatch.scan(pattern);
    const prefix = base ? `${base}/` : "";
    const reachesInto = (folder: string): boolean => prefix.startsWith(folder) || folder.startsWith(prefix);
    const tests = (coversFolders || isException ? [pattern, `${pattern}/**`] : [pattern]).map(matcher);
    return { isException, reachesInto, matches: (path: string): boolean => tests.some((test) => test(path)) };
  });
  return (path, isFolder = false) => {
    const last = patterns.findLast(
      ({ isException, reachesInto, matches }) => matches(path) || (isFolder && isException && reachesInto(`${path}/`)),
    );
    return path !== "" && last?.isException === false;
  };
}
