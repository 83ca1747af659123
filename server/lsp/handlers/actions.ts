import { suppressionFixes } from "../../core/features/suppress";
import { WIDGET } from "../../core/hosts/widget";
import { type Diagnostic, INTERNAL_ERROR } from "../../core/lint/check";
import { fixAll } from "../../core/lint/fix-all";
import { setAt } from "../../core/model/document";
import { isBlock } from "../../core/model/question";
import { format } from "../../core/notations/code/format";
import { addIntake, rivalList } from "../../core/notations/code/sections";
import { type Edit, editBetween, type Fix } from "../../core/text/edit";
import { overlaps } from "../../core/text/span";
import { COMMANDS } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import type { Analysis } from "../analysis";
import { toSpan, toTextEdits, toWorkspaceEdit } from "../edits";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type CodeLens,
} from "../library";
import { inDocument, type Session } from "../session";
import { toLspDiagnostic } from "./diagnostics";

/** A menu of fixes for a selection of thousands of findings would help nobody. */
const MOST_FINDINGS_FIXED = 25;

const SOURCE_ACTIONS: { kind: string; title: string; edits(analysis: Analysis): Edit[] }[] = [
  {
    kind: "source.fixAll.skillIntake",
    title: "Fix all safe Skill Intake problems",
    edits({ document, settings }): Edit[] {
      const { text } = settings.isIgnored ? document.file : fixAll(document, settings).document.file;
      return text === document.file.text ? [] : [editBetween(document.file.text, text)];
    },
  },
  { kind: "source.format.skillIntake", title: "Format the QUESTIONS block", edits: ({ document }) => format(document) },
  {
    kind: "source.addIntake.skillIntake",
    title: "Add a QUESTIONS block and Step 0",
    edits: ({ document }) =>
      document.role === "skill" && document.blocks.length === 0 && !document.tooLarge && !rivalList(document)
        ? addIntake(document)
        : [],
  },
];

export const ACTION_KINDS = [
  CodeActionKind.QuickFix,
  CodeActionKind.RefactorRewrite,
  ...SOURCE_ACTIONS.map(({ kind }) => kind),
];

export function serveActions(session: Session): void {
  session.connection.onCodeAction(inDocument(session, (analysis, params) => actionsFor(session, analysis, params)));
  session.connection.onCodeLens(
    inDocument(session, (analysis) => (session.client.isExtension ? lensesFor(analysis) : [])),
  );
}

/** Always from the current text: the diagnostics that the client sends along may be out of date. */
function actionsFor(session: Session, analysis: Analysis, { range, context }: CodeActionParams): CodeAction[] {
  const { only, triggerKind } = context;
  const isWanted = (kind: string): boolean =>
    only?.some((base) => kind === base || kind.startsWith(`${base}.`)) ?? true;
  // Every move of the cursor asks for actions, and none but quick-fixes is worth computing then.
  const isAsked = only !== undefined || triggerKind !== CodeActionTriggerKind.Automatic;
  const span = toSpan(analysis, range);
  const findings = isWanted(CodeActionKind.QuickFix)
    ? analysis.diagnostics.filter((each) => overlaps(each.span, span))
    : [];
  const sourceActions = SOURCE_ACTIONS.filter(({ kind }) => isAsked && isWanted(kind)).flatMap(
    ({ kind, title, edits }) => {
      const textEdits = toTextEdits(analysis, edits(analysis));
      return textEdits.length > 0 ? { kind, title, edit: toWorkspaceEdit(session.client, analysis, textEdits) } : [];
    },
  );
  return [
    ...quickFixes(session, analysis, findings.slice(0, MOST_FINDINGS_FIXED)),
    ...(session.client.isExtension && isAsked && isWanted(CodeActionKind.RefactorRewrite)
      ? conversions(analysis, span.start)
      : []),
    ...sourceActions,
  ];
}

function quickFixes(session: Session, analysis: Analysis, findings: Diagnostic[]): CodeAction[] {
  const { client } = session;
  const { uri, document } = analysis;
  const actionFor = (finding: Diagnostic, title: string): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toLspDiagnostic(session, uri, document.source, finding)],
  });
  const toAction = (finding: Diagnostic, { title, edits, fileName }: Fix, isPreferred: boolean): CodeAction | [] => {
    if (fileName && !client.renamesFiles) return [];
    const edit = fileName
      ? { documentChanges: [{ kind: "rename" as const, oldUri: uri, newUri: uri.replace(/[^/]*$/, fileName) }] }
      : toWorkspaceEdit(client, analysis, toTextEdits(analysis, edits));
    return { ...actionFor(finding, title), edit, isPreferred };
  };
  const remedies = findings.flatMap((finding) =>
    (finding.fixes?.() ?? []).flatMap((fix, _, all) =>
      toAction(finding, fix, fix.safety !== "choice" || all.length === 1),
    ),
  );
  const oneOfEachRule = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
  const others = oneOfEachRule.flatMap((finding) => {
    const title = `Explain ${finding.rule}`;
    const explain = {
      ...actionFor(finding, title),
      command: { title, command: COMMANDS.explainRule, arguments: [finding.rule] },
    };
    const ignores = suppressionFixes(document, finding).flatMap((fix) => toAction(finding, fix, false));
    return client.isExtension && finding.rule !== INTERNAL_ERROR ? [...ignores, explain] : ignores;
  });
  return [...remedies, ...others];
}

function conversions({ document, uri }: Analysis, offset: number): CodeAction[] {
  const set = setAt(document, offset);
  if (!set?.questions.length) return [];
  const position = document.source.positionAt(set.start);
  const action = (title: string, ...to: string[]): CodeAction => ({
    title,
    kind: CodeActionKind.RefactorRewrite,
    command: { title, command: COMMANDS.convert, arguments: [uri, position, ...to] },
  });
  return [
    ...(isBlock(set) ? [] : [action("Turn this call into a widget block", WIDGET.id)]),
    action("Write these questions for another host…"),
  ];
}

function lensesFor({ document, uri }: Analysis): CodeLens[] {
  return document.asked.flatMap((set) => {
    const range = document.source.rangeOf(set.name);
    const lens = (title: string, command: string): CodeLens => ({
      range,
      command: { title, command, arguments: [uri, range.start] },
    });
    return [
      lens(plural(set.questions.length, "question"), ""),
      lens("Preview", COMMANDS.openPreview),
      lens("Test", COMMANDS.testSkill),
    ];
  });
}
