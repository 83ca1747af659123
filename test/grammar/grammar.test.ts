import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { installCodeServer } from "../../scripts/editor/install.mjs";
import { ROOT } from "../support/files";
import { fence, prefixed, TALL } from "../support/skills";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const [ours] = readJson(join(ROOT, "package.json")).contributes.grammars;
let registry;

// The host grammars are VS Code's own, from the editor that the other tests run in.
beforeAll(async () => {
  const extensions = join((await installCodeServer()).root, "lib/vscode/extensions");
  const paths = {
    [ours.scopeName]: join(ROOT, ours.path),
    "text.html.markdown": join(extensions, "markdown-basics/syntaxes/markdown.tmLanguage.json"),
    "text.html.markdown.prompt": join(extensions, "prompt-basics/syntaxes/prompt.tmLanguage.json"),
    "source.js": join(extensions, "javascript/syntaxes/JavaScript.tmLanguage.json"),
  };
  await oniguruma.loadWASM(readFileSync(join(ROOT, "node_modules/vscode-oniguruma/release/onig.wasm")));
  registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => (paths[scope] ? readJson(paths[scope]) : null),
    getInjections: (scope) => (ours.injectTo.includes(scope) ? [ours.scopeName] : []),
  });
});

describe.each(ours.injectTo)("in %s", (scope) => {
  /** The scopes at the first occurrence of each needle. */
  async function scopesAt(text, ...needles) {
    const grammar = await registry.loadGrammar(scope);
    let state = textmate.INITIAL;
    const lines = text.split("\n").map((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return { line, tokens };
    });
    return needles.map((needle) => {
      const { line, tokens } = lines.find((each) => each.line.includes(needle));
      return tokens.findLast(({ startIndex }) => startIndex <= line.indexOf(needle)).scopes.join(" ");
    });
  }

  const code = TALL.replace("fits?", "-- fits?").replace("},", "}, -- a note\n");
  test.each([
    ["bare", `Intro.\n${code}`],
    ["fenced", fence(code)],
    ["in JavaScript", fence(`const ${code};`, "js")],
    ["in a list", `- Item\n\n${prefixed(fence(code), "  ")}`],
    ["in a quote", prefixed(code, "> ")],
  ])("colours a block %s", async (_, text) => {
    const [name, field, string, comment, later, after] = await scopesAt(
      `${text}\n\nAfterwards.`,
      "QUESTIONS",
      "key",
      "fits",
      "a note",
      "Long",
      "Afterwards",
    );
    expect(name).toContain("variable.other.constant.skill-intake");
    expect(field).toContain("property-name");
    expect([string, later]).toEqual([
      expect.stringMatching(/string.quoted.skill-intake$/),
      expect.stringMatching(/string.quoted.skill-intake$/),
    ]);
    expect(comment).toContain("comment.line.skill-intake");
    expect(after).not.toContain("skill-intake");
  });

  test.each([
    'QUESTIONS = [\n  { key: "Tone',
    'QUESTIONS = [\n  { options: ["A",',
    "QUESTIONS = [\n  /* note",
    "QUESTIONS = [\n  <!-- note",
  ])("%j does not colour the rest", async (open) => {
    for (const text of [`${open}\n\n## Heading\n\nProse.`, `${fence(open)}\n\n## Heading\n\nProse.`]) {
      const [heading, prose] = await scopesAt(text, "Heading", "Prose");
      expect(heading).toContain("markup.heading");
      expect(heading + prose).not.toContain("skill-intake");
    }
  });

  test.each(["", "  "])("colours a question that is commented out the Markdown way, at %j", async (indent) => {
    const text = fence(TALL.replace("},\n", `},\n${indent}<!-- { key: "Voice",\n  question: "Whose?" }, -->\n`));
    const [opener, inside, later] = await scopesAt(text, "<!--", "Whose", "Long");
    for (const scopes of [opener, inside]) expect(scopes).toMatch(/comment.block.skill-intake$/);
    expect(later).toMatch(/string.quoted.skill-intake$/);
  });

  test("leaves prose, inline code and comments alone", async () => {
    const scopes = await scopesAt('The `QUESTIONS = ["one"]` list.\n\n<!--\nQUESTIONS = ["two"]\n-->', "one", "two");
    expect(scopes.join()).not.toContain("skill-intake");
  });
});
