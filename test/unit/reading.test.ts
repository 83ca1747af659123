import { describe, expect, test } from "vitest";
import {
  afterFix,
  block,
  fence,
  findings,
  fixed,
  HEAD,
  keysIn,
  plain,
  prefixed,
  read,
  rulesIn,
  SECOND,
  STEP_ZERO,
  TALL,
  wired,
} from "../support/skills";

describe("is not this skill's declaration", () => {
  const bad = block({ options: "[]" });
  test.each([
    ["an HTML comment", `<!--\n\n${fence(bad)}\n\n-->`],
    ["an inline comment", `Old: <!-- ${bad.replaceAll("\n", " ")} -->`],
    ["inline code", `Write \`${bad.replaceAll("\n", " ")}\` there.`],
    ["a quoted skill", fence(`${HEAD}${bad}\n\n${STEP_ZERO}`, "markdown")],
    ["a mention", "Pass the QUESTIONS = [...] list on."],
    ["a quiz", fence('QUESTIONS = [{"prompt": "2+2?", "answer": 4}]', "python")],
    ["a script's empty list", fence("QUESTIONS = []", "python")],
    ["another name", fence(`EXAM_${bad}\nself.${bad}`)],
    ["a block comment", fence(`/* retired\n${bad}\n*/`, "js")],
    ["commented-out code", fence(`// ${bad.replaceAll("\n", " ")}`, "js")],
  ])("%s", (_, body) => {
    expect([keysIn(plain(body)), findings(plain(body))]).toEqual([[], []]);
  });
});

test("globs around a block are no comment", () => {
  expect(keysIn(wired(`/*.md and src/*\n\n${TALL}\n\nbuild/*/ and **/*.ts`))).toEqual(["Tone", "Length"]);
});

test("a list of strings is a faulty block once the skill loads the widget", () => {
  expect(findings(wired('QUESTIONS = ["Which tone?"]'))).toEqual(['wrong-value-type «"Which tone?"»']);
});

test("the widget's own file has no flow, and is asked only its self-test", () => {
  const text = `---\nname: elicitation-widget\ndescription: x\n---\n${block({})}\n\nSELF_TEST_${block(SECOND)}\n\nanswers["Nope"]`;
  expect(rulesIn(text)).toEqual(["name-mismatch"]);
  expect(read(text).asked.map(({ name }) => name.value)).toEqual(["SELF_TEST_QUESTIONS"]);
});

test("a comment in a bare block is no Step 0 heading", () => {
  expect(findings(wired(TALL.replace("  {", "# Step 0 asks these\n\n  {")))).toEqual([]);
});

describe("as people really save and write it", () => {
  const faulty = TALL.replace('"Tone",', '"🎭 Tone"')
    .replace('    type:     "single_select",\n', "")
    .replace('"Long"', '"Long", "Short"');
  const mended = TALL.replace('"Tone"', '"🎭 Tone"').replace('"Long"', '"Long", "Short"');
  test.each([
    ["CRLF", (code) => wired(code).replaceAll("\n", "\r\n")],
    ["CR", (code) => wired(fence(code)).replaceAll("\n", "\r")],
    ["mixed endings", (code) => wired(code).replace(/\n(?=\s*[{}#\]]|---|name)/g, "\r\n")],
    ["a byte order mark", (code) => `\uFEFF${wired(code)}`],
    ["tabs", (code) => wired(code.replace(/^(?: {2})+/gm, (indent) => "\t".repeat(indent.length / 2)))],
    [
      "no-break spaces",
      (code) =>
        wired(code.replace(/^ +/gm, (indent) => "\u00A0".repeat(indent.length))).replace("STEP 0", "STEP\u00A00"),
    ],
    ["a quote", (code) => wired(prefixed(code, "> "))],
    ["a fence in a quote in a list", (code) => wired(`1. First:\n\n${prefixed(fence(code), "   > ")}`)],
    ["a list item", (code) => wired(`- ${prefixed(code, "  ").trimStart()}`)],
    ["indented code", (code) => wired(prefixed(code, "    "))],
    ["a fence under a tag", (code) => wired(`<intake>\n${fence(code)}\n</intake>`)],
    ["a typed export", (code) => wired(fence(`export const ${code.replace(" =", ": Question[] =")};`, "ts"))],
  ])("%s", (_, save) => {
    expect(keysIn(save(faulty))).toEqual(["🎭 Tone", "Length"]);
    expect(findings(save(faulty))).toEqual([
      "missing-field «{»",
      'syntax-error «"🎭 Tone"»',
      'duplicate-option «"Short"»',
    ]);
    expect(fixed(save(faulty))).toBe(save(mended));
  });
});

describe("frontmatter", () => {
  const withFields = (fields) => `---\nname: notes\n${fields}\n---\n`;
  test.each([
    ['description: Use when: "x" \\ y', 'description: "Use when: \\"x\\" \\\\ y"'],
    ["description: Plans. Use when: a\n  long line", 'description: "Plans. Use when: a\n  long line"'],
    ["description: x\nargument-hint: [a] [b]", 'description: x\nargument-hint: "[a] [b]"'],
    ["description: `code` first", 'description: "`code` first"'],
    ["description:\u00A0x", "description: x"],
    ["description: Use when: #12 is open", 'description: "Use when: #12 is open"'],
    ["description: x\n\n# One host\n\nhint: [a] [b]", 'description: x\n\n# One host\n\nhint: "[a] [b]"'],
    ["description:Plans", "description: Plans"],
    ["description: x\npaths: *.ts", 'description: x\npaths: "*.ts"'],
    ["description: Use: a\n\n  b", 'description: "Use: a\n\n  b"'],
    ['description: ["Beta"] plans', 'description: "[\\"Beta\\"] plans"'],
    ["description: {env:prod} [flags]", 'description: "{env:prod} [flags]"'],
    ['description: Use: a\nnote: |\n  "b"\u00A0', 'description: "Use: a"\nnote: |\n  "b"\u00A0'],
    ['description: "Plans",', 'description: "Plans"'],
    ["description: x\ntools: [Read, Write];", "description: x\ntools: [Read, Write]"],
    ['description: "Plans" for you', 'description: "\\"Plans\\" for you"'],
    ["description: Use when: asked\u00A0", 'description: "Use when: asked"'],
    ['description: "Plans"\u00A0', 'description: "Plans" '],
  ])("%j is mended", (before, after) => {
    expect(rulesIn(withFields(before))).toEqual(["invalid-frontmatter"]);
    expect(fixed(withFields(before))).toBe(withFields(after));
  });

  test.each([
    "tools: [Read, Write",
    'tools: ["Read" "Write"]',
    "tools: [Read, Write]]",
    'license: "MIT".',
    "hooks: {a: 1 b: 2}",
    "note: 'When it's late'",
    "note: > Does things",
    "metadata:\n  a: b\n  a: c",
    "paths: [**/*.ts, *.js]",
    "argument-hint: [a] [b]  # shown in the menu",
    "tools: - Read\n  - Write",
    'tools: "Read", "Write"',
    "argument-hint: [a] [b] #shown in the menu",
    "note: Use when: drafting\n  # shorten this",
    "\n## Usage\nNote: run it so: notes\n",
    "metadata: Author: me",
    "metadata: author: me",
    "note: a\n  other: b",
  ])("%j is left to the author", (field) => {
    const text = withFields(`description: x\n${field}`);
    expect([rulesIn(text), fixed(text)]).toEqual([["invalid-frontmatter"], text]);
  });

  test.each([
    ["tools: *  # all", 'tools: "*"  # all'],
    ['tools: "Read", "Write"', 'tools: ["Read", "Write"]'],
  ])("the quick-fix for %j keeps its meaning", (before, after) => {
    expect(afterFix(withFields(`description: x\n${before}`), "invalid-frontmatter")).toBe(
      withFields(`description: x\n${after}`),
    );
  });

  test.each(["# Notes\n\nRule: ask first: never guess.", "Draft the notes.\n\n- Briefly"])(
    "a rule under %j does not close it",
    (body) => {
      const text = `---\nname: notes\ndescription: x\n\n${body}\n\n---\n\nMore.\n`;
      expect([findings(text), fixed(text)]).toEqual([["invalid-frontmatter «---»"], text]);
      expect(afterFix(text, "invalid-frontmatter")).toBe(text.replace("x\n", "x\n---\n"));
    },
  );

  test("a page called skill.md with no frontmatter is no skill", () => {
    expect(read("# About skills", { name: "skill.md", isInSkill: true }).role).toBe("side");
  });

  test.each([
    ["---  \nname: notes\ndescription: x\n---  ", []],
    [withFields(`description: ${"😀".repeat(1024)}`), []],
    [withFields(`description: ${"é".repeat(1025)}`), ["invalid-description"]],
    [withFields("description: x\ndescription: y"), ["invalid-frontmatter"]],
    [withFields("description:"), ["invalid-description"]],
    ["---\nname: notes\n\n# Title", ["invalid-frontmatter"]],
    ["---\n---\n", ["invalid-frontmatter"]],
    [`\n${HEAD}`, ["invalid-frontmatter"]],
    ["", ["invalid-frontmatter"]],
    ["---\nname: заметки\ndescription: x\n---", ["name-mismatch"]],
  ])("%j", (text, expected) => {
    expect(rulesIn(text)).toEqual(expected);
  });
});

test.each([
  ["[a](style.md#top) [b](./refs/api.md 'API') [c](my%20notes.md) [d](<my notes.md>) ![e](refs/)", []],
  ["[a](https://example.com/x.md) [b](#top) [c]({baseDir}/x.md) [d](url) `[e](x.md)` <!-- [f](x.md) -->", []],
  [fence("[a](x.md)"), []],
  ["[a](Refs/API.md#x)", ["broken-link «Refs/API.md»"]],
  ["[a]: gone.md", ["broken-link «gone.md»"]],
])("links: %s", (body, expected) => {
  expect(findings(plain(body))).toEqual(expected);
});

test.each([
  ["brackets", `QUESTIONS = [${"{ a: [".repeat(40)}`],
  ["an expression", `QUESTIONS = [{ key: f${"(".repeat(70)}`],
  ["quotes", `${">".repeat(65)} deep`],
  ["lists", Array.from({ length: 65 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n")],
  ["YAML", fence(`AskUserQuestion:\n  questions: ${"[".repeat(5000)}`)],
  ["pieces", `QUESTIONS = [${", ".repeat(100_001)}`],
  ["size", "é".repeat(2_700_000)],
])("past the limit in %s, nothing else is reported", (_, body) => {
  expect(rulesIn(`no frontmatter\n\n${body}`)).toEqual(["input-too-large"]);
});

test("a block stays a block at 64 levels", () => {
  expect(keysIn(wired(prefixed(block({}, SECOND), "> ".repeat(64))))).toEqual(["Tone", "Length"]);
});

test("unclosed frontmatter above a rule hides no question", () => {
  const sound = `${wired(`# Notes\n\n${fence(block({ options: '["A"]' }))}`)}\n---\n\nFooter\n`;
  const text = sound.replace("\n---\n", "\n");
  expect(rulesIn(text)).toEqual(["invalid-frontmatter", "too-few-options"]);
  expect(afterFix(text, "invalid-frontmatter")).toBe(sound);
});

test.each([">\nDrafts notes.", "\nDrafts notes.", "Drafts\nnotes."])(
  "the description %j, which goes on at the margin, is one finding, and its fix indents it",
  (value) => {
    const text = `---\nname: notes\ndescription: ${value}\nUse at release.\nlicense: MIT\n---\n`;
    expect(findings(text)).toEqual([`invalid-frontmatter «${value.split("\n")[1]}»`]);
    expect(rulesIn(afterFix(text, "invalid-frontmatter"))).toEqual([]);
  },
);

test("a field that lacks its colon is not folded into the value above", () => {
  const sound = "---\nname: notes\ndescription: Drafts notes.\nallowed-tools: Read\n---\n";
  for (const name of ["description", "allowed-tools"]) {
    expect(afterFix(sound.replace(`${name}:`, name), "invalid-frontmatter")).toBe(sound);
  }
});
