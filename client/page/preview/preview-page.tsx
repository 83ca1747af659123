import { Fragment, type VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { type FromPreview, toPreviewSchema } from "../../messages";
import { readSavedState, toSavedState } from "../../saved-state";
import { editor, send, useMessages } from "../bridge";
import { TitleBar } from "../components/chat";
import { Icon } from "../components/icon";
import { CallList } from "./call-list";
import { NoQuestions, NoSkill } from "./empty";
import { Exchange } from "./exchange";
import { type Call, callsOf, type PreviewState, reduce } from "./state";
import { WorksOnTable } from "./works-on";

function restore(): PreviewState {
  return { files: readSavedState(editor.getState()).files, submitted: new Map() };
}

/** The live preview of one file at a time. */
export function PreviewPage(): VNode | null {
  const [state, dispatch] = useReducer(reduce, undefined, restore);
  useMessages(toPreviewSchema, dispatch);
  const { view, uri, files } = state;
  const calls = callsOf(state);
  const position = calls.find(({ isOpen }) => isOpen)?.form.range.start;

  useLayoutEffect(() => {
    if (view?.state === "skill") editor.setState(toSavedState(view.uri, view.isLocked, files));
  }, [view, files]);
  useEffect(() => send<FromPreview>({ type: "showing", position }), [position]);

  if (!view) return null;
  if (view.state !== "skill") return <NoSkill state={view.state} />;
  const exchange = (call: Call): VNode => (
    <Exchange key={call.id} call={call} index={calls.indexOf(call)} state={state} dispatch={dispatch} />
  );
  return (
    <Fragment key={uri}>
      <StartAtTop />
      <TitleBar title={view.name}>
        <button
          type="button"
          class="quiet"
          title="Stay on this file when another is opened"
          aria-pressed={view.isLocked}
          onClick={() => send<FromPreview>({ type: "action", action: "toggleLock" })}
        >
          <Icon name="lock" />
          Lock
        </button>
      </TitleBar>
      {calls.length === 0 && <NoQuestions {...view} />}
      {calls.length === 1 && calls.map(exchange)}
      {calls.length > 1 && (
        <CallList calls={calls} onToggle={(formId) => dispatch({ type: "toggled", formId })} opened={exchange} />
      )}
      {view.worksOn?.length ? <WorksOnTable hosts={view.worksOn} /> : null}
    </Fragment>
  );
}

/** It stands first, so that a card or call that scrolls into view has the last word. */
function StartAtTop(): null {
  useLayoutEffect(() => window.scrollTo(0, 0), []);
  return null;
}
