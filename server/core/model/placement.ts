import { CLAUDE_CODE, TARGETS, type Target } from "../hosts/targets";

/** What the folders around a file say about it. */
export interface Placement {
  /** The host whose folder or plugin it is in. */
  home?: Target;
  /** The dot-folder whose `skills` it is in, such as `.claude` or `.agents`. */
  dotFolder?: string;
  /** Set for a skill that is more than one level below its skills folder. */
  nesting?: "grouped" | "skill-in-skill";
}

/** A folder on the way to a file. */
export interface Ancestor {
  name: string;
  hasSkill: boolean;
  /** It is the root of a repository, or has a config. */
  isProject: boolean;
  /** It is the root of a Claude plugin. */
  isPlugin: boolean;
}

export const SKILLS = "skills";
const PLUGIN_FOLDERS = [SKILLS, "commands", "agents"];
/** Hosts keep whole checkouts in these, and those are projects like any other. */
const CHECKOUTS = "worktrees";

/** `folders` lead from the outermost to the file's own. */
export function placementOf(folders: readonly Ancestor[]): Placement {
  const names = folders.map(({ name }) => name);
  const skills = skillsFolderIn(folders);
  const owner = folders[skills - 1];
  const groups = skills < 0 ? [] : folders.slice(skills + 1, -1);
  return {
    home: homeOf(folders, names),
    dotFolder: owner?.name.startsWith(".") ? owner.name : undefined,
    nesting: groups.length > 0 ? (groups.some(({ hasSkill }) => hasSkill) ? "skill-in-skill" : "grouped") : undefined,
  };
}

/** The nearest host's folder or plugin decides. */
function homeOf(folders: readonly Ancestor[], names: readonly string[]): Target | undefined {
  for (let index = folders.length - 1; index >= 0; index--) {
    const [parent, name, child] = [names[index - 1], names[index] ?? "", names[index + 1]];
    if (child === CHECKOUTS) return undefined;
    if (folders[index]?.isPlugin && (child === undefined || PLUGIN_FOLDERS.includes(child))) return CLAUDE_CODE;
    const home = TARGETS.find(({ homes }) => homes.includes(name) || homes.includes(`${parent}/${name}`));
    if (home || (name.startsWith(".") && child === SKILLS)) return home;
  }
  return undefined;
}

/** A plain folder called `skills` counts only inside the project: people keep their clones in one. */
function skillsFolderIn(folders: readonly Ancestor[]): number {
  const index = folders.slice(0, -1).findLastIndex(({ name }) => name === SKILLS);
  const isHosts = folders[index - 1]?.name.startsWith(".") ?? false;
  return isHosts || index >= folders.findLastIndex(({ isProject }) => isProject) ? index : -1;
}
