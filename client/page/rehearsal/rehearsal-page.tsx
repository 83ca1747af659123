import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Run, type View, viewSchema } from "../../rehearsal/messages";
import { transcriptOf } from "../../rehearsal/transcript";
import { OLDEST_EDITOR } from "../../rehearsal/version";
import { useMessages } from "../bridge";
import { TitleBar } from "../components/chat";
import { Callout, Notice } from "../components/notices";
import { CopyButton } from "../components/results";
import { ActionButton, OPEN_SETUP, tell } from "./actions";
import { Composer } from "./composer";
import { Log } from "./log";
import { Messages } from "./messages";
import { Report } from "./report";
import { SetupForm } from "./setup-form";

/** A skill's intake, played live with a language model. */
export function RehearsalPage(): VNode | null {
  const [view, show] = useState<View>();
  useMessages(viewSchema, show);
  if (!view) return null;
  const { name, obstacle, error, run, setup } = view;
  return (
    <div class="rehearsal">
      <TitleBar title={`Rehearsal: ${name}`}>
        {run && <CopyButton name="transcript" text={transcriptOf(name, run)} />}
      </TitleBar>
      <Log key={run?.number} isFollowing={run !== undefined}>
        {obstacle && <Obstacle obstacle={obstacle} />}
        {run && <Messages run={run} />}
        {run?.comparison && <Report comparison={run.comparison} />}
        {error && (
          <div role="alert">
            <Callout status="error" title={error} />
          </div>
        )}
        {setup && <SetupForm setup={setup} hasRun={run !== undefined} />}
      </Log>
      {run && !setup && <Dock run={run} />}
    </div>
  );
}

function Obstacle({ obstacle }: Required<Pick<View, "obstacle">>): VNode {
  if (obstacle === "old-editor") {
    const text = `A rehearsal needs VS Code ${OLDEST_EDITOR} or later, where a language model can call tools. The preview and Test This Skill work here.`;
    return <Notice title="This editor cannot rehearse" text={text} />;
  }
  return (
    <Notice
      title="Off in Restricted Mode"
      text="A rehearsal sends this folder's files to a language model, so it needs your trust."
    >
      <ActionButton sends={{ type: "manageTrust" }} look="primary">
        Manage Workspace Trust
      </ActionButton>
    </Notice>
  );
}

const STATUSES: Record<Run["turn"]["of"], string> = {
  model: "The model is responding.",
  cards: "The model waits for your answers.",
  user: "The model has finished its turn.",
  nobody: "The rehearsal has ended.",
};

/** What stays in reach under the conversation. */
function Dock({ run: { number, turn, isOutdated } }: { run: Run }): VNode {
  const isOver = turn.of === "nobody";
  return (
    <div class="dock">
      <p class="unseen" role="status">
        {STATUSES[turn.of]}
      </p>
      {isOutdated && <p class="hint">The skill was edited after this run began.</p>}
      {!isOver && (
        <Composer
          key={number}
          label="Reply"
          placeholder={turn.of === "cards" ? "Or reply in words" : "Reply in words"}
          draft={turn.of === "user" ? turn.draft : ""}
          canSend={turn.of !== "model"}
          sendLabel="Send"
          onSend={(text) => tell({ type: "reply", text })}
          clearsOnSend
        >
          <ActionButton sends={{ type: "stop" }}>Stop</ActionButton>
        </Composer>
      )}
      <div class="buttons">
        <ActionButton sends={{ type: "runAgain" }} look={isOver || isOutdated ? "primary" : "quiet"}>
          Run again
        </ActionButton>
        <ActionButton sends={OPEN_SETUP} look={isOver ? "secondary" : "quiet"}>
          Change setup
        </ActionButton>
      </div>
    </div>
  );
}
