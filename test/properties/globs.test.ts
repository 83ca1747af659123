import fc from "fast-check";
import picomatch from "picomatch/posix";
import { expect, test } from "vitest";
import { withoutBacktracking } from "../../server/core/workspace/linear-regex";
import { serviceOn } from "../support/memory-files";
import { RUNS } from "./texts";

const joined = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((each) => each.join(""));
const GLOB_PARTS = [
  "a",
  "b",
  ".",
  "/",
  "*",
  "*",
  "**",
  "/**/",
  "?",
  "[ab]",
  "[!a]",
  "{a,b*}",
  "+(a|b)",
  "!(a)",
  "?(b)",
  "\\*",
  "{1..3}",
];

test("a glob means the same with and without backtracking", () => {
  let matches = 0;
  fc.assert(
    fc.property(joined(GLOB_PARTS, 5), joined(["a", "b", "ab", "/", ".", "2"], 4), (glob, path) => {
      const regex = picomatch.makeRe(glob, { dot: true });
      expect(withoutBacktracking(regex)(path)).toBe(regex.test(path));
      matches += Number(regex.test(path));
    }),
    { ...RUNS, numRuns: 5000 },
  );
  expect(matches).toBeGreaterThan(100);
});

const LONG = "a".repeat(40);

test.each([
  [`${"*a".repeat(10)}*b`, LONG, `${LONG}b`],
  [`${"*[a]".repeat(10)}*b`, LONG, `${LONG}b`],
  [`{x,${"*?".repeat(12)}b}`, LONG, `${LONG}b`],
  [`${"**/a/".repeat(10)}b`, `${"a/".repeat(40)}c`, `${"a/".repeat(40)}b`],
])("%s is answered, in a config and in a .gitignore", async (glob, kept, ignored) => {
  const { found } = serviceOn({
    ".skill-intake.json": JSON.stringify({ ignore: [glob] }),
    ".gitignore": glob,
    [`${kept}/SKILL.md`]: "",
    [`${ignored}/SKILL.md`]: "",
  });
  expect(await found()).toEqual([`${kept}/SKILL.md`]);
});
