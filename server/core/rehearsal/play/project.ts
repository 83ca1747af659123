import type { RehearsalPlan } from "../../../protocol/rehearsal";

/** Where the model is told that it works. No real path leaves the author's machine. */
export const PROJECT_FOLDER = "/project";
export const PLUGIN_FOLDER = "/plugin";

/** How skills write their own folder: `{baseDir}/` or `${CLAUDE_SKILL_DIR}/`. */
const SKILL_VARIABLE = /^(?:\$?\{\w*dir\}|\$\w*dir)(?=\/)/i;
/** The start of a path that depends on where a skill is installed: `~/` or `${CLAUDE_PLUGIN_ROOT}/`. */
const INSTALLED = /^[~$<{][^/]*\//;

/** `uri` is given for a file of the skill, and `path` is then from the skill's folder. */
export interface ProjectFile {
  path: string;
  text: string;
  uri?: string;
}

export function skillFolderOf({ name }: RehearsalPlan): string {
  return `${PLUGIN_FOLDER}/skills/${name}`;
}

function resolve(folder: string, path: string): string {
  const segments: string[] = [];
  for (const segment of (path.startsWith("/") ? path : `${folder}/${path}`).normalize().split("/")) {
    if (segment === "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  return `/${segments.join("/")}`;
}

/** The files that a model sees: the skill's, the scenario's and what it has written. They exist only here, in memory. */
export class Project {
  private readonly files = new Map<string, ProjectFile>();
  private readonly skillFolder: string;

  constructor(
    private readonly plan: RehearsalPlan,
    files: Record<string, string> = {},
  ) {
    this.skillFolder = skillFolderOf(plan);
    for (const file of plan.files) this.files.set(resolve(this.skillFolder, file.path), file);
    for (const [path, text] of Object.entries(files)) this.write(path, text);
  }

  /** A model may well give a path from the skill's folder, or copy one from the skill's text. */
  read(wanted: string): ProjectFile | undefined {
    return (
      this.readAsHost(wanted) ??
      this.files.get(resolve(this.skillFolder, this.tidy(wanted))) ??
      this.plan.files.find(({ aliases }) => aliases?.includes(wanted))
    );
  }

  /** A relative path is from the project. A file of the skill may be named by any path that installs it. */
  readAsHost(wanted: string): ProjectFile | undefined {
    const path = this.tidy(wanted);
    const [, inSkill] = `/${path}`.split(`/${this.plan.name}/`);
    const isInstalledThere = (alias: string): boolean =>
      INSTALLED.test(alias) && path.endsWith(alias.replace(INSTALLED, "/"));
    return (
      this.files.get(resolve(PROJECT_FOLDER, path)) ??
      (inSkill ? this.files.get(resolve(this.skillFolder, inSkill)) : undefined) ??
      this.plan.files.find(({ aliases }) => aliases?.some(isInstalledThere))
    );
  }

  /** Returns the path as a scenario would write it. */
  write(wanted: string, text: string): string {
    const place = resolve(PROJECT_FOLDER, this.tidy(wanted));
    const path = place.startsWith(`${PROJECT_FOLDER}/`) ? place.slice(PROJECT_FOLDER.length + 1) : place;
    this.files.set(place, { path, text });
    return path;
  }

  private tidy(path: string): string {
    return path
      .trim()
      .replaceAll("\\", "/")
      .replace(SKILL_VARIABLE, () => this.skillFolder);
  }
}
