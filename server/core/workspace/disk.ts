import { CONFIG_FILE } from "../../protocol/requests";
import { MAX_FILE_BYTES } from "../text/limits";
import { type Decoded, decode } from "./encoding";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { GITIGNORE, type Gitignore, readGitignore } from "./gitignore";
import { Listing } from "./listing";
import { Place } from "./place";
import { type ConfigError, type FileGlobs, Project } from "./project";
import { childOf, nameOf, parentOf } from "./uri";

export interface Content extends Decoded {
  bytes: number;
}

/** Makes a config of a file's text, or of the failure to read it. */
export type ConfigReader<Config> = (uri: string, content: string | FileError) => Config | ConfigError;

/** The disk between two changes. Each folder is listed once, and each config read once; a change calls for a new one. */
export class Disk<Config extends FileGlobs = FileGlobs> {
  private readonly listings = new Map<string, Promise<Listing>>();
  private readonly listed = new Map<string, Listing>();
  private readonly places = new Map<string, Promise<Place<Config>>>();
  private readonly targets = new Map<string, Promise<string | undefined | FileError>>();
  private readonly gitignores = new Map<string, Promise<Gitignore[]>>();

  constructor(
    readonly files: FileSystem,
    private readonly readConfig: ConfigReader<Config>,
  ) {}

  list(folder: string): Promise<Listing> {
    return remembered(this.listings, folder, async () => {
      const listing = new Listing(await orFailure(this.files.list(folder)));
      this.listed.set(folder, listing);
      return listing;
    });
  }

  /** A listing that has already arrived. */
  peek(folder: string): Listing | undefined {
    return this.listed.get(folder);
  }

  /**
   * Lists these folders again, so that a link to a new file is no longer broken. Which skill owns them is not worked out anew.
   * They are asked for at once, since a check that finds a listing missing has to run again.
   */
  listAgain(folders: Iterable<string>): void {
    for (const folder of folders) {
      this.listings.delete(folder);
      this.listed.delete(folder);
      void this.list(folder);
    }
  }

  place(folder: string): Promise<Place<Config>> {
    return remembered(this.places, folder, async () => {
      const above = parentOf(folder);
      const parent = above === undefined ? undefined : await this.place(above);
      const listing = await this.list(folder);
      const project = listing.has(CONFIG_FILE) ? await this.project(folder) : parent?.project;
      return new Place(folder, parent ? await this.realUri(parent, folder) : folder, parent, listing, project);
    });
  }

  /** The place of the folder that holds a file. */
  placeOf(uri: string): Promise<Place<Config>> {
    return this.place(parentOf(uri) ?? uri);
  }

  /** Where an entry of a folder really is. The listing answers for all but links. */
  async realUri(place: Place, uri: string): Promise<string> {
    const name = nameOf(uri);
    const isPlain = (place.listing.kinds.get(name) ?? "link") !== "link";
    const real = isPlain ? undefined : await remembered(this.targets, uri, () => orFailure(this.files.realUri(uri)));
    return typeof real === "string" ? real : childOf(place.realUri, name);
  }

  /** The folder's own `.gitignore`, in a list of one or none. */
  gitignoreIn({ uri, listing }: Place): Promise<Gitignore[]> {
    return remembered(this.gitignores, uri, async () => {
      const about = { folder: uri, name: GITIGNORE, ignoresCase: false };
      return listing.has(GITIGNORE) ? [await readGitignore(this.files, childOf(uri, GITIGNORE), about)] : [];
    });
  }

  /** Those from `place` up to the root of `repository`, outermost first. None if the place is not in it. */
  async gitignoresUpFrom(place: Place | undefined, repository: Place | undefined): Promise<Gitignore[]> {
    const found: Gitignore[] = [];
    for (let above = place; repository && above?.repository === repository; above = above.parent)
      found.unshift(...(await this.gitignoreIn(above)));
    return found;
  }

  /** A file past the size limit is not read, and has only its size. With `upTo`, only so many bytes are decoded. */
  async read(uri: string, upTo?: number): Promise<Content> {
    const { kind, size } = await this.files.stat(uri);
    if (kind !== "file") throw new FileError("it is not a regular file");
    const { text, encoding }: Decoded =
      size > MAX_FILE_BYTES ? { text: "", encoding: "utf-8" } : decode((await this.files.read(uri)).subarray(0, upTo));
    return { text, encoding, bytes: size };
  }

  private async project(folder: string): Promise<Project<Config>> {
    const uri = childOf(folder, CONFIG_FILE);
    return new Project(folder, this.readConfig(uri, await orFailure(this.read(uri).then(wholeText))));
  }
}

function wholeText({ text, encoding, bytes }: Content): string {
  if (encoding === "unknown") throw new FileError("it is not valid UTF-8");
  if (bytes > MAX_FILE_BYTES) throw new FileError("it is too large");
  return text;
}

export function remembered<Key, Value>(
  cache: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => Value,
): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}
