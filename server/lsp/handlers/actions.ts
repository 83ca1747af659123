import { type Action, type Analysis, actionsAt, lensesIn } from "../../core/service";
import { toActionEdit, toSpan, toWorkspaceEdit } from "../edits";
import {
  type CodeAction,
  type CodeActionContext,
  CodeActionKind,
  CodeActionTriggerKind,
  ErrorCodes,
  ResponseError,
  type WorkspaceEdit,
} from "../library";
import { inDocument, type Session, unlessModified } from "../session";
import { toLspDiagnostic } from "./diagnostics";

/** For a client that takes a code action only as a command. Its argument is the edit. */
export const APPLY_EDIT = "skillIntake.applyEdit";

export function serveActions(session: Session): void {
  const { connection, client } = session;
  // Always from the text: the diagnostics that the client sends along may be out of date.
  connection.onCodeAction(
    unlessModified(
      session,
      inDocument(session, async (analysis, { range, context }) => {
        const actions = await actionsAt(analysis, toSpan(analysis, range), (kind) => isWanted(context, kind));
        const offered = actions
          .filter(
            ({ command, changes, fileName, refusal }) =>
              (!command || changes || client.isExtension) &&
              (!fileName || client.renamesFiles) &&
              (!refusal || client.showsDisabledActions),
          )
          .map((action) =>
            action.command && action.changes
              ? { ...action, [client.isExtension ? "changes" : "command"]: undefined }
              : action,
          )
          .map((action) => toCodeAction(session, analysis, action));
        if (client.hasActionLiterals) return offered;
        return offered.flatMap(
          ({ title, edit, command }) =>
            command ?? (client.appliesEdits ? { title, command: APPLY_EDIT, arguments: [edit] } : []),
        );
      }),
    ),
  );
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command !== APPLY_EDIT || !edit) throw new ResponseError(ErrorCodes.InvalidParams, `Cannot run ${command}.`);
    await connection.workspace.applyEdit({ edit });
  });
  connection.onCodeLens(
    inDocument(session, (analysis) =>
      (client.isExtension ? lensesIn(analysis) : []).map(({ span, ...command }) => ({
        range: analysis.document.source.rangeOf(span),
        command,
      })),
    ),
  );
}

function isWanted({ only, triggerKind }: CodeActionContext, kind: string): boolean {
  if (only) return only.some((base) => kind === base || kind.startsWith(`${base}.`));
  // Every move of the cursor asks for actions, and none but quick-fixes is worth computing then.
  return kind === CodeActionKind.QuickFix || triggerKind !== CodeActionTriggerKind.Automatic;
}

function toCodeAction(session: Session, { document }: Analysis, action: Action): CodeAction {
  const { title, kind, finding, isPreferred, command, refusal } = action;
  return {
    title,
    kind,
    isPreferred: session.client.hasPreferredActions ? isPreferred : undefined,
    disabled: refusal === undefined ? undefined : { reason: refusal },
    diagnostics: finding && [toLspDiagnostic(session, document, finding)],
    edit: editOf(session, session.documents.spellingOf(document.file.uri), action),
    command: command && { title, ...command },
  };
}

function editOf(session: Session, uri: string, { fileName, changes }: Action): WorkspaceEdit | undefined {
  if (fileName) return { documentChanges: [{ kind: "rename", oldUri: uri, newUri: uri.replace(/[^/]*$/, fileName) }] };
  const textEdits = changes?.map(({ document, edits }) => ({
    document,
    edits: edits.map((edit) => toActionEdit(session, document, edit)),
  }));
  return textEdits && toWorkspaceEdit(session, textEdits);
}
