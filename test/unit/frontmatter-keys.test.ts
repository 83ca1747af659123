import { expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { hover } from "../../server/core/features/hover";
import { FRONTMATTER_KEYS } from "../../server/core/hosts/frontmatter-keys";
import { allOf, TARGETS } from "../../server/core/hosts/targets";
import { withoutTabStops } from "../../server/core/notations/completion";
import { read, withCursor } from "../support/skills";

const skill = (lines) => `---\nname: notes\n${lines}\ndescription: Drafts notes.\n---\n\ncontext: none\n`;

function ask(feature, marked, besideVsCode = false) {
  const { text, offset } = withCursor(marked);
  return feature(read(text), offset, undefined, besideVsCode);
}

const labels = (marked, besideVsCode) => ask(complete, marked, besideVsCode).map(({ label }) => label);

function accepted(marked, wanted) {
  const { span, snippet } = ask(complete, marked).find(({ label }) => label === wanted);
  const { text } = withCursor(marked);
  return text.slice(0, span.start) + withoutTabStops(snippet) + text.slice(span.end);
}

test("the keys that are described are those that some host reads", () => {
  expect(new Set(FRONTMATTER_KEYS.keys())).toEqual(new Set(TARGETS.flatMap(({ keys }) => allOf(keys))));
});

test("a key that is written, even below the broken line, is not offered again", () => {
  const offered = labels(skill("con¦"));
  expect(offered).toContain("context");
  expect(offered.filter((label) => ["name", "description"].includes(label))).toEqual([]);
});

test.each([
  ["con¦", "context", "context: fork"],
  ["¦", "model", "model: "],
  ["mo¦dle: opus", "model", "model: opus"],
  ["effort: ¦", "high", "effort: high"],
  ["effort: h¦i", "high", "effort: high"],
])("%s completes to %s", (line, label, expected) => {
  expect(accepted(skill(line), label)).toBe(skill(expected));
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect(accepted(crlf(skill(line)), label)).toBe(crlf(skill(expected)));
});

test.each(["metadata:\n  con¦", "con¦tinued words", "license: ¦", "effort: ¦high or low"])(
  "nothing is offered in %j",
  (lines) => expect(labels(skill(lines))).toEqual([]),
);

test("hover names the hosts that read a key, and says when the upload refuses it", () => {
  expect(ask(hover, skill("ag¦ent: Explore")).markdown).toMatch(/subagent.*Read by Claude Code\. The upload/s);
  expect(ask(hover, skill("lic¦ense: MIT")).markdown).toMatch(/licence.*Read by claude\.ai and OpenCode\.$/s);
  expect(ask(hover, skill("").replace("context", "con¦text"))).toBeUndefined();
  expect(ask(hover, skill("metadata:\n  mo¦del: x"))).toBeUndefined();
});

test("beside VS Code, its own keys are not completed, and their hover adds only the hosts", () => {
  expect(labels(skill("¦"))).toContain("license");
  expect(labels(skill("¦"), true)).not.toContain("license");
  expect(labels(skill("¦"), true)).toContain("allowed-tools");
  expect(labels(skill("user-invocable: ¦"), true)).toEqual([]);
  expect(ask(hover, skill("lic¦ense: MIT"), true).markdown).toBe("Read by claude.ai and OpenCode.");
});
