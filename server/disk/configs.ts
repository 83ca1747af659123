import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import picomatch from "picomatch/posix";
import { ConfigError, parseConfig } from "../core/lint/config";
import type { Levels } from "../core/lint/levels";
import { CONFIG_FILE } from "../protocol/requests";
import { decode } from "./encoding";
import { reasonOf } from "./files";

export interface ProjectConfig {
  rules: Levels;
  /** A folder is ignored only if no exception can apply inside it. */
  ignores(path: string, isFolder?: boolean): boolean;
}

const NO_CONFIG: ProjectConfig = { rules: {}, ignores: () => false };

/** Tests paths against globs that are relative to `root`. A glob that matches a folder covers all that is in it. */
function globMatcher(root: string, globs: readonly string[]): ProjectConfig["ignores"] {
  const patterns = globs.map((glob) => {
    const isException = glob.startsWith("!");
    const pattern = glob.replace(/^!?\.?\/?(?<=^|[!/])|\/+$/g, "") || "**";
    const { base } = picomatch.scan(pattern);
    const prefix = base ? `${base}/` : "";
    const reachesInto = (folder: string): boolean => prefix.startsWith(folder) || folder.startsWith(prefix);
    return { isException, reachesInto, matches: picomatch([pattern, `${pattern}/**`], { dot: true }) };
  });
  if (patterns.length === 0) return () => false;
  return (path, isFolder = false) => {
    const inside = relative(root, path).replaceAll(sep, "/");
    const last = patterns.findLast(
      ({ isException, reachesInto, matches }) =>
        matches(inside) || (isFolder && isException && reachesInto(`${inside}/`)),
    );
    return inside !== "" && last?.isException === false;
  };
}

/** Finds the nearest `.skill-intake.json` at or above a folder, and reads each only once. */
export class Configs {
  private readonly byFolder = new Map<string, ProjectConfig>();

  /** `onError` may throw. If it returns, the files under the bad config get the defaults. */
  constructor(private readonly onError: (error: ConfigError) => void) {}

  forFolder(folder: string): ProjectConfig {
    let config = this.byFolder.get(folder);
    if (!config) {
      const path = join(folder, CONFIG_FILE);
      const parent = dirname(folder);
      config = existsSync(path) ? this.load(path) : parent === folder ? NO_CONFIG : this.forFolder(parent);
      this.byFolder.set(folder, config);
    }
    return config;
  }

  forget(): void {
    this.byFolder.clear();
  }

  private load(path: string): ProjectConfig {
    try {
      const { text, encoding } = decode(readFileSync(path));
      if (encoding === "unknown") throw new Error("it is not valid UTF-8");
      const { rules, ignore } = parseConfig(text, path);
      return { rules, ignores: globMatcher(dirname(path), ignore) };
    } catch (error) {
      this.onError(
        error instanceof ConfigError ? error : new ConfigError(`${path}: cannot be read: ${reasonOf(error)}.`),
      );
      return NO_CONFIG;
    }
  }
}
