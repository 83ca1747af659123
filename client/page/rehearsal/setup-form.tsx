import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Disclosure } from "../../../server/protocol/rehearsal";
import { plural } from "../../../server/protocol/wording";
import type { Setup } from "../../rehearsal/messages";
import { Callout } from "../components/notices";
import { goTo } from "../components/source-link";
import { ActionButton, OPEN_SETUP, tell } from "./actions";
import { Composer } from "./composer";

/** A longer list of files starts folded. */
const MOST_FILES_UNFOLDED = 8;
const TOP = { line: 0, character: 0 };

/** The model, the target and the opening message, with what would be sent to whom. */
export function SetupForm({ setup, hasRun }: { setup: Setup; hasRun: boolean }): VNode {
  const { models, disclosure, opening, notice } = setup;
  const [repeatsAnswers, setRepeatsAnswers] = useState(true);
  const model = models?.find(({ id }) => id === setup.model);
  return (
    <section class="setup" aria-label="Setup" data-read-from-top="always">
      {hasRun ? (
        <h2>Next run</h2>
      ) : (
        <p class="announcement">
          A model follows this skill, and you play its user. A report then sets what it asked beside what you wrote.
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
      <Files disclosure={disclosure} model={model?.name ?? "the model"} />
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

function Files({
  disclosure: { sent, readable, withheld, target },
  model,
}: {
  disclosure: Disclosure;
  model: string;
}): VNode {
  const named = ({ name, uri }: Disclosure["sent"][number]): VNode => (
    <li key={name}>
      {uri ? (
        <button type="button" class="link" onClick={() => goTo({ uri, range: { start: TOP, end: TOP } })}>
          {name}
        </button>
      ) : (
        name
      )}
    </li>
  );
  return (
    <div class="disclosure">
      <h2>What goes to {model}</h2>
      <FileGroup title="When you start">{sent.map(named)}</FileGroup>
      <FileGroup title="If it asks for them (it is told their names)">{readable.map(named)}</FileGroup>
      <FileGroup title="Never">
        {withheld.map(({ name, reason }) => (
          <li key={name}>
            {name} <span class="hint">({reason})</span>
          </li>
        ))}
      </FileGroup>
      <p class="hint">
        Nothing is sent before you start. The model gets two tools: <code>{target.tool}</code>, and reading these files.
        Nothing is run or written.
      </p>
    </div>
  );
}

function FileGroup({ title, children }: { title: string; children: ComponentChildren[] }): VNode | null {
  if (children.length === 0) return null;
  const list = <ul aria-label={title}>{children}</ul>;
  if (children.length <= MOST_FILES_UNFOLDED) {
    return (
      <div>
        <h3 class="hint">{title}</h3>
        {list}
      </div>
    );
  }
  return (
    <details>
      <summary class="hint">
        {title}: {plural(children.length, "file")}
      </summary>
      {list}
    </details>
  );
}
