import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { CASES, EXPECTED, project } from "../support/files";

const problemsIn = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === "error" || severity === "warning");

test("every case gives its expected findings, before and after --fix", () => {
  const folder = project();
  cpSync(CASES, folder.root, { recursive: true });
  const originals = EXPECTED.map(({ file }) => folder.bytes(file));
  const [before, after] = [folder.report(), folder.report("--fix")];
  EXPECTED.forEach(({ file, questions, findings, afterFix }, index) => {
    const entry = before.find(({ path }) => path === file);
    const expected = findings.map((finding) => {
      const [severity, rule, line] = finding.split(/[:@]/);
      return { severity, rule, line: line ? expect.closeTo(Number(line), -0.5) : expect.any(Number) };
    });
    expect.soft(problemsIn(entry), file).toMatchObject(expected);
    if (questions !== "*") expect.soft(entry.questions, file).toBe(Number(questions));
    if (afterFix === "clean") expect.soft(problemsIn(after.find(({ path }) => path === file)), file).toEqual([]);
    if (findings.length === 0) expect.soft(folder.bytes(file), file).toEqual(originals[index]);
  });
});
