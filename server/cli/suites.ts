import { dirname, resolve } from "node:path";
import { answerers, type TargetId } from "../core/service";
import { toPath, toUri } from "../platform/node-files";
import type { RehearsalPlan } from "../protocol/rehearsal";
import { SCENARIO_FILE, type Scenario } from "../protocol/scenario";
import { describePlace, messageOf } from "../protocol/wording";
import { Inputs, shown } from "./inputs";
import { EXIT, UsageError } from "./terminal";

/** A skill's scenarios, and all that they may send. */
export interface Suite {
  path: string;
  plan: RehearsalPlan;
  scenarios: Scenario[];
}

/** Every file is read before any quota is spent. If one is bad, that has been said, and there are no suites. */
export async function findSuites(paths: readonly string[], target: TargetId | undefined): Promise<Suite[] | undefined> {
  const isScenarioFile = (path: string): boolean => toUri(resolve(path)).endsWith(`/${SCENARIO_FILE}`);
  const inputs = await Inputs.find(
    paths.map((path) => (isScenarioFile(path) ? dirname(dirname(resolve(path))) : path)),
  );
  const answer = answerers(inputs.service);
  const suites: Suite[] = [];
  const seen = new Set<string>();
  for (const uri of inputs.uris) {
    try {
      const found = await answer["skillIntake/scenarios"]({ uri });
      if (!found || seen.has(found.skill)) continue;
      seen.add(found.skill);
      for (const { range, message } of found.errors)
        inputs.fail(`${describePlace({ path: shown(toPath(found.uri)), range })}: ${message}`);
      const wish = { uri: found.skill, target, folders: [toUri(resolve("."))] };
      const plan = found.scenarios.length > 0 && (await answer["skillIntake/planRehearsal"](wish));
      if (plan)
        suites.push({
          path: shown(toPath(found.skill)),
          plan,
          scenarios: found.scenarios.map(({ scenario }) => scenario),
        });
    } catch (error) {
      inputs.fail(`${shown(toPath(uri))}: ${messageOf(error)}`);
    }
  }
  if (inputs.exitCode(false) !== EXIT.ok) return undefined;
  if (suites.length === 0)
    throw new UsageError(`no scenario was found. Write one in ${SCENARIO_FILE}, in a skill's folder.`);
  return suites;
}
