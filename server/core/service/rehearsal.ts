import type { RehearsalRequests } from "../../protocol/rehearsal";
import type { Params, Result } from "../../protocol/requests";
import { answerCall, receiveCall } from "../rehearsal/calls";
import { planRehearsal } from "../rehearsal/plan";
import { compareRehearsal } from "../rehearsal/report";
import { toolOf } from "../rehearsal/targets";
import { canonical } from "../workspace/uri";
import type { Service } from "./service";

type Answerers = { [M in keyof RehearsalRequests]: (params: Params<M>) => Result<M> | Promise<Result<M>> };

/** The server's part in a rehearsal. It keeps no state, so a run outlives a restart, and it talks to no model. */
export function rehearsalAnswerers(service: Service): Answerers {
  return {
    "skillIntake/planRehearsal": async ({ uri, target, folders }) => {
      const analysis = await service.analyse(canonical(uri));
      if (!analysis) return null;
      const wish = { target, folders: folders.map(canonical) };
      return planRehearsal(service.workspace, analysis.document, analysis.surroundings, wish);
    },
    "skillIntake/receiveCall": ({ target, paths, call }) => receiveCall(toolOf(target), paths, call),
    "skillIntake/answerCall": ({ target, cards, selections }) => answerCall(toolOf(target), cards, selections),
    "skillIntake/compareRehearsal": ({ target, files, entries }) => compareRehearsal(toolOf(target), files, entries),
  };
}
