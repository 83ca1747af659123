import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../server/core/lint/check";
import { markedPhrases } from "../../server/core/markdown/sentences";
import { toolUsesIn } from "../../server/core/notations/body/tool-uses";
import { readDocument } from "../../server/core/notations/read-document";
import { mayHaveStaleBranch } from "../../server/core/notations/references/branches";
import { rewrapped, withBullets } from "../support/rewrap";
import { plain, prefixed, read, TALL } from "../support/skills";
import { edit, place, RUNS } from "./texts";

const LEAD_INS = [
  "Use `AskUserQuestion`:",
  "Once the soil has been tested and the log for this week has been read in full, ask the user with AskUserQuestion:",
  "Ask in one AskUserQuestion call:",
];
const TEXTS = [
  "Which crop?",
  "The north bed has been empty since March, and the soil is now warm enough for most seed. Which crop goes first?",
];
const OPTIONS = [
  ["Peas", "early and sweet, but they need a trellis before the first of the tendrils appear in April"],
  ["Kale", "hardy"],
  ["Leeks from the cold frame", "ready to move now, if the bed is deep enough to earth them up twice"],
  ["Sweet corn", "needs a block of sixteen plants or more, and all the sun that the bed can give"],
  ["Skip", "leave the bed to rest until June"],
];
const each = (options, write, gap = "\n") => options.map((option, index) => write(...option, "ABCDE"[index])).join(gap);
const SHAPES = [
  (text, options) => `"${text}"\n\nOptions:\n${each(options, (label, more) => `- **${label}** — ${more}`)}`,
  (text, options) => `- Prompt: "${text}"\n- Options:\n${each(options, (label, more) => `  - "${label}" - ${more}`)}`,
  (text, options) => `> ${text}\n\n${each(options, (label, more, letter) => `- ${letter}) ${label}: ${more}`)}`,
  (text, options) => `"${text}"\n\n${each(options, (label, more, letter) => `${letter}) ${label} — ${more}`)}`,
  (text, options) => `"${text}" Options: ${each(options, (label) => `\`${label}\``, " / ")}`,
  (text, options) => `"${text}" ${each(options, (label, _, letter) => `${letter}) ${label}`, ", ")}`,
  (text, options) => `- "${text}" with options: ${each(options, (label) => label, ", ")}`,
];

const question = fc
  .tuple(
    fc.constantFrom(...LEAD_INS),
    fc.constantFrom(...SHAPES),
    fc.constantFrom(...TEXTS),
    fc.subarray(OPTIONS, { minLength: 2 }),
    fc.boolean(),
  )
  .map(([leadIn, write, text, options, isInItem]) => {
    const body = `${leadIn}\n\n${write(text, options)}`;
    return isInItem ? `1. Plan.\n\n${prefixed(body, "   ")}` : body;
  });

const readingOf = (text) =>
  read(text).sets.flatMap(({ confidence, questions }) =>
    questions.map(({ text: asked, options }) => [
      confidence,
      asked?.value,
      options?.items.map(({ label, description, isCertain }) => [label?.value, description?.value, isCertain]),
    ]),
  );

test("rewrapping lines, or changing bullets, changes nothing that is read", () => {
  fc.assert(
    fc.property(question, fc.integer({ min: 50, max: 110 }), fc.constantFrom("-", "*", "+"), (body, width, bullet) => {
      const [text, changed] = [plain(body), plain(rewrapped(withBullets(body, bullet), width))];
      expect(readingOf(text), text).toHaveLength(1);
      expect(readingOf(changed), changed).toEqual(readingOf(text));
    }),
    RUNS,
  );
});

const section = fc.tuple(
  fc.constantFrom("## Step", "### Question 2", "### Crop", "## Question format"),
  fc.oneof(
    question,
    question.map((body) => `${body}\n\nIf A: stake it.\n\nIf D, or if "Skip": wait.\n\nIf "Chard": sow it.`),
    question.map((body) => body.replace(/^.*AskUserQuestion.*\n/m, "")),
    fc.constantFrom(
      ...LEAD_INS,
      "Always use request_user_input.",
      "Water it.",
      'If B: net it. If E: rest.\n\nIf "Kale": cover it with the Write tool.',
      'Load the elicitation-widget. If Tone is "Formal", use answers["Length"] and call ask_user_input_v0.',
      TALL,
      TALL.replace("},", "},\n# **Tone** is 'Casual'"),
      "```",
      "<!-- skill-intake-question -->\n- Dig\n- Sow",
    ),
  ),
);
const found = (document) => {
  const { markdown, blocks, sets, unread, menus, mentions, branches, references } = document;
  const scans = [toolUsesIn(document), markedPhrases(markdown, blocks), check(document)];
  return JSON.stringify([sets, unread, menus, mentions, branches(), references, scans], (key, value) =>
    key === "host" ? value.id : key === "owners" ? value.length : value,
  );
};

test("after any edits, the sections taken over are those read afresh, and the earlier version is unchanged", () => {
  fc.assert(
    fc.property(
      fc.array(section, { minLength: 2, maxLength: 6 }),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      (sections, edits) => {
        let before = read(plain(sections.flat().join("\n\n")));
        for (const change of edits) {
          const { text } = before.file;
          const [start, end] = place(text, change);
          const file = { ...before.file, text: text.slice(0, start) + change.text + text.slice(end) };
          const earlier = found(before);
          const after = readDocument(file, before);
          expect(found(after), file.text).toBe(found(readDocument(file)));
          expect(found(before)).toBe(earlier);
          if (after.branches().some(({ option }) => !option))
            expect(mayHaveStaleBranch(after.markdown, after.calls), file.text).toBe(true);
          before = after;
        }
      },
    ),
    { ...RUNS, numRuns: RUNS.numRuns / 4 },
  );
});

test("a section above an edit is not read again", () => {
  const before = read(plain(`## One\n\n${LEAD_INS[0]}\n- A) Peas\n- B) Kale\n\n## Two\n\nWater it.`));
  const after = readDocument({ ...before.file, text: `${before.file.text}More.` }, before);
  expect(after.sets[0].questions[0]).toBe(before.sets[0].questions[0]);
});
