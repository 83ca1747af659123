import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { rejectionOf } from "../../server/core/hosts/input";
import { TOOLS } from "../../server/core/hosts/tools";
import { ROOT } from "../support/files";
import { read } from "../support/skills";
import { inputsIn } from "./evaluate.mjs";
import { SOURCES } from "./probes/sources.mjs";
import { OBSERVED } from "./table";

const CASES = join(ROOT, "test/cases");
const cases = readdirSync(CASES, { recursive: true })
  .filter((path) => path.endsWith("SKILL.md"))
  .map((path) => [path, readFileSync(join(CASES, path), "utf8")]);

test.each(Object.entries(OBSERVED))("%s accepted the calls from every source", (_id, { converted }) => {
  expect(converted).toEqual(Object.fromEntries(Object.keys(SOURCES).map((name) => [name, "accepted"])));
});

// The table is from the last run. What convert writes today is held to the rejections that were seen in it.
describe.each(TOOLS.filter(({ isFlat }) => !isFlat))("$name", (host) => {
  const rejections = (text) =>
    inputsIn(convert(read(text), host.id).text ?? "", host.tool).map((input) => rejectionOf(host, input));

  test.each(Object.entries(SOURCES))("would accept the calls from %s", (_name, text) => {
    expect(new Set(rejections(text))).toEqual(new Set([undefined]));
  });

  test("would accept the calls from every case", () => {
    const verdicts = cases.flatMap(([path, text]) => rejections(text).map((rejection) => ({ path, rejection })));
    expect(verdicts.length).toBeGreaterThan(cases.length / 2);
    expect(verdicts.filter(({ rejection }) => rejection)).toEqual([]);
  });
});
