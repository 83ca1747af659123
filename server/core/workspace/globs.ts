import picomatch from "picomatch/posix";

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
    return { isException, reachesInto, matches: picomatch([pattern, `${pattern}/**`], { dot: true }) };
  });
  return (path, isFolder = false) => {
    const last = patterns.findLast(
      ({ isException, reachesInto, matches }) => matches(path) || (isFolder && isException && reachesInto(`${path}/`)),
    );
    return path !== "" && last?.isException === false;
  };
}
