import type { Form, Reply } from "../../../server/protocol/form";
import type { Position, Range } from "../../../server/protocol/geometry";
import type { PreviewFile } from "../../../server/protocol/preview";
import { type Answer, isComplete, selectionsOf } from "../../identity/answer";
import { identify, type KnownForm, NOTHING_KNOWN, withAnswers } from "../../identity/identify";
import { contains, type Edit } from "../../identity/places";
import type { PreviewView, SkillView, ToPreview } from "../../messages";
import type { SavedFile, SavedState } from "../../saved-state";

/** How many files keep their answers, beside those of the skill on show. */
const MOST_FILES = 20;

export interface PreviewState {
  /** Undefined until the panel has spoken. */
  view?: PreviewView;
  /** The main file of the skill on show, or of the last that was. */
  main?: string;
  files: SavedState["files"];
  /** The question under the cursor, in the open call. */
  currentId?: number;
  /** By `keyOf`: the calls that were submitted, each with the server's reply once it has come. */
  submitted: ReadonlyMap<string, Reply | undefined>;
  /** What the reader's last step brought up. An edit never moves the focus. */
  focus?: "cards" | "result";
}

/** Each file numbers its own forms. */
interface CallId {
  uri: string;
  formId: number;
}

export type PreviewEvent =
  | ToPreview
  | (CallId & { type: "answered"; answers: Answer[] })
  | (CallId & { type: "submitted" | "reopened" | "toggled" });

/** A form of the skill on show, with its identity and its answers. */
export interface Call extends CallId, Pick<KnownForm, "questions"> {
  path: string;
  /** Its place among the forms of its file. */
  index: number;
  form: Form;
  answers: Answer[];
  isOpen: boolean;
}

export function keyOf({ uri, formId }: CallId): string {
  return `${formId} ${uri}`;
}

/** The file on show, and then the others of its skill. */
export function filesIn({ uri, name, path = name, forms, unread = [], others = [] }: SkillView): PreviewFile[] {
  return [{ uri, path, forms, unread }, ...others];
}

/** In the order in which the skill asks them. */
export function callsOf({ view, files }: PreviewState): Call[] {
  if (view?.state !== "skill") return [];
  const calls = filesIn(view).flatMap(({ uri, path, forms }) => {
    const { identities, openFormId } = files[uri] ?? { identities: NOTHING_KNOWN };
    return identities.forms.flatMap(({ id: formId, questions }, index) => {
      const form = forms[index];
      const answers = questions.map(({ answer }) => answer);
      return form ? { uri, formId, path, index, form, questions, answers, isOpen: formId === openFormId } : [];
    });
  });
  // Files that were last on show apart may each have one open. That of the file on show comes first.
  const open = calls.length === 1 ? calls[0] : calls.find(({ isOpen }) => isOpen);
  return calls
    .map((call) => ({ ...call, isOpen: call === open }))
    .sort((a, b) => (a.form.rank ?? 0) - (b.form.rank ?? 0));
}

export function reduce(state: PreviewState, event: PreviewEvent): PreviewState {
  switch (event.type) {
    case "show":
      return event.view.state === "skill" ? show(state, event.view, event.edits) : { ...state, view: event.view };
    case "renamed":
      return rename(state, event.from, event.to);
    case "cursor":
      return moveCursor(state, event.position);
    case "answered": {
      const file = state.files[event.uri];
      const identities = file && withAnswers(file.identities, event.formId, event.answers);
      return identities ? { ...state, files: { ...state.files, [event.uri]: { ...file, identities } } } : state;
    }
    case "submitted":
      return { ...state, submitted: new Map(state.submitted).set(keyOf(event), undefined), focus: "result" };
    case "reply":
      return state.submitted.has(keyOf(event))
        ? { ...state, submitted: new Map(state.submitted).set(keyOf(event), event.reply) }
        : state;
    case "reopened":
      return {
        ...state,
        submitted: new Map([...state.submitted].filter(([key]) => key !== keyOf(event))),
        focus: "cards",
      };
    case "toggled": {
      const isOpen = callsOf(state).some((call) => call.isOpen && keyOf(call) === keyOf(event));
      return withOpen({ ...state, focus: undefined, currentId: undefined }, isOpen ? undefined : event);
    }
  }
}

/** One call of a skill is open at most. */
function withOpen(state: PreviewState, call: CallId | undefined): PreviewState {
  const files = { ...state.files };
  for (const { uri } of state.view?.state === "skill" ? filesIn(state.view) : []) {
    const file = files[uri];
    if (file) files[uri] = { ...file, openFormId: uri === call?.uri ? call.formId : undefined };
  }
  return { ...state, files };
}

function show(state: PreviewState, view: SkillView, edits: readonly Edit[] | undefined): PreviewState {
  const shown = filesIn(view).toReversed();
  const hadForms = shown.some(({ uri }) => {
    const before = state.files[uri];
    return before?.identities.forms.length || before?.openFormId !== undefined;
  });
  const identified = shown.map(({ uri, forms }): [string, SavedFile] => {
    const { identities = NOTHING_KNOWN, openFormId } = state.files[uri] ?? {};
    return [uri, { identities: identify(identities, forms, uri === view.uri ? edits : undefined), openFormId }];
  });
  const rest = Object.entries(state.files).filter(([uri]) => !shown.some((file) => file.uri === uri));
  const files = Object.fromEntries([...rest.slice(1 - MOST_FILES), ...identified]);
  const main = view.main ?? view.uri;
  const kept = main === state.main ? state : { submitted: new Map<string, Reply | undefined>() };
  const next = { ...kept, view, main, files, focus: undefined };

  const calls = callsOf(next);
  // A reply unfolds when an edit leaves one of its questions without an answer.
  const complete = calls.filter(({ form, answers }) => isComplete(selectionsOf(form.cards, answers))).map(keyOf);
  const submitted = new Map([...next.submitted].filter(([key]) => complete.includes(key)));
  const first = calls.find(({ uri }) => uri === view.uri) ?? calls[0];
  return hadForms && calls.length !== 1 ? { ...next, submitted } : withOpen({ ...next, submitted }, first);
}

/** `from` is a file, or a folder that was moved with all in it. */
function rename(state: PreviewState, from: string, to: string): PreviewState {
  const moved = (uri: string): string => (`${uri}/`.startsWith(`${from}/`) ? to + uri.slice(from.length) : uri);
  const files = Object.entries(state.files).flatMap(([uri, file]) => (moved(uri) === uri ? [] : [[moved(uri), file]]));
  const submitted = [...state.submitted].map(([key, reply]) => [key.replace(/(?<= ).*/, moved), reply] as const);
  return {
    ...state,
    main: state.main && moved(state.main),
    // The view has the old names until the next one comes.
    files: { ...state.files, ...Object.fromEntries(files) },
    submitted: new Map([...state.submitted, ...submitted]),
  };
}

/** The call at the cursor opens. Between calls, the open one stays. */
function moveCursor(state: PreviewState, position: Position): PreviewState {
  const uri = state.view?.state === "skill" && state.view.uri;
  const calls = callsOf(state).filter((each) => each.uri === uri);
  const call = at(calls, ({ form }) => form.range, position);
  const currentId = call && at(call.questions, ({ range }) => range, position)?.id;
  const moved = { ...state, currentId, focus: undefined };
  return call && !call.isOpen ? withOpen(moved, call) : moved;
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
