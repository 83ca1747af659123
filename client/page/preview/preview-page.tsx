// Shows an author what their user will see, and what the skill then receives, without a host or a model.

import { Fragment, type VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { type FromPreview, toPreviewSchema } from "../../messages";
import { readSavedState, toSavedState } from "../../saved-state";
import { editor, send, useMessages } from "../bridge";
import { TitleBar } from "../components/chat";
import { Icon } from "../components/icon";
import { LinksInto } from "../components/source-link";
import { CallList } from "./call-list";
import { NoQuestions, NoSkill } from "./empty";
import { Exchange } from "./exchange";
import { type Call, callsOf, filesIn, keyOf, type PreviewState, reduce } from "./state";
import { Unread } from "./unread";
import { WorksOnTable } from "./works-on";

function restore(): PreviewState {
  return { files: readSavedState(editor.getState()).files, submitted: new Map() };
}

/** The live preview of one skill at a time. */
export function PreviewPage(): VNode | null {
  const [state, dispatch] = useReducer(reduce, undefined, restore);
  useMessages(toPreviewSchema, dispatch);
  const { view, main, files } = state;
  const calls = callsOf(state);
  const { uri, form } = calls.find(({ isOpen }) => isOpen) ?? {};
  const position = form?.range.start;

  useLayoutEffect(() => {
    if (view?.state === "skill") editor.setState(toSavedState(view.uri, view.isLocked, files));
  }, [view, files]);
  useEffect(() => send<FromPreview>({ type: "showing", uri, position }), [uri, position]);

  if (!view) return null;
  if (view.state !== "skill") return <NoSkill state={view.state} />;
  const exchange = (call: Call): VNode => (
    <LinksInto.Provider key={keyOf(call)} value={call.uri}>
      <Exchange call={call} state={state} dispatch={dispatch} />
    </LinksInto.Provider>
  );
  const namesFiles = calls.some((call) => call.uri !== main);
  const isList = calls.length > 1 || namesFiles;
  return (
    <Fragment key={main}>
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
      {!isList && calls.map(exchange)}
      {isList && (
        <CallList
          calls={calls}
          namesFiles={namesFiles}
          onToggle={({ uri, formId }) => dispatch({ type: "toggled", uri, formId })}
          opened={exchange}
        />
      )}
      <Unread files={filesIn(view)} isAll={calls.length === 0} />
      {view.worksOn?.length ? <WorksOnTable hosts={view.worksOn} /> : null}
    </Fragment>
  );
}

/** It stands first, so that a card or call that scrolls into view has the last word. */
function StartAtTop(): null {
  useLayoutEffect(() => window.scrollTo(0, 0), []);
  return null;
}
