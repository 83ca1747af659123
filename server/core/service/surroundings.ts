import type { Config, Override } from "../lint/config";
import type { Surroundings } from "../lint/rule";
import { globTest, type PathTest } from "../workspace/globs";
import type { Project } from "../workspace/project";
import type { Loaded } from "../workspace/workspace";

const tests = new WeakMap<Override, PathTest>();

/** The config's overrides that apply to a file, in their order. */
export function overridesFor(project: Project<Config> | undefined, uri: string): Override[] {
  return (project?.config?.overrides ?? []).filter((override) => {
    const test = tests.get(override) ?? globTest(override.files);
    tests.set(override, test);
    return project && test(project.pathOf(uri));
  });
}

/** What rules know beyond the file. The project's config wins over the editor's settings, so that CI agrees. */
export function surroundingsOf(loaded: Loaded<Config>, settings: Config, flags: Config = {}): Surroundings {
  const { document, place, placement, skill, isSubDocument, namesake } = loaded;
  const layersFor = ({ uri }: { uri: string }): Config[] => [
    settings,
    place?.project?.config ?? {},
    ...overridesFor(place?.project, uri),
    flags,
  ];
  const levels = Object.assign({}, ...layersFor(document.file).map(({ rules }) => rules));
  // Targets belong to a whole skill, so a side file has those of its SKILL.md.
  const targets = layersFor((skill?.main ?? document).file).findLast((layer) => layer.targets)?.targets;
  return { levels, targets, placement, skill, isSubDocument, namesake };
}
