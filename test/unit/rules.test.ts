import { describe, expect, test } from "vitest";
import { check } from "../../server/core/lint/check";
import { RULES } from "../../server/core/lint/rules";
import { block, findings, plain, read, rulesIn, SECOND, wired } from "../support/skills";

function readExample(example) {
  if (typeof example !== "string") return read(plain(""), example);
  return read(example.startsWith("---") ? example : plain(example));
}

describe.each(RULES.map((rule) => [rule.id, rule]))("%s", (id, rule) => {
  test("reports its bad example, with the fix it promises", () => {
    const found = check(readExample(rule.bad), rule.bad.surroundings).filter((finding) => finding.rule === id);
    expect(found.map(({ severity }) => severity)).toEqual([rule.level]);
    expect((found[0].fixes?.().length ?? 0) > 0).toBe(rule.fix !== undefined);
  });

  test("accepts its good example", () => {
    // An example shows only the block, not the step that hands it over.
    const levels = id === "missing-step-zero" ? {} : { "missing-step-zero": "off" };
    expect(check(readExample(rule.good), { ...rule.good.surroundings, levels })).toEqual([]);
  });
});

test.each([
  { question: '"最初に何を植えますか？"' },
  { question: '"ما هو المحصول الأول؟"' },
  { question: '"आप क्या बना रहे हैं।"' },
  { question: '"คุณกำลังสร้างอะไร"' },
  { question: '"Pick a tone."' },
  { question: '"Which tone? (pick one)"' },
  { question: '"Which tone? 🎭"' },
  { question: `"Is it \\"formal?\\""` },
  { question: '"Is the budget above 100?"' },
  { question: '"Which “tone” -- if any // at all -- fits?"' },
  { options: '["Peas / beans & sweet corn", "Ratio 3:1"]' },
  { options: `['It\\'s fine', "Don't know"]` },
  { options: '["C#", "C++"]' },
])("is silent on %j", (changes) => {
  expect(findings(wired(block(changes)))).toEqual([]);
});

test.each([
  [{ key: '"Café"' }, { ...SECOND, key: '" cafe\u0301 "' }, 'duplicate-key «" cafe\u0301 "»'],
  [{ key: '"Tone: main"' }, SECOND, 'ambiguous-payload «"Tone: main"»'],
  [{ options: '["A\\nB", "C"]' }, SECOND, 'ambiguous-payload «"A\\nB"»'],
  [{ options: "[1, 'Two']" }, SECOND, "wrong-value-type «1»"],
  [{ options: "tones.map(t => t.name)" }, SECOND, "wrong-value-type «tones.map(t => t.name)»"],
  [{ question: '"Which " + noun + "?"' }, SECOND, 'wrong-value-type «"Which " + noun + "?"»'],
  [{ options: '[["A", "B"]]' }, SECOND, 'wrong-value-type «["A", "B"]»'],
  [{ key: "", Key: '"Tone"' }, SECOND, "unknown-field «Key»"],
  [{ question: "Which tone, if any?" }, SECOND, "syntax-error «Which tone, if any?»"],
  [{ options: "[]" }, SECOND, "too-few-options «options»"],
])("%j gives one finding, on the smallest range", (first, second, expected) => {
  expect(findings(wired(block(first, second)))).toEqual([expected]);
});

test("a fault in one rule is reported, and the other rules still run", () => {
  const broken = { ...RULES[0], id: "broken", check: () => JSON.parse("{") };
  const found = check(read(wired(block({ type: "" }))), {}, [broken, ...RULES]);
  expect(found.map(({ rule }) => rule)).toEqual(["internal-error", "missing-field"]);
  expect(found[0].message).toContain("the rule broken");
});

test("a configured level replaces the rule's, and off removes it", () => {
  const text = wired(block({ type: "", question: '"Tone"' }));
  expect(check(read(text), { levels: { "missing-field": "hint" } })[0].severity).toBe("hint");
  expect(rulesIn(text, { "missing-field": "off" })).toEqual(["incomplete-question"]);
});
