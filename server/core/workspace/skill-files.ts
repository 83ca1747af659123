import { isMarkdownFileName, isSkillFileName } from "../../protocol/requests";
import type { WrittenPath } from "../model/paths";
import type { Load } from "../model/skill";
import { type Disk, remembered } from "./disk";
import type { Documents } from "./documents";
import { READ_AT_ONCE } from "./file-system";
import { PathResolver, reachedThrough } from "./path-resolver";
import type { Place } from "./place";
import { childOf, nameOf } from "./uri";
import { upTo, walk } from "./walk";

/** The files of one skill in the order in which they are loaded, the main file first, each with what it loads. */
export type LoadOrder = ReadonlyMap<string, readonly Load[]>;

/** `@a.md`, `${CLAUDE_PLUGIN_ROOT}/a.md` and `~/.claude/a.md` are there to be read. A link may be just a "see also". */
const isExplicit = ({ form, path }: WrittenPath): boolean => form === "include" || /^[$<{~]/.test(path);
/** It is written for people, and links to everything. */
const FRONT_PAGE = /^(?:readme|contributing)\b/i;

/** Which files each skill loads, and which skill loads a file. It holds until a file comes or goes, or its paths change. */
export class SkillFiles {
  private readonly orders = new Map<string, Promise<LoadOrder>>();
  private readonly folders = new Map<Place, Promise<string[]>>();
  private readonly searches = new Map<Place, Promise<unknown>>();
  private readonly resolver: PathResolver;

  constructor(
    private readonly disk: Disk,
    private readonly documents: Documents,
    /** For a file outside any skill, the main files that have been seen to load it. It outlives this object. */
    private readonly loaders: Map<string, Set<string>>,
  ) {
    this.resolver = new PathResolver(disk);
  }

  /** For an edit that has moved a file's paths, and changed none. */
  forgetPlaces(): void {
    this.orders.clear();
  }

  /** The main file and what it loads, depth first. */
  loadedBy(main: string): Promise<LoadOrder> {
    return remembered(this.orders, main, () => this.follow(main, new Map(), [main]));
  }

  /** The same, and then the rest of the Markdown in a skill's folder, with what that loads. */
  async allOf(main: string): Promise<LoadOrder> {
    const [loaded, folder] = [await this.loadedBy(main), await this.folderOf(main)];
    if (!isSkillFileName(nameOf(main)) || folder.owner !== folder) return loaded;
    const saved = await remembered(this.folders, folder, async () => (await walk(this.disk, [folder.uri])).files);
    const rest: string[] = [];
    for (const uri of new Set([...saved, ...this.documents.open.keys()])) {
      const place = uri.startsWith(folder.uri) && !loaded.has(uri) ? await this.disk.placeOf(uri) : undefined;
      const name = nameOf(uri);
      const isListed = saved.includes(uri) || !place?.listing.has(name);
      if (place?.owner === folder && name !== folder.skillFile && place.isChecked(name) && isListed) rest.push(uri);
    }
    return this.follow(main, new Map(loaded), rest);
  }

  /** The files that these load, and that are not among them. */
  async beyond(files: readonly string[]): Promise<string[]> {
    const { disk } = this;
    const realOf = async (uri: string): Promise<string> => disk.realUri(await disk.placeOf(uri), uri);
    const known = new Set(files);
    const found: string[] = [];
    for (const [index, uri] of files.entries()) {
      if (index % READ_AT_ONCE === 0)
        await Promise.all(files.slice(index, index + READ_AT_ONCE).map((each) => this.documents.paths(disk, each)));
      const main = (await this.ownerOf(uri)) ?? uri;
      const order =
        main === uri ? await this.loadedBy(uri) : await this.follow(main, new Map(await this.loadedBy(main)), [uri]);
      const isPart = main === uri || known.has(main);
      if (isPart) found.push(...[...order.keys()].filter((each) => !known.has(each)));
      this.documents.releaseTexts({ ifMany: true });
    }
    if (found.length === 0) return [];
    const seen = new Set(await Promise.all(files.map(realOf)));
    const added: string[] = [];
    for (const uri of new Set(found)) {
      const real = await realOf(uri);
      if (!seen.has(real)) added.push(uri);
      seen.add(real);
    }
    return added;
  }

  /** The SKILL.md of the folder that a file is in or below. */
  async ownerOf(uri: string): Promise<string | undefined> {
    const { owner } = await this.disk.placeOf(uri);
    return owner?.skillFile && childOf(owner.uri, owner.skillFile);
  }

  /** The main file that loads a file. With `searches`, the whole repository is asked, and not just the skills seen so far. */
  async loaderOf(uri: string, { searches = false } = {}): Promise<string | undefined> {
    const place = await this.disk.placeOf(uri);
    const owner = await this.ownerOf(uri);
    if (owner && (await this.loadedBy(owner)).has(uri)) return owner;
    const root = searches ? place.markedRoot : undefined;
    if (root)
      await remembered(this.searches, root, async () => this.beyond((await walk(this.disk, [root.uri], upTo())).files));
    const mains = [...(this.loaders.get(uri) ?? [])].sort();
    // What holds for a subagent alone, such as having no user, does not hold for a file that others load too.
    for (const takesAgents of [false, true])
      for (const main of mains) {
        const isAgent = (await this.disk.placeOf(main)).kindOf(nameOf(main)) === "agent";
        if (isAgent === takesAgents && (await this.allOf(main)).has(uri)) return main;
      }
    return undefined;
  }

  /** Where a skill's side files are. For a linked SKILL.md, that is beside the real one. */
  async folderOf(main: string): Promise<Place> {
    const place = await this.disk.placeOf(main);
    const real = place.listing.kinds.get(nameOf(main)) === "link" ? await this.realPlaceOf(main) : place;
    return real.skillFile ? real : place;
  }

  private async realPlaceOf(uri: string): Promise<Place> {
    const place = await this.disk.placeOf(uri);
    const realUri = await this.disk.realUri(place, uri);
    return realUri === uri ? place : this.disk.placeOf(reachedThrough(place.root, realUri) ?? realUri);
  }

  private async follow(
    main: string,
    order: Map<string, readonly Load[]>,
    starts: readonly string[],
  ): Promise<LoadOrder> {
    const pending = starts.toReversed();
    for (let uri = pending.pop(); uri !== undefined; uri = pending.pop()) {
      if (order.has(uri)) continue;
      const loads = FRONT_PAGE.test(nameOf(uri)) && uri !== main ? [] : await this.loadsOf(uri, main);
      order.set(uri, loads);
      for (const load of loads.toReversed()) pending.push(load.uri);
    }
    return order;
  }

  private async loadsOf(uri: string, main: string): Promise<Load[]> {
    const paths = await this.documents.paths(this.disk, uri);
    if (paths.length === 0) return [];
    const [from, skill, folder] = [
      await this.realPlaceOf(uri),
      await this.realPlaceOf(main),
      await this.folderOf(main),
    ];
    const targets = new Map<string, Promise<string | undefined>>();
    const targetOf = async (path: WrittenPath): Promise<string | undefined> => {
      const found = await this.resolver.resolve(path, from, skill);
      if (!found || !isMarkdownFileName(found)) return undefined;
      const [place, name] = [await this.disk.placeOf(found), nameOf(found)];
      const isEntry = name === place.skillFile || (!place.owner && place.isChecked(name));
      if (isEntry && !isExplicit(path)) return undefined;
      if (!place.isChecked(name)) remembered(this.loaders, found, () => new Set<string>()).add(main);
      return folder === skill ? found : (reachedThrough(folder, childOf(place.realUri, name)) ?? found);
    };
    const loads: Load[] = [];
    for (const path of paths) {
      const target = await remembered(targets, path.form + path.path, () => targetOf(path));
      if (target && target !== uri) loads.push({ ...path, uri: target });
    }
    return loads;
  }
}
