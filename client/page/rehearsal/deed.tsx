import type { VNode } from "preact";
import type { EntryOf } from "../../../server/protocol/rehearsal";
import { actionTitle } from "../../../server/protocol/transcript";
import { ActionButton, tell } from "./actions";
import { Composer } from "./composer";

/** A command or a write, which is never carried out. A command waits for the author to say what it would print. */
export function Deed({ entry, isWaiting }: { entry: EntryOf<"action">; isWaiting: boolean }): VNode {
  const { verb, subject, output } = entry;
  return (
    <div class="deed" data-anchor={isWaiting ? "required" : undefined}>
      <p class="hint">{actionTitle(entry)}</p>
      <pre class="subject">{subject}</pre>
      {isWaiting && (
        <Composer
          label="What the command prints"
          placeholder="What would it print?"
          draft=""
          canSend
          sendLabel="Print"
          onSend={(text) => tell({ type: "output", text })}
        >
          <ActionButton sends={{ type: "output", text: "" }}>Nothing</ActionButton>
          <ActionButton sends={{ type: "output" }}>It fails</ActionButton>
        </Composer>
      )}
      {!isWaiting &&
        verb === "run" &&
        (output ? (
          <pre class="printed">{output}</pre>
        ) : (
          <p class="blank">
            {output === undefined ? "You gave no output, so the command fails." : "It prints nothing."}
          </p>
        ))}
    </div>
  );
}
