import { setImmediate as nextTurn } from "node:timers/promises";
import { URI } from "vscode-uri";
import { convert, TARGETS } from "../../core/convert/convert";
import { formsOf } from "../../core/intake/form";
import { replyTo } from "../../core/intake/reply";
import { planSelfTest, planSkillTest, reportOn } from "../../core/intake/self-test";
import { testSkill } from "../../core/intake/skill-test";
import { toProblem } from "../../core/lint/check";
import { explain } from "../../core/lint/explain";
import { RULES, ruleById } from "../../core/lint/rules";
import { countQuestions, setAt } from "../../core/model/document";
import { nameFault } from "../../core/model/name";
import { addIntake, newSkillText, rivalList } from "../../core/notations/code/sections";
import { reasonOf } from "../../disk/files";
import { walk } from "../../disk/walk";
import type { Method, Params, Result } from "../../protocol/requests";
import { messageOf } from "../../protocol/wording";
import type { Analysis } from "../analysis";
import { toTextEdits } from "../edits";
import { type CancellationToken, LSPErrorCodes, ResponseError } from "../library";
import type { Session } from "../session";

const NOT_A_SKILL = "Open a SKILL.md, or a Markdown file in a skill's folder.";

/** The requests beyond LSP, which the extension's preview, tests and commands make. */
export function serveRequests({ connection, workspace }: Session): void {
  function on<M extends Method>(
    method: M,
    answer: (params: Params<M>, token: CancellationToken) => Result<M> | Promise<Result<M>>,
  ): void {
    connection.onRequest(method, async (params: Params<M>, token: CancellationToken): Promise<unknown> => {
      try {
        return await answer(params, token);
      } catch (error) {
        throw new ResponseError(
          LSPErrorCodes.RequestFailed,
          "errno" in Object(error) ? reasonOf(error) : messageOf(error),
        );
      }
    });
  }

  function onFile<M extends Method>(
    method: M,
    otherwise: Result<M>,
    answer: (analysis: Analysis, params: Params<M>) => Result<M>,
  ): void {
    on(method, async (params) => {
      const analysis = await workspace.analyseAnywhere((params as { uri: string }).uri);
      return analysis ? answer(analysis, params) : otherwise;
    });
  }

  onFile("skillIntake/preview", null, ({ document, diagnostics }) => {
    const isUnread = document.tooLarge !== undefined || document.file.encoding === "unknown";
    const problems = isUnread ? diagnostics.map((diagnostic) => toProblem(document.source, diagnostic)) : [];
    return { forms: formsOf(document, diagnostics), problems, isSkill: document.role === "skill" };
  });
  onFile(
    "skillIntake/submit",
    null,
    ({ document }, { form, selections }) => replyTo(document, form, selections) ?? null,
  );
  on("skillIntake/planSelfTest", planSelfTest);
  onFile("skillIntake/planSkillTest", null, ({ document }, { position }) =>
    planSkillTest(document, document.source.offsetAt(position)),
  );
  on("skillIntake/judgeTest", ({ form, observation, isSelfTest }) => reportOn(form, observation, isSelfTest));
  onFile("skillIntake/runTest", null, ({ document }) => testSkill(document));
  onFile("skillIntake/testTarget", null, ({ document, settings }) => {
    const questions = countQuestions(document.asked);
    // A skill whose questions cannot even be read must show up, and fail.
    if (settings.isIgnored || (questions === 0 && testSkill(document).status === "skipped")) return null;
    return {
      name: document.name,
      questions,
      range: document.source.rangeOf(document.asked[0]?.name ?? { start: 0, end: 0 }),
    };
  });
  on("skillIntake/checkFile", async ({ uri }) => {
    // An editor keeps a document loaded after its tab is closed, and lets it go stale.
    const analysis = await workspace.analyseSaved(uri);
    if (!analysis) return [];
    const { source } = analysis.document;
    return analysis.diagnostics.map((diagnostic) => {
      const { related, isKnownToVsCode } = diagnostic;
      const first = related && { message: related.message, range: source.rangeOf(related.span) };
      return { ...toProblem(source, diagnostic), related: first, isKnownToVsCode };
    });
  });
  onFile("skillIntake/addIntake", [], (analysis) => {
    const { document } = analysis;
    const rival = rivalList(document);
    if (rival) {
      const line = document.source.positionAt(rival.start).line + 1;
      throw new Error(
        `Line ${line} has another list named QUESTIONS, which the widget would take too. Rename it first.`,
      );
    }
    return document.role === "skill" ? toTextEdits(analysis, addIntake(document)) : [];
  });
  on("skillIntake/conversions", () => [...TARGETS]);
  onFile("skillIntake/convert", { refusal: NOT_A_SKILL }, (analysis, { position, to }) => {
    const { document } = analysis;
    const set = setAt(document, document.source.offsetAt(position));
    const result = convert(document, to, set && [set]);
    return "refusal" in result ? result : { ...result, edits: result.edits && toTextEdits(analysis, result.edits) };
  });
  on("skillIntake/newSkill", ({ name }) => {
    const refusal = nameFault(name);
    return refusal ? { refusal } : { text: newSkillText(name) };
  });
  on("skillIntake/rules", () => RULES.map(({ id, summary }) => ({ id, summary })));
  on("skillIntake/explain", ({ rule }) => {
    const found = ruleById(rule);
    return found ? explain(found) : null;
  });
  on("skillIntake/findFiles", async ({ folders }, token) => {
    const uris: string[] = [];
    workspace.settings.configs.forget();
    for (const found of walk(
      folders.map((folder) => URI.parse(folder).fsPath),
      workspace.settings.configs,
    )) {
      if (token.isCancellationRequested) break;
      // Pausing after each folder lets the edits in an open file go first.
      if (!found) await nextTurn();
      else if ("reason" in found) connection.console.warn(`Cannot read ${found.path}: ${found.reason}`);
      else uris.push(URI.file(found.path).toString());
    }
    return uris;
  });
}
