import { toBase64 } from "../../protocol/base64";
import type { FileProblem, Method, Params, Result } from "../../protocol/requests";
import { SKILL_FILE } from "../../protocol/requests";
import { convert, TARGETS } from "../convert/convert";
import { addCall, newSkill } from "../convert/new-skill";
import { markAsQuestion } from "../features/markers";
import { TARGET_IDS } from "../hosts/targets";
import { hostById } from "../hosts/tools";
import { replyTo } from "../intake/reply";
import { planSelfTest, planSkillTest, reportOn } from "../intake/self-test";
import { toProblem } from "../lint/check";
import { explain } from "../lint/explain";
import { RULES, ruleById } from "../lint/rules";
import { asksIn } from "../lint/rules/hosts/asking";
import { addFallback, fallbackText } from "../lint/rules/hosts/fallback";
import { setAt } from "../model/document";
import { nameFault } from "../model/name";
import { filesOf } from "../model/skill";
import { quoted } from "../text/words";
import { canonical, childOf } from "../workspace/uri";
import { addQuestion, firstIntake } from "./add-question";
import { addTarget } from "./add-target";
import type { Analysis } from "./analysis";
import { convertSkill, scopesAt } from "./convert";
import { toTextEdits } from "./edits";
import { exportAsItIs, exportPorted, Porter } from "./port";
import { preview, worksOnAsSaved } from "./preview";
import { rehearsalAnswerers } from "./rehearsal";
import type { Service } from "./service";
import { testFile, testTarget } from "./skill-test";

const NOT_A_SKILL = "Open a skill, one of its side files, a command, an agent or a prompt file.";

/** These take long, and so need the connection for progress and cancelling. */
export type Search = "skillIntake/findFiles" | "skillIntake/checkWorkspace";

type Answerers = {
  [M in Exclude<Method, Search>]: (params: Params<M>) => Result<M> | Promise<Result<M>>;
};

/** The answer to each request beyond LSP. An error that one throws reaches the user as its message. */
export function answerers(service: Service): Answerers {
  function inFile<P extends { uri: string }, R, Otherwise>(
    otherwise: Otherwise,
    answer: (analysis: Analysis, params: P) => R | Promise<R>,
  ): (params: P) => Promise<R | Otherwise> {
    return async (params) => {
      const analysis = await service.analyse(canonical(params.uri));
      return analysis ? answer(analysis, params) : otherwise;
    };
  }

  return {
    ...rehearsalAnswerers(service),
    "skillIntake/preview": inFile(null, (analysis, { main }) => preview(service, analysis, main && canonical(main))),
    "skillIntake/submit": inFile(
      null,
      ({ document, surroundings }, { form, selections }) =>
        replyTo(document, form, selections, surroundings.skill) ?? null,
    ),
    "skillIntake/planSelfTest": planSelfTest,
    "skillIntake/planSkillTest": inFile(null, (analysis, { position }) =>
      analysis.run((document, surroundings) =>
        planSkillTest(document, document.source.offsetAt(position), surroundings),
      ),
    ),
    "skillIntake/judgeTest": ({ form, observation, isSelfTest }) => reportOn(form, observation, isSelfTest),
    "skillIntake/runTest": inFile(null, (analysis) => testFile(service, analysis)),
    "skillIntake/worksOn": inFile(null, async (analysis) => (await worksOnAsSaved(service, analysis)) ?? null),
    "skillIntake/addTarget": (params) => addTarget(service, params),
    "skillIntake/testTarget": inFile(null, (analysis, { skipsSides }) =>
      skipsSides && analysis.document.role === "side" ? null : testTarget(service, analysis),
    ),
    "skillIntake/checkFile": async ({ uri }) => {
      // An editor keeps a document loaded after its tab is closed, and lets it go stale.
      const analysis = await service.analyseSaved(canonical(uri));
      return analysis ? problemsIn(analysis) : [];
    },
    "skillIntake/addQuestion": inFile(null, (analysis, { position }) => addQuestion(analysis, position)),
    "skillIntake/addIntake": inFile([], ({ document }) => toTextEdits(document, firstIntake(document))),
    "skillIntake/addCall": inFile([], ({ document, surroundings }) =>
      toTextEdits(document, addCall(document, surroundings)),
    ),
    "skillIntake/markQuestion": inFile([], ({ document }, { position }) =>
      toTextEdits(document, markAsQuestion(document, document.source.offsetAt(position))),
    ),
    "skillIntake/conversions": () =>
      TARGETS.map((target) => ({ ...target, isHost: hostById(target.id) !== undefined })),
    "skillIntake/conversionScopes": inFile([], (analysis, { position }) => scopesAt(service, analysis, position)),
    "skillIntake/convert": inFile({ refusal: NOT_A_SKILL }, ({ document }, { position, to }) => {
      const set = setAt(document, document.source.offsetAt(position));
      return convert(document, to, set && [set]);
    }),
    "skillIntake/convertInPlace": inFile({ refusal: NOT_A_SKILL }, (analysis, params) =>
      convertSkill(service, analysis, params),
    ),
    "skillIntake/newSkill": async ({ name, uri }) => {
      const refusal = nameFault(name);
      if (refusal) return { refusal };
      const blank = uri && (await service.load(canonical(uri), { text: "", version: 0, languageId: "skill" }));
      return { text: newSkill(name, blank ? blank.surroundings : {}) };
    },
    "skillIntake/skillFolder": async ({ uri }) => {
      const { owner } = await service.workspace.disk.placeOf(canonical(uri));
      return owner?.uri ?? null;
    },
    "skillIntake/export": async ({ uri, out, isPorted }) => {
      const result = await (isPorted ? exportPorted : exportAsItIs)(service, canonical(uri), out && canonical(out));
      service.setUploadRefused(canonical(uri), "refusal" in result);
      return "refusal" in result ? result : { ...result, zip: toBase64(result.zip) };
    },
    "skillIntake/port": async ({ uri, to, out }) => {
      const host = TARGET_IDS.find((id) => id === to);
      const result =
        host && (await new Porter(service, host).port(childOf(canonical(uri), SKILL_FILE), canonical(out)));
      if (!result || "refusal" in result) return result ?? { uri, refusal: `There is no host ${quoted(to)}.` };
      return { ...result, steps: result.steps.map((step) => ({ ...step, bytes: step.bytes && toBase64(step.bytes) })) };
    },
    "skillIntake/addFallback": inFile(null, async (analysis) => {
      const { document, surroundings } = await analysis.whole();
      const [ask] = filesOf(surroundings.skill ?? { main: document, sides: [] }).flatMap(asksIn);
      const [fix] = ask ? addFallback(ask, fallbackText(ask.host)) : [];
      if (!ask || !fix) return null;
      const { uri, version } = ask.document.file;
      return { uri, version, edits: toTextEdits(ask.document, fix.edits) };
    }),
    "skillIntake/rules": () => RULES.map(({ id, summary }) => ({ id, summary })),
    "skillIntake/explain": ({ rule }) => {
      const found = ruleById(rule);
      return found ? explain(found) : null;
    },
  };
}

export async function problemsIn(analysis: Analysis): Promise<FileProblem[]> {
  const { source } = analysis.document;
  return (await analysis.diagnostics()).map((diagnostic) => {
    const { related, isKnownToVsCode } = diagnostic;
    const first = related && { message: related.message, range: source.rangeOf(related.span) };
    return { ...toProblem(source, diagnostic), related: first, isKnownToVsCode };
  });
}
