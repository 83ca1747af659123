import { CLAUDE_CODE, TARGETS, type Target } from "../hosts/targets";

/** What the folders around a file say about it. */
export interface Placement {
  /** The host whose folder or plugin it is in. */
  home?: Target;
  /** The dot-folder whose `skills` it is in, such as `.claude` or `.agents`. */
  dotFolder?: string;
  /** What may keep a host from finding the skill. */
  faults?: PlaceFault[];
  isInPlugin?: boolean;
}

export type PlaceFault =
  | "skill-in-skill"
  | "skills-in-skills"
  | "plugin-in-skills"
  | "grouped"
  | "too-deep"
  | "hidden-folder"
  | "under-hidden-folder"
  | "linked-file";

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
/** How many folders deep Codex looks. */
const DEEPEST = 6;

/** `folders` lead from the outermost to the file's own. */
export function placementOf(folders: readonly Ancestor[]): Placement {
  const names = folders.map(({ name }) => name);
  const skills = skillsFolderIn(folders);
  const owner = folders[skills - 1]?.name;
  const dotFolder = owner?.startsWith(".") ? owner : undefined;
  return {
    // A plugin that was cloned into a host's skills folder is that host's to load.
    home: homeOf(dotFolder ? folders.slice(0, skills) : folders, names),
    dotFolder,
    faults: skills < 0 ? [] : faultsOf(folders.slice(skills + 1)),
    isInPlugin: folders.some(({ isPlugin }) => isPlugin) && !dotFolder,
  };
}

/** `path` leads from below the skills folder to the skill's own. */
function faultsOf(path: readonly Ancestor[]): PlaceFault[] {
  const groups = path.slice(0, -1);
  const isHidden = ({ name }: Ancestor): boolean => name.startsWith(".");
  const nesting = groups.some(({ name }) => name === SKILLS) ? "skills-in-skills" : "grouped";
  const faults: [PlaceFault, boolean][] = [
    ["skill-in-skill", groups.some(({ hasSkill }) => hasSkill)],
    [groups[0]?.isPlugin ? "plugin-in-skills" : nesting, groups.length > 0],
    ["too-deep", path.length > DEEPEST],
    ["under-hidden-folder", groups.some(isHidden)],
    ["hidden-folder", path.slice(-1).some(isHidden)],
  ];
  return faults.flatMap(([fault, applies]) => (applies ? fault : []));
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

/** The folder in which a host starts to look, or -1. */
function skillsFolderIn(folders: readonly Ancestor[]): number {
  const all = folders.slice(0, -1).flatMap(({ name }, index) => (name === SKILLS ? index : []));
  const hosts = all.findLast((index) => folders[index - 1]?.name.startsWith("."));
  // People keep their clones in a plain folder called `skills`, so one counts only inside the project or plugin.
  const root = folders.findLastIndex(({ isProject, isPlugin }) => isProject || isPlugin);
  return hosts ?? all.find((index) => index >= root) ?? -1;
}
