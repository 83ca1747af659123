import { setImmediate as nextTurn } from "node:timers/promises";
import { URI } from "vscode-uri";
import { toProblem } from "../../core/check/check";
import { explain } from "../../core/check/explain";
import { convert, TARGETS } from "../../core/convert/convert";
import { addIntake, newSkillText, rivalList } from "../../core/edits/sections";
import { formsOf } from "../../core/intake/form";
import { replyTo } from "../../core/intake/reply";
import { planSelfTest, planSkillTest, reportOn } from "../../core/intake/self-test";
import { testSkill } from "../../core/intake/skill-test";
import { nameFault } from "../../core/model/name";
import { countQuestions, setAt } from "../../core/model/skill";
import { RULES, ruleById } from "../../core/rules";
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

  onFile("skillIntake/preview", null, ({ skill, diagnostics }) => {
    const isUnread = skill.tooLarge !== undefined || skill.file.encoding === "unknown";
    const problems = isUnread ? diagnostics.map((diagnostic) => toProblem(skill.source, diagnostic)) : [];
    return { forms: formsOf(skill, diagnostics), problems, isSkill: skill.role === "skill" };
  });
  onFile("skillIntake/submit", null, ({ skill }, { form, selections }) => replyTo(skill, form, selections) ?? null);
  on("skillIntake/planSelfTest", planSelfTest);
  onFile("skillIntake/planSkillTest", null, ({ skill }, { position }) =>
    planSkillTest(skill, skill.source.offsetAt(position)),
  );
  on("skillIntake/judgeTest", ({ form, observation, isSelfTest }) => reportOn(form, observation, isSelfTest));
  onFile("skillIntake/runTest", null, ({ skill }) => testSkill(skill));
  onFile("skillIntake/testTarget", null, ({ skill, settings }) => {
    const questions = countQuestions(skill.asked);
    // A skill whose questions cannot even be read must show up, and fail.
    if (settings.isIgnored || (questions === 0 && testSkill(skill).status === "skipped")) return null;
    return { name: skill.name, questions, range: skill.source.rangeOf(skill.asked[0]?.name ?? { start: 0, end: 0 }) };
  });
  on("skillIntake/checkFile", async ({ uri }) => {
    // An editor keeps a document loaded after its tab is closed, and lets it go stale.
    const analysis = await workspace.analyseSaved(uri);
    if (!analysis) return [];
    const { source } = analysis.skill;
    return analysis.diagnostics.map((diagnostic) => {
      const { related, isKnownToVsCode } = diagnostic;
      const first = related && { message: related.message, range: source.rangeOf(related.span) };
      return { ...toProblem(source, diagnostic), related: first, isKnownToVsCode };
    });
  });
  onFile("skillIntake/addIntake", [], (analysis) => {
    const { skill } = analysis;
    const rival = rivalList(skill);
    if (rival) {
      const line = skill.source.positionAt(rival.start).line + 1;
      throw new Error(
        `Line ${line} has another list named QUESTIONS, which the widget would take too. Rename it first.`,
      );
    }
    return skill.role === "skill" ? toTextEdits(analysis, addIntake(skill)) : [];
  });
  on("skillIntake/conversions", () => [...TARGETS]);
  onFile("skillIntake/convert", { refusal: NOT_A_SKILL }, (analysis, { position, to }) => {
    const { skill } = analysis;
    const set = setAt(skill, skill.source.offsetAt(position));
    const result = convert(skill, to, set && [set]);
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
