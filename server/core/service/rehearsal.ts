import type { RehearsalRequests } from "../../protocol/rehearsal";
import type { Params, Result } from "../../protocol/requests";
import type { Scenarios } from "../../protocol/scenario";
import { mainOf } from "../lint/targets";
import { planRehearsal } from "../rehearsal/plan";
import { rehearse } from "../rehearsal/rehearse";
import { findScenarios } from "../rehearsal/scenarios/file";
import { addScenario, scenarioOf } from "../rehearsal/scenarios/save";
import { Source } from "../text/source";
import { canonical } from "../workspace/uri";
import type { Service } from "./service";

type Answerers = { [M in keyof RehearsalRequests]: (params: Params<M>) => Result<M> | Promise<Result<M>> };

/** The core's part in a rehearsal. It keeps no state, so a run outlives a restart, and it talks to no model. */
export function rehearsalAnswerers(service: Service): Answerers {
  return {
    "skillIntake/planRehearsal": async ({ uri, target, folders }) => {
      const analysis = await (await service.analyse(canonical(uri)))?.whole();
      if (!analysis) return null;
      const wish = { target, folders: folders.map(canonical) };
      return planRehearsal(service.workspace, analysis.document, analysis.surroundings, wish);
    },
    "skillIntake/playRehearsal": ({ plan, user, moves }) => rehearse(plan, user, moves),
    "skillIntake/scenarios": async ({ uri }): Promise<Scenarios | null> => {
      const analysis = await service.analyse(canonical(uri));
      const main = analysis && mainOf(analysis.document, analysis.surroundings);
      return (main && (await findScenarios(service.workspace, main))) ?? null;
    },
    "skillIntake/saveScenario": ({ plan, name, entries, text }) => {
      const edit = addScenario(text, scenarioOf(plan, name, entries));
      if (typeof edit === "string") return { refusal: edit };
      return { edit: { range: new Source(text).rangeOf(edit), newText: edit.text } };
    },
  };
}
