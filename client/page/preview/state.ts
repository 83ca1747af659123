import type { Form, Reply } from "../../../server/protocol/form";
import type { Position, Range } from "../../../server/protocol/geometry";
import { type Answer, isComplete, selectionsOf } from "../../identity/answer";
import { identify, type KnownForm, NOTHING_KNOWN, withAnswers } from "../../identity/identify";
import { contains, type Edit } from "../../identity/places";
import type { PreviewView, SkillView, ToPreview } from "../../messages";
import type { SavedFile, SavedState } from "../../saved-state";

/** How many files keep their answers. */
const MOST_FILES = 20;

export interface PreviewState {
  /** Undefined until the panel has spoken. */
  view?: PreviewView;
  /** The file on show, or the last that was. */
  uri?: string;
  files: SavedState["files"];
  /** The question under the cursor. */
  currentId?: number;
  /** By form: those that were submitted, each with the server's reply once it has come. */
  submitted: ReadonlyMap<number, Reply | undefined>;
  /** What the reader's last step brought up. An edit never moves the focus. */
  focus?: "cards" | "result";
}

export type PreviewEvent =
  | ToPreview
  | { type: "answered"; formId: number; answers: Answer[] }
  | { type: "submitted" | "reopened" | "toggled"; formId: number };

/** A form of the file on show, with its identity and its answers. */
export interface Call extends KnownForm {
  form: Form;
  answers: Answer[];
  isOpen: boolean;
}

export function callsOf({ view, files }: PreviewState): Call[] {
  if (view?.state !== "skill") return [];
  const { identities, openFormId } = files[view.uri] ?? { identities: NOTHING_KNOWN };
  return identities.forms.flatMap((known, index) => {
    const form = view.forms[index];
    const isOpen = known.id === openFormId || view.forms.length === 1;
    return form ? { ...known, form, answers: known.questions.map(({ answer }) => answer), isOpen } : [];
  });
}

export function reduce(state: PreviewState, event: PreviewEvent): PreviewState {
  switch (event.type) {
    case "show":
      return event.view.state === "skill" ? show(state, event.view, event.edits) : { ...state, view: event.view };
    case "renamed":
      return rename(state, event.from, event.to);
    case "cursor":
      return moveCursor(state, event.position);
    case "answered":
      return changeFile(state, ({ identities }) => ({
        identities: withAnswers(identities, event.formId, event.answers),
      }));
    case "submitted":
      return { ...state, submitted: new Map(state.submitted).set(event.formId, undefined), focus: "result" };
    case "reply":
      return state.submitted.has(event.formId)
        ? { ...state, submitted: new Map(state.submitted).set(event.formId, event.reply) }
        : state;
    case "reopened":
      return {
        ...state,
        submitted: new Map([...state.submitted].filter(([id]) => id !== event.formId)),
        focus: "cards",
      };
    case "toggled":
      return changeFile({ ...state, focus: undefined, currentId: undefined }, ({ openFormId }) => ({
        openFormId: openFormId === event.formId ? undefined : event.formId,
      }));
  }
}

function changeFile(state: PreviewState, change: (file: SavedFile) => Partial<SavedFile>): PreviewState {
  const { uri = "", files } = state;
  const file = files[uri];
  return file ? { ...state, files: { ...files, [uri]: { ...file, ...change(file) } } } : state;
}

function show(state: PreviewState, view: SkillView, edits: readonly Edit[] | undefined): PreviewState {
  const { uri } = view;
  const { [uri]: before, ...others } = state.files;
  const identities = identify(before?.identities ?? NOTHING_KNOWN, view.forms, edits);
  const hadForms = before?.identities.forms.length || before?.openFormId !== undefined;
  const openFormId = hadForms && view.forms.length !== 1 ? before?.openFormId : identities.forms[0]?.id;
  const files = {
    ...Object.fromEntries(Object.entries(others).slice(1 - MOST_FILES)),
    [uri]: { identities, openFormId },
  };
  if (uri !== state.uri) return { view, uri, files, submitted: new Map() };

  // A reply unfolds when an edit leaves one of its questions without an answer.
  const next = { ...state, view, files };
  const complete = callsOf(next).filter(({ form, answers }) => isComplete(selectionsOf(form.cards, answers)));
  const submitted = new Map([...state.submitted].filter(([id]) => complete.some((call) => call.id === id)));
  return { ...next, submitted, focus: undefined };
}

function rename(state: PreviewState, from: string, to: string): PreviewState {
  const file = state.files[from];
  return file ? { ...state, uri: state.uri === from ? to : state.uri, files: { ...state.files, [to]: file } } : state;
}

/** The call at the cursor opens. Between calls, the open one stays. */
function moveCursor(state: PreviewState, position: Position): PreviewState {
  const call = at(callsOf(state), ({ form }) => form.range, position);
  const currentId = call && at(call.questions, ({ range }) => range, position)?.id;
  const moved = { ...state, currentId, focus: undefined };
  return call && !call.isOpen ? changeFile(moved, () => ({ openFormId: call.id })) : moved;
}

/** The item that holds a position, or else one on its line. */
function at<Item>(
  items: readonly Item[],
  rangeOf: (item: Item) => Range | undefined,
  position: Position,
): Item | undefined {
  const onLine = items.flatMap((item) => {
    const range = rangeOf(item);
    return range && range.start.line <= position.line && position.line <= range.end.line ? { item, range } : [];
  });
  return (onLine.find(({ range }) => contains(range, position)) ?? onLine[0])?.item;
}
