import type { Disk } from "./disk";
import { FileError } from "./file-system";
import { gitSettingsOf } from "./git-config";
import { GITIGNORE, type Gitignore, ignoredBy, readGitignore, stillInForce } from "./gitignore";
import type { Place } from "./place";
import type { Project } from "./project";
import { childOf, shownPath } from "./uri";

/**
 * What git and the config ignore in one folder of a skill. A search for files to check can do without a rule that it
 * cannot read. This decides what leaves the machine, so it fails with a `FileError` or a `ConfigError`.
 */
export class Ignored {
  private constructor(
    private readonly disk: Disk,
    private readonly place: Place,
    private readonly gitignores: readonly Gitignore[],
    private readonly ignoresCase: boolean,
    private readonly overruled: Project | undefined,
  ) {}

  /** The author has named this skill, which overrules whatever ignores the whole of it. */
  static async in(disk: Disk, skill: Place): Promise<Ignored> {
    const main = childOf(skill.uri, skill.skillFile ?? "");
    const above: Place[] = [];
    for (let place = skill.parent; skill.repository && place?.repository === skill.repository; place = place.parent)
      above.unshift(place);
    let outer = new Ignored(disk, skill, [], false, undefined);
    for (const place of above) outer = await outer.reading(place);
    const gitignores = stillInForce(stillInForce(outer.gitignores, skill.uri), skill.uri, main);
    const overruled = skill.project?.ignores(main) ? skill.project : undefined;
    const own = await new Ignored(disk, skill, gitignores, outer.ignoresCase, overruled).reading(skill);
    return own.withSoundConfig();
  }

  async below(name: string): Promise<Ignored> {
    return (await this.reading(await this.disk.place(childOf(this.place.uri, name)))).withSoundConfig();
  }

  reasonFor(name: string, isFolder: boolean): string | undefined {
    const { uri: folder, project } = this.place;
    const uri = childOf(folder, name);
    const gitignore = ignoredBy(this.gitignores, uri, isFolder);
    if (gitignore) return `ignored by ${gitignore.name}`;
    return project !== this.overruled && project?.ignores(uri, isFolder) ? "ignored by the config" : undefined;
  }

  private withSoundConfig(): Ignored {
    if (this.place.project?.error) throw this.place.project.error;
    return this;
  }

  private async reading(place: Place): Promise<Ignored> {
    const { files } = this.disk;
    const folder = place.uri;
    const { ignoresCase, excludes } =
      place.repository === place ? await gitSettingsOf(files, folder) : { ignoresCase: this.ignoresCase, excludes: [] };
    const own = place.listing.has(GITIGNORE)
      ? [await readGitignore(files, childOf(folder, GITIGNORE), { folder, name: GITIGNORE, ignoresCase })]
      : [];
    const broken = [...excludes, ...own].find(({ fault }) => fault);
    if (broken) {
      const name = own.includes(broken) ? shownPath(childOf(folder, GITIGNORE)) : broken.name;
      throw new FileError(`cannot apply ${name}, so what git ignores is not known: ${broken.fault}`);
    }
    return new Ignored(this.disk, place, [...this.gitignores, ...excludes, ...own], ignoresCase, this.overruled);
  }
}
