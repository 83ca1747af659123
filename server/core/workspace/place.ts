import { CONFIG_FILE, isMarkdownFileName, isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import { allOf, TARGETS } from "../hosts/targets";
import type { Kind } from "../model/file";
import { isChangelogName } from "../model/paths";
import { SKILLS } from "../model/placement";
import { GITIGNORE } from "./gitignore";
import type { Listing } from "./listing";
import type { FileGlobs, Project } from "./project";
import { childOf, nameOf } from "./uri";

export const PLUGIN = ".claude-plugin";
export const SETTINGS_FILES = [CONFIG_FILE, GITIGNORE];
export const REPOSITORY = ".git";

const KINDS_BY_FOLDER = new Map<string, Kind>([
  ["commands", "command"],
  ["agents", "agent"],
]);
const KIND_IN_NAME = /\.(prompt|agent)\.md$/i;
/** Below a skill's top, `history.md` may well be about history. */
const PLAIN_WORD = /^(?:changes|history|news|releases)\./;
const ENTRY_FOLDERS = [SKILLS, ...KINDS_BY_FOLDER.keys()];
const HOME_FOLDER = /^[^:]+:\/*(?:[^/]*\/)?(?:(?:home|Users)\/[^/]+|root|tmp)?$/;
const CHANGELOG_FOLDER = /^(?:\.?change(?:log|set)s?|release[-_]?notes)$/i;

/** A folder, and what follows for its files from it and the folders above it. */
export class Place<Config extends FileGlobs = FileGlobs> {
  readonly name: string;
  /** The name of its SKILL.md, as the disk spells it. */
  readonly skillFile: string | undefined;
  /** The folder of the skill that owns its files: the nearest with a SKILL.md, within the repository. */
  readonly owner: Place<Config> | undefined;
  /** The root of its git repository. */
  readonly repository: Place<Config> | undefined;
  /** The `skills` folder to which a skill in one of its subfolders belongs. */
  readonly skillsFolder: Place<Config> | undefined;
  /** What a host takes its Markdown for, if it is a folder of commands or agents, or lies in one. */
  private readonly kind: Kind | undefined;
  private knownRoot: Place<Config> | undefined;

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
    this.repository = listing.has(REPOSITORY) ? this : parent?.repository;
    const outer = this.repository === this ? undefined : parent;
    const kindByName = parent?.name === SKILLS ? undefined : KINDS_BY_FOLDER.get(this.name);
    const isInHostFolder = kindByName !== undefined && parent?.isReadByHost();
    const kind = isInHostFolder ? kindByName : this.name === SKILLS ? undefined : outer?.kind;
    // Among commands, a `skill.md` is the command /skill. Upper case sorts first, so SKILL.md wins elsewhere.
    this.skillFile = listing.names.find((name) => ((kind ?? kindByName) ? name === SKILL_FILE : isSkillFileName(name)));
    this.kind = this.skillFile && !isInHostFolder ? undefined : kind;
    this.owner = this.skillFile ? this : outer?.owner;
    this.skillsFolder = this.name === SKILLS ? this : this.skillFile ? undefined : outer?.skillsFolder;
  }

  /** Whether its SKILL.md is a page of the skill around it, and no skill that a host would load by itself. */
  get isSubDocument(): boolean {
    return this.repository !== this && this.parent?.owner !== undefined && !this.parent.skillsFolder;
  }

  /** Its repository, or where there is no git, the folder that holds its skills, commands or plugin. */
  get markedRoot(): Place<Config> | undefined {
    if (this.repository || HOME_FOLDER.test(this.uri)) return this.repository;
    const { listing, parent, name } = this;
    const hasEntries = ENTRY_FOLDERS.some((each) => listing.has(each)) && !ENTRY_FOLDERS.includes(name);
    const hasHost = TARGETS.some(({ folders }) => allOf(folders).some((each) => listing.has(each)));
    const isRoot = listing.has(PLUGIN) || listing.has(CONFIG_FILE) || hasHost;
    const outer = parent?.markedRoot;
    // A marketplace holds its plugins, and a project its `.claude`.
    const isHeld = outer !== undefined && outer === parent && name.startsWith(".");
    return (isRoot || hasEntries) && !isHeld && !outer?.listing.has(PLUGIN) ? this : outer;
  }

  /** A skill here loads nothing from outside this folder. */
  get root(): Place<Config> {
    this.knownRoot ??= this.markedRoot ?? this.parent?.owner?.root ?? this.parent ?? this;
    return this.knownRoot;
  }

  /** What one of its files is, if that is neither a skill nor a mere side file. */
  kindOf(name: string): Kind | undefined {
    if (name === SKILL_FILE) return undefined;
    const named = KIND_IN_NAME.exec(name)?.[1]?.toLowerCase() as Kind | undefined;
    const kind = named ?? (isMarkdownFileName(name) ? this.kind : undefined);
    if (kind || !isSkillFileName(name)) return kind ?? (this.includes(name) ? "included" : undefined);
    return this.parent?.name === SKILLS ? undefined : KINDS_BY_FOLDER.get(this.name);
  }

  /** Whether one of its files is checked without being named. */
  isChecked(name: string): boolean {
    const isSideFile = this.owner !== undefined && isMarkdownFileName(name) && !this.isChangelog(name);
    return isSideFile || isSkillFileName(name) || this.kindOf(name) !== undefined;
  }

  /** It tells what a skill once did, and no model reads it unless the skill says so. */
  private isChangelog(name: string): boolean {
    return this.owner === this
      ? isChangelogName(name)
      : CHANGELOG_FOLDER.test(this.name) || (isChangelogName(name) && !PLAIN_WORD.test(name));
  }

  private includes(name: string): boolean {
    return this.project?.config?.include !== undefined && this.project.includes(childOf(this.uri, name));
  }

  /** A plugin, a kit, or a host's own folder. */
  private isReadByHost(): boolean {
    const { name, listing, parent } = this;
    const isHome = name.startsWith(".") || TARGETS.some(({ homes }) => homes.includes(`${parent?.name}/${name}`));
    // A kit that an installer copies into a host's folder has no manifest.
    const isKit = this.repository === this && [...KINDS_BY_FOLDER.keys()].every((each) => listing.has(each));
    return isHome || isKit || listing.has(PLUGIN) || listing.has(SKILLS);
  }
}

/** Whether a file or folder of this name bears on every file beside and below it. */
export function isLandmark(name: string): boolean {
  return isSkillFileName(name) || [REPOSITORY, PLUGIN, SKILLS, ...SETTINGS_FILES].includes(name);
}
