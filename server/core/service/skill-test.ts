import type { FileResult, TestResult, TestTarget } from "../../protocol/requests";
import { testSkill } from "../intake/skill-test";
import { countQuestions, type Document } from "../model/document";
import { whyUnreadable } from "../model/file";
import { findScenarios } from "../rehearsal/scenarios/file";
import { pathBetween } from "../workspace/uri";
import type { Analysis } from "./analysis";
import type { Service } from "./service";

// The test of a whole skill, for `test` and the Testing view.

/** A reference to an answer can fail a test, and so can a file that was not read. */
function mayFail({ asked, references, tooLarge, file }: Document): boolean {
  return asked.length > 0 || references.length > 0 || tooLarge !== undefined || whyUnreadable(file) !== undefined;
}

/** A side file is tested alone. The verdict on a main file covers all of the skill's files. */
export async function testFile(service: Service, analysis: Analysis): Promise<TestResult> {
  if (analysis.document.role === "side") return analysis.run(testSkill);
  const [main = analysis, ...others] = await service.skillAround(analysis, mayFail);
  const own = { ...(await main.run(testSkill)), uri: main.document.file.uri };
  const files: FileResult[] = [own];
  for (const other of others) files.push({ ...(await other.run(testSkill)), uri: other.document.file.uri });
  const tested = files.filter(({ status }) => status !== "skipped");
  const { uri, ...alone } = own;
  return { ...(tested.some((file) => file !== own) ? together(tested, uri) : alone), worksOn: await main.worksOn() };
}

function together(files: FileResult[], main: string): TestResult {
  const total = (count: "questions" | "submissions"): number => files.reduce((sum, file) => sum + file[count], 0);
  const reasons = files.flatMap(({ reason, uri }) => (reason ? `${pathBetween(main, uri)}: ${reason}` : []));
  return {
    status: files.some(({ status }) => status === "failed") ? "failed" : "passed",
    reason: reasons.join("; ") || undefined,
    questions: total("questions"),
    submissions: total("submissions"),
    failures: files.flatMap(({ failures, uri }) => failures.map((each) => (uri === main ? each : { ...each, uri }))),
    files,
  };
}

/** The row of the skill that a file belongs to. A skill whose questions cannot even be read must show up, and fail. */
export async function testTarget(service: Service, analysis: Analysis): Promise<TestTarget | null> {
  const all = await service.skillAround(analysis, mayFail);
  const [main = analysis] = all;
  const { uri } = main.document.file;
  const files: TestTarget["files"] = [];
  for (const each of main.isIgnored ? [] : all) {
    const { asked, file, source } = each.document;
    const questions = countQuestions(asked);
    if (each.isIgnored || (questions === 0 && (await each.run(testSkill)).status === "skipped")) continue;
    const range = source.rangeOf(asked[0]?.name ?? { start: 0, end: 0 });
    files.push({ uri: file.uri, path: pathBetween(uri, file.uri), questions, range });
  }
  const scenarios = main.isIgnored ? undefined : await findScenarios(service.workspace, main.document);
  if (files.length === 0 && !scenarios?.scenarios.length && !scenarios?.errors.length) return null;
  const range = files.find((file) => file.uri === uri)?.range ?? main.document.source.rangeOf({ start: 0, end: 0 });
  const questions = files.reduce((sum, file) => sum + file.questions, 0);
  return { uri, name: main.document.name, questions, range, files, scenarios };
}
