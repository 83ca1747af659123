import type { Config } from "../lint/config";
import type { Surroundings } from "../lint/rule";
import type { Loaded } from "../workspace/workspace";

/** What rules know beyond the file. The project's config wins over the editor's settings, so that CI agrees. */
export function surroundingsOf(
  { place, skill, isSubDocument, namesake }: Loaded<Config>,
  settings: Config,
): Surroundings {
  const config = place?.project?.config;
  return { levels: { ...settings.rules, ...config?.rules }, skill, isSubDocument, namesake };
}
