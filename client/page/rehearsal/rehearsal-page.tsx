// Draws a rehearsal and takes the author's moves. The run itself is kept by the extension.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Entry } from "../../../server/protocol/rehearsal";
import { transcriptOf } from "../../../server/protocol/transcript";
import { type SavedRehearsal, type View, viewSchema } from "../../rehearsal/messages";
import { OLDEST_EDITOR } from "../../rehearsal/version";
import { editor, useMessages } from "../bridge";
import { TitleBar } from "../components/chat";
import { Callout, Notice } from "../components/notices";
import { CopyButton } from "../components/results";
import { ActionButton, OPEN_SETUP } from "./actions";
import { Dock } from "./dock";
import { Log } from "./log";
import { Messages } from "./messages";
import { Report } from "./report";
import { SetupForm } from "./setup-form";

/** A skill's intake, played live with a language model. */
export function RehearsalPage(): VNode | null {
  const [view, show] = useState<View>();
  useMessages(viewSchema, show);
  useLayoutEffect(() => {
    if (view) editor.setState({ version: 1, uri: view.uri, run: view.run } satisfies SavedRehearsal);
  }, [view]);
  if (!view) return null;
  const { name, obstacle, error, run, setup } = view;
  return (
    <div class="rehearsal">
      <TitleBar title={`Rehearsal: ${name}`}>
        {run && <CopyButton name="transcript" text={transcriptOf(name, run)} />}
      </TitleBar>
      <Log key={run?.number} sent={run?.entries.filter(isUsers).length ?? 0}>
        {obstacle && <Obstacle obstacle={obstacle} />}
        {run && <Messages run={run} />}
        {run?.comparison && <Report comparison={run.comparison} />}
        {error && (
          <div role="alert">
            <Callout status="error" title={error}>
              {(setup || !run) && <ActionButton sends={OPEN_SETUP}>Try again</ActionButton>}
            </Callout>
          </div>
        )}
        {setup && <SetupForm setup={setup} hasRun={run !== undefined} />}
      </Log>
      {run && <Dock run={run} isSetupOpen={setup !== undefined} />}
    </div>
  );
}

function isUsers(entry: Entry): boolean {
  return entry.kind === "user" || (entry.kind === "questions" && entry.reply !== undefined);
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
