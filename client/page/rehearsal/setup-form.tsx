import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Setup } from "../../rehearsal/messages";
import { Callout } from "../components/notices";
import { ActionButton, OPEN_SETUP, tell } from "./actions";
import { Composer } from "./composer";
import { DisclosureCard } from "./disclosure";

/** The model, the target and the opening message, with what would be sent to whom. */
export function SetupForm({ setup, hasRun }: { setup: Setup; hasRun: boolean }): VNode {
  const { models, disclosure, opening, notice } = setup;
  const [repeatsAnswers, setRepeatsAnswers] = useState(true);
  const model = models?.find(({ id }) => id === setup.model);
  return (
    <section class="setup" aria-label="Setup" data-anchor="required">
      {hasRun ? (
        <h2>Next run</h2>
      ) : (
        <p class="announcement">
          A model follows this skill, and you play its user. A report then says what it asked, and what it did before
          each answer.
        </p>
      )}
      {notice && <Callout status="warning" title={notice} />}
      {models?.length === 0 && (
        <Callout status="info" title="No language model is available.">
          <p>Sign in to GitHub Copilot, or install another extension that gives VS Code a model.</p>
          <ActionButton sends={OPEN_SETUP}>Look again</ActionButton>
        </Callout>
      )}
      <div class="choices">
        <label>
          <span class="hint">Model</span>
          <select
            value={model?.id ?? ""}
            disabled={!model}
            onChange={({ currentTarget }) => tell({ type: "choose", choice: { model: currentTarget.value } })}
          >
            {!model && <option value="">{models ? "None" : "Looking for models…"}</option>}
            {models?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          <span class="hint">Target</span>
          <select
            value={disclosure.target.id}
            onChange={({ currentTarget }) => tell({ type: "choose", choice: { target: currentTarget.value } })}
          >
            {disclosure.targets.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      {disclosure.caveat && <Callout status="info" title={disclosure.caveat} />}
      <DisclosureCard disclosure={disclosure} model={model?.name ?? "the model"} />
      {hasRun && (
        <label class="repeats">
          <input type="checkbox" checked={repeatsAnswers} onChange={() => setRepeatsAnswers(!repeatsAnswers)} />
          Give the same answers
        </label>
      )}
      <Composer
        label="Opening message"
        placeholder="Write the user's opening message"
        draft={opening}
        canSend={model !== undefined}
        sendLabel="Start"
        onSend={(text) => tell({ type: "start", opening: text, repeatsAnswers })}
      >
        {hasRun && <ActionButton sends={{ type: "closeSetup" }}>Cancel</ActionButton>}
      </Composer>
    </section>
  );
}
