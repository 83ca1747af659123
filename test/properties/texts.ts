import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { CASES, EXPECTED, example } from "../support/files";
import { fence, plain, prefixed, TALL, wired } from "../support/skills";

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
const CALL = `const reply = await AskUserQuestion({
  questions: [
${["crop", "bed", "month", "helper", "tool"]
  .map(
    (name) => `    {
      question: "Which ${name} suits the plan?", // asked first
      header: "The ${name} for this season",
      options: [{ label: "Usual ${name}", description: "As last year" }, { label: "Another", note: "rarely" }]
    }`,
  )
  .join(",\n")}
  ]
});
plant(reply.answers["Which tool suits the plan?"]);`;
const YAML_CALL = `AskUserQuestion:
  questions:
    - question: Which crop?  # before sowing
      heder: Crop
      options:
${["Peas", "Beans", "Kale", "Leeks", "Peas"].map((label) => `        - label: ${label}\n          description: Grows ${label} well`).join("\n")}`;
const PROSE = `Use AskUserQuestion to ask "Which crop goes first?"

Options:
- **Peas** — sweet, and early
- **Beans** (Recommended): tall
  and hungry
- Kale
- Leeks (only if the bed is deep)
- Chard
- Sorrel

Then use AskUserQuestion again:

A) Water daily
B) Water weekly
C) Water weekly`;
const FAULTY_FIELDS = `---
name: Garden Notes
description: Plans a bed. Use when: the frost is
  over, or for issue #12
version:1.0
allowed-tools: Read, Bash(git: *)
context: fork
---`;

/** Skills with faults of every kind that has a fix, in each notation. */
export const FAULTY = [
  plain(fence(CALL, "js")),
  plain(fence(YAML_CALL, "yaml")),
  plain(PROSE),
  `${FAULTY_FIELDS}\n\nSee [the guide](Style.md) and \`scripts/Draft.py\`.\n\n${PROSE.slice(0, 130)}\n`,
  wired(TALL).replace("\n---", " See #3 too\nversion: 2 # bump it\nauthor: The <garden> club\n---"),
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
      fc.oneof(fc.constantFrom(...RICH), fc.constantFrom(...FAULTY), fc.constantFrom(...FIXTURES)),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
    )
    .map(([fixture, edits]) =>
      edits.reduce((text, each) => {
        const [start, end] = place(text, each, isBodyOnly ? Math.min(text.length, text.indexOf("---", 4) + 6) : 0);
        return text.slice(0, start) + each.text + text.slice(end);
      }, fixture),
    );
}
