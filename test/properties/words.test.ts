import fc from "fast-check";
import { expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { suppressionFixes } from "../../server/core/features/suppress";
import { check } from "../../server/core/lint/check";
import { checkedFixes } from "../../server/core/lint/checked-fixes";
import { fixAll } from "../../server/core/lint/fix-all";
import { withoutTabStops } from "../../server/core/notations/completion";
import { format } from "../../server/core/notations/widget/format";
import { applyEdits, replace } from "../../server/core/text/edit";
import { block, read, SECOND, wired } from "../support/skills";
import { mutated, RUNS } from "./texts";

const LONG = { timeout: RUNS.numRuns * 200 };

/** The words of `before` that are not in `after` as often, by a count that shares no code with the engine's. */
function missingWords(before, after) {
  const wordsIn = (text) => text.match(/\p{L}{2,}/gu) ?? [];
  return [...new Set(wordsIn(before))].filter((word) => after.split(word).length < before.split(word).length);
}

/** The text without the range that an edit is about, nor any other copy of that range's words. */
function outside(text, { start, end }) {
  const own =
    text.slice(Math.max(0, text.lastIndexOf(" ", start)), text.indexOf(" ", end) >>> 0).match(/\p{L}{2,}/gu) ?? [];
  return own.reduce((rest, word) => rest.replaceAll(word, " "), `${text.slice(0, start)} ${text.slice(end)}`);
}

const wordingOf = ({ sets }) =>
  sets.flatMap(({ questions }) =>
    questions.map(({ key, text, labels }) => [key, text, ...labels].map((each) => each?.value)),
  );

test("every word outside the range that a fix is about survives it", LONG, () => {
  let tried = 0;
  fc.assert(
    fc.property(mutated(), (text) => {
      const document = read(text);
      for (const finding of check(document)) {
        for (const { edits, about = finding.span } of [
          ...(finding.fixes?.() ?? []),
          ...suppressionFixes(document, finding),
        ]) {
          tried++;
          const others = edits.filter(({ isRecount }) => !isRecount);
          expect(missingWords(outside(text, about), applyEdits(text, others)), finding.message).toEqual([]);
        }
      }
    }),
    RUNS,
  );
  expect(tried).toBeGreaterThan(RUNS.numRuns);
});

test("a safe fix, applied alone, removes its finding and changes no wording", LONG, () => {
  let tried = 0;
  fc.assert(
    fc.property(mutated(), (text) => {
      const document = read(text);
      const findings = check(document);
      for (const finding of findings) {
        // Frontmatter shows one fault at a time, so the next may have the same message on other text.
        const identityIn =
          (source) =>
          ({ rule, message, span }) =>
            `${rule} ${message} ${rule === "invalid-frontmatter" ? source.slice(span) : ""}`;
        const countIn = ({ source }, all) =>
          all.map(identityIn(source)).filter((each) => each === identityIn(document.source)(finding)).length;
        for (const { safety, edits } of checkedFixes(document, findings, finding, {})) {
          if (safety !== "safe") continue;
          tried++;
          const after = read(applyEdits(text, edits));
          expect(countIn(after, check(after)), finding.message).toBeLessThan(countIn(document, findings));
          expect(wordingOf(after)).toEqual(wordingOf(document));
        }
      }
    }),
    RUNS,
  );
  expect(tried).toBeGreaterThan(RUNS.numRuns / 20);
});

test("format loses no word, and fix-all none but those of what it reports", LONG, () => {
  fc.assert(
    fc.property(mutated(), (text) => {
      const document = read(text);
      expect(missingWords(text, applyEdits(text, format(document)))).toEqual([]);
      const marked = check(document)
        .map(({ span }) => text.slice(Math.max(0, span.start - 20), span.end + 20))
        .join(" ");
      // A fix may show an ignore comment to be unused.
      const lost = missingWords(
        text.replace(/<!-- skill-intake-ignore .*-->/g, ""),
        fixAll(document, {}).document.file.text,
      );
      expect(lost.filter((word) => !marked.includes(word))).toEqual([]);
    }),
    RUNS,
  );
});

test("a completion keeps the prose on both sides of a reference that is being typed", LONG, () => {
  const prose = fc.array(
    fc.constantFrom(
      "sow",
      "reap",
      "the beds",
      "it's",
      "beds'",
      '"early"',
      "**late**",
      "[x]",
      ":",
      "|",
      "`",
      ",",
      "(",
      '"',
    ),
    { maxLength: 5 },
  );
  const opening = fc.constantFrom(
    'answers["',
    "answers['",
    "answers[",
    'answers["Tone"] == "',
    "answers['Tone'] != '",
    'answers = { "',
    'answers = { "Tone": "',
    "\n\n[Elicitation complete]\n",
    "\n\n[Elicitation complete]\nTone: ",
  );
  let tried = 0;
  fc.assert(
    fc.property(prose, opening, prose, (before, typed, after) => {
      const head = `${wired(block({}, SECOND))}\nThen ${before.join(" ")} ${typed}`;
      const text = `${head} ${after.join(" ")}\n`;
      for (const { span, snippet, extraEdits = [] } of complete(read(text), head.length)) {
        tried++;
        expect(missingWords(text, applyEdits(text, [replace(span, withoutTabStops(snippet)), ...extraEdits]))).toEqual(
          [],
        );
      }
    }),
    RUNS,
  );
  expect(tried).toBeGreaterThan(RUNS.numRuns);
});
