import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { rejectionOf } from "../../server/core/hosts/input";
import { TOOLS } from "../../server/core/hosts/tools";
import { ROOT } from "../support/files";
import { read } from "../support/skills";
import { inputsIn } from "./evaluate.mjs";
import { PORTED_EXAMPLES, SOURCES } from "./probes/sources.mjs";
import { OBSERVED } from "./table";

const CASES = join(ROOT, "test/cases");
const cases = readdirSync(CASES, { recursive: true })
  .filter((path) => path.endsWith("SKILL.md"))
  .map((path) => [path, readFileSync(join(CASES, path), "utf8")]);

/** Why the host would reject each call that `convert` writes for it today. */
function rejectionsOf(host, text) {
  return inputsIn(convert(read(text), host.id).text ?? "", host.tool).map((input) => rejectionOf(host, input));
}

test.each(Object.entries(OBSERVED))("%s listed each ported example, and accepted its calls", (_id, { ported }) => {
  expect(PORTED_EXAMPLES.filter((name) => !ported[name].isListed)).toEqual([]);
  expect(new Set(Object.values(ported).flatMap(({ calls }) => calls))).toEqual(new Set(["accepted"]));
});

test.each(Object.entries(OBSERVED))("today's calls would fare in %s as the recorded ones did", (_id, observed) => {
  const host = TOOLS.find(({ tool }) => tool === observed.tool);
  const verdicts = Object.entries(SOURCES).map(([name, text]) => {
    const rejections = rejectionsOf(host, text);
    return [name, rejections.length > 0 && !rejections.some(Boolean) ? "accepted" : "rejected"];
  });
  expect(Object.fromEntries(verdicts)).toEqual(observed.converted);
});

describe.each(TOOLS.filter(({ isFlat }) => !isFlat))("$name", (host) => {
  test.each(Object.entries(SOURCES))("would accept the calls from %s", (_name, text) => {
    expect(new Set(rejectionsOf(host, text))).toEqual(new Set([undefined]));
  });

  test("would accept the calls from every case", () => {
    const verdicts = cases.flatMap(([path, text]) =>
      rejectionsOf(host, text).map((rejection) => ({ path, rejection })),
    );
    expect(verdicts.length).toBeGreaterThan(cases.length / 2);
    expect(verdicts.filter(({ rejection }) => rejection)).toEqual([]);
  });
});
