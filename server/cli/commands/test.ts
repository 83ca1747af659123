import { type Analysis, internalError, type Service, type TargetId, testFile } from "../../core/service";
import { toPath } from "../../platform/node-files";
import type { Range } from "../../protocol/geometry";
import { isSkillFileName, type TestResult } from "../../protocol/requests";
import { describeTest } from "../../protocol/test-log";
import { Inputs, shown } from "../inputs";
import { asJson, colours, print } from "../terminal";

type Tested = TestResult & { path: string };

const PAINTS = { passed: colours.green, failed: colours.red, skipped: colours.yellow };

export interface TestOptions {
  format: "pretty" | "json";
  target?: TargetId[];
}

export async function runTests(paths: string[], { format, target }: TestOptions): Promise<number> {
  const inputs = await Inputs.find(paths, { targets: target });
  const results: Tested[] = [];
  for await (const { shownPath: path, analysis } of inputs) {
    const { file, mentions } = analysis.document;
    const result = await test(inputs.service, analysis);
    // Most side files ask nothing, and are no skill to be listed as skipped.
    const mayAsk = isSkillFileName(file.name) || !file.isInSkill || mentions.length > 0;
    if (result.status !== "skipped" || mayAsk) results.push({ path, ...result });
  }
  const count = (status: TestResult["status"]): number => results.filter((result) => result.status === status).length;
  const [passed, failed, skipped] = [count("passed"), count("failed"), count("skipped")];
  if (format === "json") {
    const files = results.map((result) => ({
      ...result,
      failures: result.failures.map(withLocation),
      files: result.files?.map(({ uri, status, questions }) => ({ path: pathOf(uri), status, questions })),
      worksOn: result.worksOn?.map(({ tool: _tool, folder: _folder, ...host }) => ({
        ...host,
        loads: withLocation(host.loads),
        asks: host.asks && withLocation(host.asks),
      })),
    }));
    print(asJson({ files, passed, failed, skipped }));
  } else {
    const entries = results.map((result) => describeTest(result.path, result, pathOf, PAINTS[result.status]));
    print([...entries, "", `${passed} passed, ${failed} failed, ${skipped} skipped`].join("\n").trimStart());
  }
  return inputs.exitCode(failed > 0);
}

async function test(service: Service, analysis: Analysis): Promise<TestResult> {
  try {
    return await testFile(service, analysis);
  } catch (error) {
    const start = { line: 0, character: 0 };
    const failure = { message: internalError("testing this file", error).message, range: { start, end: start } };
    return { status: "failed", questions: 0, submissions: 0, failures: [failure] };
  }
}

function pathOf(uri: string): string {
  return shown(toPath(uri));
}

/** A place as the command line gives one: counted from 1, and by path. */
function withLocation({ range, uri, ...rest }: { range?: Range; uri?: string }): object {
  const position = range && { line: range.start.line + 1, column: range.start.character + 1 };
  return { ...rest, path: uri && pathOf(uri), ...position };
}
