import { CONFIG_FILE, isSkillFileName } from "../../protocol/requests";
import { GITIGNORE } from "./gitignore";
import type { Listing } from "./listing";
import type { FileGlobs, Project } from "./project";
import { nameOf } from "./uri";

const REPOSITORY = ".git";
export const SETTINGS_FILES = [CONFIG_FILE, GITIGNORE];

/** A folder, and what follows for its files from it and the folders above it. */
export class Place<Config extends FileGlobs = FileGlobs> {
  readonly name: string;
  /** The name of its SKILL.md, as the disk spells it. */
  readonly skillFile: string | undefined;
  /** The folder of the skill that owns its files: the nearest with a SKILL.md, within the repository. */
  readonly owner: Place<Config> | undefined;
  /** The root of its git repository. */
  readonly repository: Place<Config> | undefined;

  constructor(
    /** As it was reached. */
    readonly uri: string,
    /** With every link followed. */
    readonly realUri: string,
    readonly parent: Place<Config> | undefined,
    readonly listing: Listing,
    readonly project: Project<Config> | undefined,
  ) {
    this.name = nameOf(uri);
    // Upper case sorts first, so SKILL.md wins over a skill.md beside it.
    this.skillFile = listing.names.find(isSkillFileName);
    this.repository = listing.has(REPOSITORY) ? this : parent?.repository;
    this.owner = this.skillFile ? this : this.repository === this ? undefined : parent?.owner;
  }
}

/** Whether a file of this name bears on every file in its folder and below. */
export function isLandmark(name: string): boolean {
  return isSkillFileName(name) || name === REPOSITORY || SETTINGS_FILES.includes(name);
}
