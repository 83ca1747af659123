import { describe, expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { hover } from "../../server/core/features/hover";
import { occurrences } from "../../server/core/features/navigation";
import { rename } from "../../server/core/features/rename";
import { replyTo } from "../../server/core/intake/reply";
import { applyEdits } from "../../server/core/text/edit";
import { block, fence, findings, plain, read, wired, withCursor } from "../support/skills";

const PROSE = "Use AskUserQuestion:\n\n> Which crop?\n\n- A) Peas\n- B) Kale\n- C) Leeks (Recommended)";
const OPTIONS = ["Peas", "Kale", "Leeks"].map((label) => `{ label: "${label}", description: "Sow" }`);
const CALL = fence(
  `AskUserQuestion({ questions: [{ question: "Which crop?", header: "Crop", options: [${OPTIONS.join(", ")}] }] })`,
);
const YAML = fence(
  'AskUserQuestion:\n  question: "Which crop?"\n  header: Crop\n  options:\n    - label: Peas\n      description: Sow\n    - label: Kale\n      description: Sow',
);
const after = (text, question = PROSE) => plain(`${question}\n\n${text}`);
const widget = (text) => wired(`${block({})}\n\n${text}`);

test.each([
  ["If B: net it.", ["Kale"]],
  ["If A-C: sow.", ["Peas", "Kale", "Leeks"]],
  ["**If [A] or [B]:** sow.", ["Peas", "Kale"]],
  ["Default to B. For A, build a trellis.", ["Kale", "Peas"]],
  ["RECOMMENDATION: Choose B because it is hardy.", ["Kale"]],
  ['If "Leeks": earth up.', ["Leeks"]],
  ["If the user picks Kale, net it.", ["Kale"]],
  ["- **Kale**: net it.", ["Kale"]],
  ["For options 1-2, order the seed.", ["Peas", "Kale"]],
  ["Plan B is to wait. A frost may come, and if I see one I stop. Vitamin C helps.", []],
  [`${fence("if A: pass", "python")}\n\n<!-- If B: old -->`, []],
  [`${"Dig. ".repeat(200)}\n\n- **Kale**: a brassica`, []],
])("the branches in %j", (text, expected) => {
  expect(
    read(after(text))
      .branches()
      .map(({ option }) => option.label.value.split(" ")[0]),
  ).toEqual(expected);
});

test.each([
  [after("If A: stake.\nIf D: rest."), ["unknown-option «D»"]],
  [after("If B-E: rest."), ["unknown-option «E»"]],
  [after('If "Chard": thin.'), ["unknown-option «Chard»"]],
  [after('If "Chard": thin.', CALL), ["unknown-option «Chard»"]],
  [after('If "Other": ask what. If X: stop.'), []],
  [after("## Later\n\nIf A, dig. If D, rest."), []],
  [after("Then offer A) now, B) soon, C) later or D) never.\n\nIf D: rest."), []],
  [widget('If Tone is "Warm", smile.'), ["unknown-answer-value «Warm»"]],
  [widget('If `Tone` = "Casual" or "Dry", smile.'), ["unknown-answer-value «Dry»"]],
  [widget('If the tone is "off", or if Size is "Big", stop.'), []],
])("a stale branch is reported, and nothing else (%#)", (text, expected) => {
  expect(findings(text).filter((finding) => finding.startsWith("unknown-"))).toEqual(expected);
});

test("one word in bold is no branch for a label that only starts with it", () => {
  expect(read(after("**Kale**: a brassica.", PROSE.replace("Kale", "Kale and chard"))).branches()).toEqual([]);
});

describe("a branch is a symbol", () => {
  const at = (marked) => {
    const { text, offset } = withCursor(marked);
    return [read(text), offset];
  };

  test.each([
    [after('If "Ka¦le": net it. If B: wait.'), "Chard", ["B) Chard", 'If "Chard": net it. If B:']],
    [after("If ¦C: earth up."), "D", ["D) Leeks", "If D:"]],
    [after('If "Le¦eks": earth up.'), "Onions", ["C) Onions (Recommended)", 'If "Onions"']],
    [after('If "Ka¦le": net it.', CALL), "Chard", ['label: "Chard"', 'If "Chard"']],
    [widget('If Tone is "Cas¦ual", smile.'), "Easy", ['"Formal", "Easy"', 'Tone is "Easy"']],
    [widget('If To¦ne is "Casual" or "Formal", smile.'), "Voice", ['"Voice"', "If Voice is"]],
  ])("that is renamed with its option (%#)", (marked, name, expected) => {
    const [document, offset] = at(marked);
    const renamed = applyEdits(document.file.text, rename(document, offset, name)[0].edits);
    for (const part of expected) expect(renamed).toContain(part);
  });

  test("that leads to its option and shows it", () => {
    const [document, offset] = at(after('If ¦B: net it. If "Kale": wait.'));
    const { declaration, references } = occurrences(document, offset);
    expect([declaration, ...references].map(({ span }) => document.source.slice(span))).toEqual(["B", "B", "Kale"]);
    expect(hover(document, offset).markdown).toMatch(/\*\*B\\?\) Kale\*\*/);
  });

  test.each([
    [after("If ¦"), ["A", "B", "C"]],
    [after('If "¦', CALL), ["Peas", "Kale", "Leeks"]],
    [widget('If Tone is "¦'), ["Formal", "Casual"]],
  ])("that completes (%#)", (marked, expected) => {
    expect(complete(...at(marked)).map(({ label }) => label)).toEqual(expected);
  });
});

test.each([
  [after("If A: stake. If B: net.\nUnless A: rest."), "Kale", ["If B: net.", "Unless A: rest."]],
  [after('If "Peas": stake.\nIf "Kale": net.', CALL), "Kale", ['If "Kale": net.']],
  [after('If "Peas": stake.\nIf "Kale": net.', YAML), "Peas", ['If "Peas": stake.']],
  [widget('If Tone is "Formal", bow.\nIf Tone is "Casual", wave.'), "Casual", ['If Tone is "Casual", wave.']],
])("Submit shows the branches that the answer takes (%#)", (text, label, expected) => {
  expect(replyTo(read(text), 0, [[label]]).uses[0].lines.map((line) => line.text)).toEqual(expected);
});
