import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/files";
import { block, plain, wired } from "../support/skills";

const FILE = "notes/SKILL.md";
const BROKEN = block({ type: '"single-select"' });
const findingsOf = (files) =>
  files.flatMap(({ path, diagnostics }) => diagnostics.map(({ rule }) => `${path} ${rule}`));

function link(folder, path, target) {
  mkdirSync(dirname(folder.path(path)), { recursive: true });
  symlinkSync(target, folder.path(path));
}

test.each([
  ["commands/sow.md", ["."]],
  ["commands/sow.md", [".gemini"]],
  ["commands/sow.md", ["commands", ".gemini"]],
  ["agents/sow.md", ["."]],
  ["skills/notes/sow.md", ["."]],
])("a skill that is a link to %s has a skill's checks, from %s", (real, roots) => {
  const folder = project({ [real]: "Sow the beans.\n", [`skills/${FILE}`]: plain("") });
  link(folder, ".gemini/skills/sow/SKILL.md", `../../../${real}`);
  expect(findingsOf(folder.report(...roots))).toEqual([".gemini/skills/sow/SKILL.md invalid-frontmatter"]);
});

test("many links to nothing end the report as one line, and a few are listed", () => {
  const folder = project({ [FILE]: wired(BROKEN) });
  for (const name of "abcdef") link(folder, `.gemini/skills/${name}/SKILL.md`, `../../../moved/${name}/SKILL.md`);
  link(folder, ".claude/skills/g/SKILL.md", "gone.md");
  const lines = folder
    .cli("check")
    .stdout.split("\n")
    .filter((line) => /: error /.test(line));
  expect(lines).toEqual([
    expect.stringContaining("unsupported-type"),
    expect.stringContaining(".claude/skills/g/SKILL.md:1:1"),
    expect.stringMatching(/^\.gemini\/skills: error dangling-skill: 6 skills .* under moved\./),
  ]);
  expect(findingsOf(folder.report()).length).toBe(8);
});

test.each([
  ["<!-- AUTO-GENERATED from SKILL.md.in - do not edit directly -->", '"SKILL.md.in"'],
  ["# Notes\n\n<!-- Made by tools/build.js; edit notes.json instead -->", '"notes.json"'],
  ["<!-- DO NOT EDIT -->", "its source"],
  ["_This file was automatically generated. Don’t edit it by hand._", "its source"],
  ["> **Note:** This file is generated from `src/notes.md`. Do not edit it.", '"src/notes.md"'],
])("a file marked %s is reported and not changed", (mark, origin) => {
  const text = wired(`${mark}\n\n${BROKEN}`);
  const folder = project({ [FILE]: text });
  expect(folder.report("--unsafe-fixes")[0].diagnostics).toMatchObject([{ message: expect.stringContaining(origin) }]);
  expect([folder.cli("format").status, folder.read(FILE)]).toEqual([0, text]);
});

test.each([
  "Do not edit generated files.",
  "Add `<!-- AUTO-GENERATED - do not edit -->` to each output.",
  "<!-- Do not edit the user's notes -->",
  "<!-- BEGIN generated: do not edit -->\nA list.\n<!-- END generated -->",
  "```\n<!-- Auto-generated. Do not edit. -->\n```",
])("%s does not mark the file", (text) => {
  expect(findingsOf(project({ [FILE]: wired(`${text}\n\n${BROKEN}`) }).report("--fix"))).toEqual([]);
});

test.each([
  ["<!-- Generated from notes.tmpl. Do not edit. -->", 1],
  ["<!-- The list below is auto-generated. Do not edit. -->", 0],
])("with %s as the last line, --fix leaves %i", (mark, left) => {
  const folder = project({ [FILE]: `${wired(`A.\n\nB.\n\nC.\n\n${BROKEN}`)}\n${mark}\n` });
  expect(findingsOf(folder.report("--fix"))).toHaveLength(left);
});

test("a generated stretch is not changed", () => {
  const text = wired(`A.\n\nB.\n\nC.\n\n<!-- BEGIN generated -->\n\n${BROKEN}\n\n<!-- END generated -->`);
  const folder = project({ [FILE]: text });
  expect([findingsOf(folder.report("--fix")), folder.read(FILE)]).toEqual([[`${FILE} unsupported-type`], text]);
});

test.each(["CHANGELOG.md", "docs/HISTORY.md", "RELEASE_NOTES.md", "CHANGELOG.zh.md", "changelog/1.2.md"])(
  "%s is not checked",
  (name) => {
    const menu = "Use AskUserQuestion: Which tree? Options: A) Oak B) Elm C) Ash D) Fir E) Yew\n";
    const folder = project({ [FILE]: plain("Update CHANGELOG.md."), [`notes/${name}`]: menu, "notes/trees.md": menu });
    expect(findingsOf(folder.report())).toEqual(["notes/trees.md too-many-options"]);
  },
);

test.each([
  ["Sizes are in `baskets`'s `references/sizes.md`.", false],
  ["From the baskets skill:\n\n- `references/sizes.md`", false],
  ["Read `references/lids.md` in the jars skill.", false],
  ["Read the jars skill's `references/lids.md`.", false],
  ["Each season, such as winter, has one.\n\n- `references/flasks.md`", false],
  ["```\nnotes/\n└── references/lids.md\n```", false],
  ["```\nHIGH scripts/leaky.py\n```", false],
  ["```sh\n# scripts/leaky.py:15: unused name\n```", false],
  ["Read `references/sizes.md`.", true],
  ["Read this skill's `references/lids.md`.", true],
  ["```\npython scripts/leaky.py\n```", true],
  ["```\nscripts/leaky.py --all\n```", true],
])("missing-file on %j: %s", (body, isMissing) => {
  const paths = [
    "baskets/references/sizes.md",
    "notes/winter/references/flasks.md",
    "notes/references/a.md",
    "notes/scripts/a.py",
  ];
  const folder = project({ [FILE]: plain(body), ...Object.fromEntries(paths.map((path) => [path, ""])) });
  expect(findingsOf(folder.report())).toEqual(isMissing ? [`${FILE} missing-file`] : []);
});
