import { isMarkdownFileName } from "../../protocol/requests";
import { globTest, type PathTest } from "./globs";
import { pathFrom } from "./uri";

/** The fields of a config that decide which files are read. The workspace only carries the others. */
export interface FileGlobs {
  ignore?: readonly string[];
  include?: readonly string[];
  keep?: readonly string[];
}

/** A problem with a config, worded for the person who wrote it. */
export class ConfigError extends Error {}

/** A folder with a config, and all below it up to the next such folder. */
export class Project<Config extends FileGlobs = FileGlobs> {
  readonly config: Config | undefined;
  /** Why there is no config. The project's files then get the defaults. */
  readonly error: ConfigError | undefined;
  private readonly isIgnored: PathTest;
  private readonly isIncluded: PathTest;
  private readonly isKept: PathTest;
  private readonly isKeptByName: PathTest;

  constructor(
    readonly folder: string,
    result: Config | ConfigError,
  ) {
    this.config = result instanceof ConfigError ? undefined : result;
    this.error = result instanceof ConfigError ? result : undefined;
    this.isIgnored = globTest(this.config?.ignore ?? []);
    this.isIncluded = globTest(this.config?.include ?? []);
    const keep = this.config?.keep ?? [];
    this.isKept = globTest(keep);
    this.isKeptByName = globTest(
      keep.filter((glob) => /^!|[^*/]\**$/.test(glob)),
      { coversFolders: false },
    );
  }

  /** The path that the config's globs are tested against. */
  pathOf(uri: string): string {
    return pathFrom(this.folder, uri);
  }

  ignores(uri: string, isFolder = false): boolean {
    return this.isIgnored(this.pathOf(uri), isFolder);
  }

  /** Whether a file is to leave the machine with its skill, although it would be left out. */
  keeps(uri: string): boolean {
    return this.isKept(this.pathOf(uri));
  }

  /** To keep `dist` or `dist/**` is not to keep `dist/.env`: a secret takes a glob with some of its own name. */
  keepsByName(uri: string): boolean {
    return this.isKeptByName(this.pathOf(uri));
  }

  /** A glob for a whole folder adds its Markdown. Any other file is added only if a glob names its extension. */
  includes(uri: string): boolean {
    const extension = /\.(\w+)$/.exec(uri)?.[1];
    const namesExtension = (glob: string): boolean =>
      /\.\{?([\w,]+)\}?$/
        .exec(glob)?.[1]
        ?.split(",")
        .includes(extension ?? "") ?? false;
    const isText = isMarkdownFileName(uri) || (this.config?.include?.some(namesExtension) ?? false);
    return isText && this.isIncluded(this.pathOf(uri));
  }
}
