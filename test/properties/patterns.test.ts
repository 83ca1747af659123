import { expect, test } from "vitest";
import { CUE } from "../../server/core/notations/prose/grammar";
import { opensCount } from "../../server/core/notations/prose/parts/counts";
import { allPatterns, attacksOn, costOf, lineOf } from "../support/patterns";

/** On a line this long, a quadratic pattern takes up to a quarter of a second, and a cubic one many seconds. */
const LONG = 4000;
const HANG_MS = 1200;
const AT_ONCE_MS = 300;
/** Most attacks are harmless, and a short line shows that sooner. */
const SHORT = 400;
const SUSPECT_MS = 2;

/** The attack on which a pattern hangs, if there is one. */
function hangOf(pattern) {
  const run = (attack, length) => lineOf(attack, length).replace(pattern, "");
  const suspects = [];
  let current;
  const screen = () => {
    suspects.length = 0;
    for (current of attacks) {
      const start = performance.now();
      run(current, SHORT);
      if (performance.now() - start > SUSPECT_MS) suspects.push(current);
    }
    current = undefined;
  };
  const attacks = attacksOn(pattern);
  costOf(screen, HANG_MS);
  return [current ?? [], suspects].flat().find((attack) => costOf(() => run(attack, LONG), HANG_MS) > HANG_MS);
}

test("the search knows a pattern that hangs", () => {
  expect(hangOf(/^\|[\s:]*-+[\s:-]*-*\|$/)).toBeDefined();
  expect(hangOf(/if \w+(?:(?:, |, or | or )(?:or )?\w+)+:/)).toBeDefined();
  expect(hangOf(/^\s*[-*] (.+)$/)).toBeUndefined();
});

test("no pattern of the product hangs on a hostile line", async () => {
  const patterns = await allPatterns();
  expect(patterns.length).toBeGreaterThan(300);
  expect(patterns.map(({ pattern }) => String(pattern))).toContain(String(CUE));
  const hangs = patterns.flatMap(({ file, pattern }) => {
    const attack = hangOf(pattern);
    return attack ? `${file}: ${pattern} on ${JSON.stringify(attack)}` : [];
  });
  expect(hangs).toEqual([]);
});

test("an image's data beside a question is passed over at once", () => {
  const image = `![plan](data:image/png;base64,${"iVBO".repeat(25_000)})`;
  expect(costOf(() => opensCount(image), AT_ONCE_MS)).toBeLessThan(AT_ONCE_MS);
});
