import type { VNode } from "preact";
import type { Run } from "../../rehearsal/messages";
import { ActionButton, OPEN_SETUP, tell } from "./actions";
import { Composer } from "./composer";

const STATUSES: Record<Run["turn"]["of"], string> = {
  model: "The model is responding.",
  cards: "The model is waiting for your answers.",
  command: "The model is waiting for the output of a command.",
  retry: "The request failed.",
  user: "The model has finished its turn.",
  nobody: "The rehearsal has ended.",
};

/** What stays in reach under the conversation. */
export function Dock({ run, isSetupOpen }: { run: Run; isSetupOpen: boolean }): VNode | null {
  const { turn, isOutdated, comparison, canSave } = run;
  const isOver = turn.of === "nobody" || turn.of === "retry";
  const stop = <ActionButton sends={{ type: "stop" }}>Stop</ActionButton>;
  if (isSetupOpen)
    return turn.of === "model" ? (
      <div class="dock">
        <div class="buttons">{stop}</div>
      </div>
    ) : null;
  return (
    <div class="dock">
      <p class="unseen" role="status">
        {STATUSES[turn.of]}
      </p>
      {isOutdated && <p class="hint">The skill was edited after this run began.</p>}
      {!isOver && (
        <Composer
          key={run.number}
          label="Reply"
          placeholder={turn.of === "cards" ? "Or reply in words" : "Reply in words"}
          draft={turn.draft ?? ""}
          canSend={turn.of === "cards" || turn.of === "user"}
          sendLabel="Send"
          onSend={(text) => tell({ type: "reply", text })}
          clearsOnSend
        >
          {stop}
        </Composer>
      )}
      <div class="buttons">
        <ActionButton sends={{ type: "runAgain" }} look={isOver || isOutdated ? "primary" : "quiet"}>
          Run again
        </ActionButton>
        <ActionButton sends={OPEN_SETUP} look={isOver ? "secondary" : "quiet"}>
          Change setup
        </ActionButton>
        {comparison && canSave && (
          <ActionButton sends={{ type: "saveScenario" }} look={isOver ? "secondary" : "quiet"}>
            Save as Scenario
          </ActionButton>
        )}
      </div>
    </div>
  );
}
