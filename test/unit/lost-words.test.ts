import { describe, expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { check } from "../../server/core/lint/check";
import { checkedFixes } from "../../server/core/lint/checked-fixes";
import { fixAll } from "../../server/core/lint/fix-all";
import { withoutTabStops } from "../../server/core/notations/completion";
import { format } from "../../server/core/notations/widget/format";
import { applyEdits, replace } from "../../server/core/text/edit";
import {
  afterFix,
  block,
  call,
  fence,
  findings,
  fixed,
  keysIn,
  plain,
  question,
  read,
  rulesIn,
  SECOND,
  wired,
  withCursor,
} from "../support/skills";

const ANY = ["safe", "unsafe"];

describe("the engine", () => {
  const text = wired(`${block({})}\n\nOne typo, and more words.`);
  const span = { start: text.indexOf("typo"), end: text.indexOf("typo") + 4 };
  const fixesOf = (fix) =>
    check(read(text), {}, [{ id: "long-option", check: () => [{ span, fixes: () => [fix] }] }])[0].fixes();

  test("drops a fix that takes a word from outside its finding, unless it is about that word", () => {
    const edits = [replace({ ...span, end: text.indexOf(" words") }, "slip")];
    expect(fixesOf({ edits })).toEqual([]);
    expect(fixesOf({ edits, about: edits[0] })).toHaveLength(1);
    expect(fixesOf({ edits: [replace(span, "slip")] })).toHaveLength(1);
  });

  test("offers a safe fix that changes a label, or mends nothing, only as a choice", () => {
    const faulty = wired(block({ type: "" }));
    const document = read(faulty);
    const [finding] = check(document);
    const [fix] = finding.fixes();
    const at = faulty.indexOf("Formal");
    const safetyWith = (edits) =>
      checkedFixes(document, [finding], { ...finding, fixes: () => [{ ...fix, edits }] }, {})[0].safety;
    const rewording = { start: at, end: at, text: "Very " };
    expect([fix.edits, [...fix.edits, rewording], []].map(safetyWith)).toEqual(["safe", "choice", "choice"]);
  });

  test("fixes any number of labels, each with its references", () => {
    const rows = Array.from({ length: 45 }, (_, row) => ({
      key: `"Row ${row}"`,
      question: `"Row ${row}?"`,
      options: '["P | s", "B"]',
    }));
    const body = `${block(...rows)}\n\n${rows.map(({ key }) => `answers[${key}] == "P | s"`).join("\n")}`;
    expect(fixAll(read(wired(body)), {}, ANY)).toMatchObject({ count: 45, diagnostics: [], isUnfinished: false });
  });
});

describe("a comment that is not closed", () => {
  const rest = `${fence(block({ options: '["A", "One two three four five"]' }))}\n\nUse answers["Tone"].`;

  test.each(["->", "--", "-- >", "--!>", "—>", ">", "→", "==>", "--/>", "--&gt;", "--)", ""])(
    "with the closer %j hides only its line",
    (closer) => {
      for (const later of ["", "\n\n<!-- A later note -->", "\n\nA --> B"]) {
        const text = wired(`<!-- skill-intake-ignore long-option -- product names ${closer}\n${rest}${later}`);
        expect([rulesIn(text), keysIn(text), fixed(text, ANY)]).toEqual([["unclosed-comment"], ["Tone"], text]);
        const closed = afterFix(text, "unclosed-comment");
        expect([rulesIn(closed), /product names +--> ?\n/.test(closed)]).toEqual([[], true]);
      }
    },
  );

  test("is reported for a note too, and not where it is only shown", () => {
    expect(findings(plain("<!-- A note\n\nMore."))).toEqual(["unclosed-comment «<!--»"]);
    expect(rulesIn(plain(`Open it with \`<!--\`.\n\n${fence("<!-- html")}`))).toEqual([]);
  });

  test.each([
    ["IGNORE long-option -> Keep this. <!-- A note -->", "->"],
    ["IGNORE long-option\n\nKeep this, plan --> build.", "<!--"],
    ["| a | b |\n|--|--|\n| x IGNORE long-option -> | keep |\n| c --> | d |", "->"],
    ["IGNORE-file ->\nKeep this.", "->"],
    ["<!-- A note ->\n\nKeep this.\n\n<!-- Another -->", "->"],
  ])("is one finding in %j", (body, marked) => {
    const text = plain(body.replace("IGNORE", "<!-- skill-intake-ignore"));
    expect([findings(text), fixed(text, ANY)]).toEqual([[`unclosed-comment «${marked}»`], text]);
  });

  test("an unused comment that an arrow in a sentence closes is removed only by choice", () => {
    const text = plain("<!-- skill-intake-ignore long-option -- a reason. Go from plan --> build");
    expect([rulesIn(text), fixed(text, ANY)]).toEqual([["unused-suppression"], text]);
  });

  test("an unused comment over several lines is removed only by choice", () => {
    const text = plain("<!-- skill-intake-ignore long-option -- a reason\nthat wraps -->\nText.");
    expect([rulesIn(text), fixed(text, ANY)]).toEqual([["unused-suppression"], text]);
  });
});

describe("frontmatter", () => {
  const skill = (yaml) => `---\n${yaml}\n---\n\nBody.\n`;

  test.each([
    "name: notes\ndescription: Plans the work. Use it after the\ntools:brainstorming skill has run.",
    "name: notes\ndescription: Plans the work. Use it after\nmy-plugin:brainstorm.",
    "name: notes\ndescription: Drafts notes. Use when: a tag is\ncut or a release ships.",
    "name: notes\ndescription: Does x\nallowed-tools: Read\n  - Grep: y",
    "name: notes\ndescription: Plans the work after the\ncontext:save skill has run.",
    "name: notes\ndescription: Brainstorm\ntools:brainstorming first.",
    "name: notes\ndescription: |\n  Plans\ntools:brainstorming first.",
    'name: notes\ndescription: "Plans the work after the\ntools:brainstorming skill has run."',
    "name: notes\ndescription: [Beta] Plans the work after the\ntools:brainstorming skill has run.",
    "name: notes\ndescription: 作業を計画します\ntools:brainstorming の後に使う。",
    "name: other-name\ndescription: Does x",
    "name: Other Name\ndescription: Does x",
  ])("is not changed unasked: %j", (yaml) => {
    expect([rulesIn(skill(yaml)).length, fixed(skill(yaml), ANY)]).toEqual([1, skill(yaml)]);
  });

  test.each([
    ["Plans the work. Use it after the", "tools:brainstorming skill has run."],
    ["Drafts notes. Use when: a tag is", "cut or a release ships."],
  ])("a wrapped description is mended whole: %s", (first, second) => {
    const after = afterFix(skill(`name: notes\ndescription: ${first}\n${second}`), "invalid-frontmatter");
    expect(read(after).frontmatter.fields[1].value.value).toBe(`${first} ${second}`);
  });

  test.each(["model:opus", "allowed-tools:Read, Grep", "license:Apache 2.0"])("%s gets its space", (line) => {
    const above = "name: notes\ndescription: Plans the work\n";
    expect(fixed(skill(above + line))).toBe(skill(above + line.replace(":", ": ")));
  });

  test("a cramped description that holds a colon is not called missing", () => {
    const after = afterFix(skill("name: notes\ndescription:Use when: a tag is cut"), "invalid-description");
    expect(after).toBe(skill('name: notes\ndescription: "Use when: a tag is cut"'));
  });

  test("what does not fit a description moves into the body", () => {
    const after = afterFix(
      skill(`name: notes\ndescription: ${"Sow the seed. ".repeat(80)}Then reap.`),
      "invalid-description",
    );
    expect([rulesIn(after), after.match(/Sow the seed/g).length, after.includes("Then reap.\n\nBody.")]).toEqual([
      [],
      80,
      true,
    ]);
  });
});

test("a link in the wrong case keeps its escapes", () => {
  const folder = { name: "notes", list: () => ["notes (v2.md", "c#.md", "100%.MD"] };
  const { document } = fixAll(read(plain("[a](Notes%20%28v2.md) [b](C%23.md) [c](100%25.md)"), { folder }), {}, ANY);
  expect(document.file.text).toBe(plain("[a](notes%20%28v2.md) [b](c%23.md) [c](100%25.MD)"));
});

test.each(["a%3Ab", "a%7Cb", "a%60b", "a%5B1%5D", "a%26amp;", "a%09b", "a%C2%A0b", "%40a"])("so does %s", (name) => {
  const folder = { name: "notes", list: () => [`${decodeURIComponent(name)}.md`] };
  const { document } = fixAll(read(plain(`[a](${name}.MD)`), { folder }), {}, ANY);
  expect(document.file.text).toBe(plain(`[a](${name}.md)`));
});

test("a link with Markdown's own escapes resolves", () => {
  const folder = { name: "notes", list: () => ["a&b.md", "a-b.md"] };
  expect(check(read(plain("[a](a&amp;b.md) [b](a\\&b.md) [c](a\\-b.md)"), { folder }))).toEqual([]);
});

test.each([
  'QUESTIONS = [{"key": "name", "prompt": "Name?", "default": "x"}]',
  'QUESTIONS = [{"key": "q1", "question": "Capital?", "options": ["Paris", "Rome"]}]\nrandom.shuffle(QUESTIONS)',
  'QUESTIONS = [{"type": "select", "name": "x", "message": "Which?", "choices": ["A", "B"]}]',
  'QUESTIONS = ["Why?", "When?"]',
])("a script's data is no block, alone or beside one: %j", (code) => {
  expect(rulesIn(plain(fence(code, "python")))).toEqual([]);
  expect(rulesIn(wired(`${block({})}\n\n${fence(code, "python")}`))).toEqual([]);
});

test("a field that holds a note is removed only by choice", () => {
  const text = wired(block({ hint: '"Ask the owner first"' }));
  expect([rulesIn(text), fixed(text, ANY)]).toEqual([["unknown-field"], text]);
});

describe("splitting a call", () => {
  const asked = call(...[0, 1, 2, 3, 4, 5].map((index) => `question: "Q ${index}?", options: ["A", "B"]`));
  const withUse = (use) =>
    plain(asked.replace("AskUser", "const r = await AskUser").replace("] })\n", `] });\n${use}\n`));

  test("takes the reads of moved answers along", () => {
    const after = fixed(withUse('use(r.answers["Q 0?"], r.answers["Q 5?"], r["Q 4?"]);'), ANY);
    expect(after).toContain('use(r.answers["Q 0?"], r2.answers["Q 5?"], r2["Q 4?"]);');
    expect(after).toContain("const r2 = await");
  });

  test("takes along a read in a function above, and stops where the variable is used again", () => {
    const text = withUse('r = other();\nuse(r["Q 5?"]);').replace("const r", 'const last = () => r["Q 5?"];\nlet r');
    expect(fixed(text, ANY).match(/\w+(?=\["Q 5)/g)).toEqual(["r2", "r"]);
  });

  test.each(["const r: Reply = ", "r: dict = ", "this.r = ", "const $r = ", "réponse = ", "r <- ", "r = await\n  "])(
    "is not done after %j",
    (lead) => {
      const text = plain(asked.replace("AskUser", `${lead}AskUser`));
      expect([rulesIn(text), fixed(text, ANY)]).toEqual([["too-many-questions"], text]);
    },
  );

  test.each([
    "save(r);",
    "save({ ...r });",
    "use(r.answers[name]);",
    "const r2 = 1;",
    'r = merge(r);\nuse(r["Q 5?"]);',
    'if (x) r = null;\nuse(r["Q 5?"]);',
    'if (x) {\n  r = null;\n}\nuse(r["Q 5?"]);',
    'list.map(r => 1);\nuse(r["Q 5?"]);',
  ])("is not done before %s", (use) => {
    expect(fixed(withUse(use), ANY)).toBe(withUse(use));
  });
});

test.each([
  fence(`src = 'QUESTIONS = [${question()}]'`, "python"),
  `a | b\n--|--\nQUESTIONS = [${question()}] | x`,
  `| a |\n|--|\n| QUESTIONS = [${question()}] |`,
  `Heading: QUESTIONS = [${question()}] and more`,
])("format leaves a block that shares its line: %j", (body) => {
  expect([keysIn(wired(body)), format(read(wired(body)))]).toEqual([["Tone"], []]);
});

describe("completion", () => {
  const results = (line) => {
    const { text, offset } = withCursor(wired(`${block({}, SECOND)}\n\n${line}`));
    const start = text.indexOf(line.replace("¦", ""));
    return complete(read(text), offset).map(
      ({ span, snippet }) =>
        applyEdits(text, [replace(span, withoutTabStops(snippet))])
          .slice(start)
          .split("\n\n")[0],
    );
  };

  test.each([
    ['Write in answers["¦ and close with **"Thanks"**.', 'Write in answers["Tone"] and close with **"Thanks"**.'],
    ["Write in answers['¦ for the user's sake.", "Write in answers['Tone'] for the user's sake."],
    ["Write in answers['¦ for the users' sake.", "Write in answers['Tone'] for the users' sake."],
    ['If answers["Tone"] == "¦ then say ("hi").', 'If answers["Tone"] == "Formal" then say ("hi").'],
    ['Write in answers["¦ then see answers["Length"].', 'Write in answers["Tone"] then see answers["Length"].'],
    ['Write in answers["To¦n of voice"].', 'Write in answers["Tone"].'],
  ])("keeps the prose in %s", (line, expected) => {
    expect(results(line)[0]).toBe(expected);
  });

  test.each([
    "[Elicitation complete]\n¦Then go on with the plan.",
    "[Elicitation complete]\nThen go on¦",
    "[Elicitation complete]\nTone: ¦is what the user picked, so keep to it",
    fence("AskUserQuestion:\n  question: Which?\n  options:\n    - ¦Peas now\n    - Beans"),
    fence("AskUserQuestion:\n  question: Which?\n  ¦note to self"),
    "Q¦",
    "Some prose, and\nQUEST¦",
  ])("offers nothing in %j", (line) => {
    expect(results(line)).toEqual([]);
  });
});
