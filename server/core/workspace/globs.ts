import picomatch from "picomatch/posix";
import { withoutBacktracking } from "./linear-regex";

/** A regular expression may take the length of a path to this power in steps. */
const MOST_WILDCARDS = 4;
const OPTIONS = { dot: true };

/** Tests a path, which is relative to the config and has forward slashes. */
export type PathTest = (path: string, isFolder?: boolean) => boolean;

/**
 * A glob that matches a folder covers all that is in it, and one that starts with `!` makes an exception. A folder passes
 * only if no exception can apply inside it.
 */
export function globTest(globs: readonly string[]): PathTest {
  const patterns = globs.map((glob) => {
    const isException = glob.startsWith("!");
    const pattern = glob.replace(/^!?\.?\/?(?<=^|[!/])|\/+$/g, "") || "**";
    const { base } = picomatch.scan(pattern);
    const prefix = base ? `${base}/` : "";
    const reachesInto = (folder: string): boolean => prefix.startsWith(folder) || folder.startsWith(prefix);
    return { isException, reachesInto, matches: matcher(pattern) };
  });
  return (path, isFolder = false) => {
    const last = patterns.findLast(
      ({ isException, reachesInto, matches }) => matches(path) || (isFolder && isException && reachesInto(`${path}/`)),
    );
    return path !== "" && last?.isException === false;
  };
}

/** Whether a regular expression made of this glob is sure to answer at once. */
export function isTame(glob: string): boolean {
  return (glob.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS;
}

function matcher(pattern: string): (path: string) => boolean {
  const patterns = [pattern, `${pattern}/**`];
  const repeatsGroup = /[*+]\(|\)[*+]/.test(pattern);
  if (isTame(pattern) && !repeatsGroup) return picomatch(patterns, OPTIONS);
  const tests = patterns.map((each) => withoutBacktracking(picomatch.makeRe(each, OPTIONS)));
  return (path) => path === pattern || tests.some((test) => test(path));
}
