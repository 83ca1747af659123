import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { CASES, EXPECTED, example } from "../support/files";
import { fence, prefixed, TALL, wired } from "../support/skills";

/** Seeded, so that a run can be repeated. FUZZ_RUNS and FUZZ_SEED make it a long fuzz. */
export const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const USES = `<!-- skill-intake-ignore vague-key -->\nanswers["Tone"] == "Formal"\n\n[Elicitation complete]\nTone: Casual | Length: Long\n\nanswers = { "Tone": "Formal" }`;
const COMMENTED = TALL.replace('"Tone",', '"🎭", -- a')
  .replace("},", "}, /* b */\n  // c")
  .replace('"Short", ', "\n 'Short', # d\n");

export const RICH = [
  wired(`${TALL}\n\n${USES}`),
  wired(prefixed(fence(COMMENTED), "> ")).replaceAll("\n", "\r\n"),
  wired(COMMENTED),
  example("deploy-check"),
];
export const FIXTURES = [...RICH, ...EXPECTED.map(({ file }) => readFileSync(join(CASES, file), "utf8"))];

const PIECES = [
  ..."{}[]():,;=\"'`“”’|\\#> \t\n\r\u00A0😀a1",
  "\r\n",
  "\n\n",
  "--",
  " — note",
  "\n<<<<<<< a\n",
  "\n=======\n",
  "\n>>>>>>> b\n",
  "//",
  "/*",
  "*/",
  "```",
  "<!--",
  "-->",
  "- ",
  "key",
  "type: ",
  "...",
  "QUESTIONS = [",
];

export const edit = fc.record({
  at: fc.nat(100_000),
  length: fc.constantFrom(0, 0, 1, 1, 2, 9, 40),
  text: fc.constantFrom("", "", "", ...PIECES),
});

export function place(text, { at, length }, from = 0) {
  const start = from + ((at * 7919) % (text.length - from + 1));
  return [start, Math.min(text.length, start + length)];
}

/** A fixture after a few random edits. With `isBodyOnly`, its frontmatter is left whole. */
export function mutated(isBodyOnly = false) {
  return fc
    .tuple(
      fc.oneof(fc.constantFrom(...RICH), fc.constantFrom(...FIXTURES)),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
    )
    .map(([fixture, edits]) =>
      edits.reduce((text, each) => {
        const [start, end] = place(text, each, isBodyOnly ? Math.min(text.length, text.indexOf("---", 4) + 6) : 0);
        return text.slice(0, start) + each.text + text.slice(end);
      }, fixture),
    );
}
