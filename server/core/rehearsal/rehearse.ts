// A rehearsal shows what a model does with a skill: whether it asks, waits for the answer and respects it.
// `plan.ts` says what may be sent, `play/` holds the conversation, `report/` sets it beside the skill, and `scenarios/`
// plays the user and judges the run. All of it is a function of the moves so far, so nothing is kept between requests.
import type { Move, Played, RehearsalPlan } from "../../protocol/rehearsal";
import type { Scenario } from "../../protocol/scenario";
import { Conversation } from "./play/conversation";
import { observe } from "./report/observed";
import { reportOn } from "./report/report";
import { judgeRun } from "./scenarios/checks";
import { scenarioUser } from "./scenarios/user";

/** Plays a run from its start, as far as the moves go. `user` is a scenario, or the opening message of the author. */
export function rehearse(plan: RehearsalPlan, user: Scenario | string, moves: readonly Move[]): Played {
  const scenario = typeof user === "string" ? undefined : user;
  const conversation = new Conversation(plan, scenario ?? { opening: String(user) });
  const { entries } = conversation;
  const steps = conversation.steps();
  const usersMove = scenario && scenarioUser(scenario);
  const left = moves.toReversed();
  let turn = steps.next().value;
  for (let move: Move | undefined; turn !== "nobody"; turn = steps.next(move).value) {
    move = usersMove && turn !== "model" ? usersMove(turn, entries) : left.pop();
    if (!move) break;
  }
  const played = { entries, turn, news: conversation.news };
  if (turn === "model" || turn === "cards" || turn === "command") return played;
  const observed = observe(plan, entries);
  const comparison = reportOn(observed);
  return { ...played, comparison, outcome: scenario && judgeRun(scenario, observed, comparison) };
}
