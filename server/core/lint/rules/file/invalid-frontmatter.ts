import type { LoadFault } from "../../../hosts/loading";
import { frontmatterField } from "../../../markdown/frontmatter";
import { addFrontmatter } from "../../../notations/skill-opening";
import type { Node } from "../../../syntax/tree";
import { type Fix, insert, remove } from "../../../text/edit";
import type { Text } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { frontmatter } from "../examples";
import { exactly, repeats } from "../repeats";
import { notYaml } from "./frontmatter/not-yaml";
import { yamlFaultsOf } from "./yaml-faults";

export const invalidFrontmatter: Rule<"invalid-frontmatter"> = {
  id: "invalid-frontmatter",
  level: "error",
  summary: "The frontmatter is missing, unclosed or not valid YAML.",
  explanation:
    "Some hosts repair broken frontmatter, and others silently skip the skill. The message says which do what. The usual cause is `: ` inside a description that has no quotes, and adding the quotes is a safe fix. `metadata` that is text or a list is reported too, because Codex skips such a skill. An unknown key is not reported, because hosts keep adding keys.",
  fix: "safe",
  leavesUnread: true,
  bad: frontmatter("notes", "Drafts release notes. Use when: a tag is cut."),
  good: frontmatter("notes", '"Drafts release notes. Use when: a tag is cut."'),
  *check(document) {
    const { frontmatter: header, source } = document;
    if (!header) return;
    const { state, opening, parsed, bodyStart } = header;
    if (state === "missing") {
      const span = { start: opening.start, end: source.lineEnd(opening.start) };
      yield {
        span,
        message: 'A skill must start with frontmatter: "name" and "description" between two lines of ---.',
        loadFaults: ["no-frontmatter"],
        isKnownToVsCode: true,
        fixes: () => [{ title: "Add frontmatter", safety: "choice", edits: [addFrontmatter(document)] }],
      };
    } else if (state === "unclosed") {
      const edits = [insert(bodyStart, `---${source.eolAt(bodyStart)}`)];
      yield {
        span: opening,
        message: "This frontmatter is never closed. Add a line of --- after its last field.",
        loadFaults: ["unclosed-frontmatter"],
        fixes: () => (bodyStart > opening.end ? [{ title: "Close it before the text", safety: "choice", edits }] : []),
      };
    } else if (state === "late") {
      const edits = [remove({ start: source.text.startsWith("\uFEFF") ? 1 : 0, end: opening.start })];
      const message = "Hosts look for frontmatter only at the very start. Remove the white space before it.";
      const fixes = (): Fix[] => [{ title: "Remove the white space", safety: "safe", edits }];
      yield { span: opening, message, loadFaults: ["late-frontmatter"], fixes };
    } else if (parsed && !header.isSound) {
      yield { ...notYaml(source, header, parsed), loadFaults: yamlFaultsOf(document) };
    } else {
      let loadFaults: LoadFault[] | undefined;
      for (const [name, first] of repeatedKeys(parsed?.root)) {
        const message = `The frontmatter already has ${quoted(name.value)}, and YAML allows a key once. Remove one.`;
        loadFaults ??= yamlFaultsOf(document);
        yield { span: name, message, loadFaults, related: { span: first, message: "The first one" } };
      }
      const metadata = frontmatterField(header, "metadata")?.value;
      if (metadata && metadata.kind !== "object" && !/^(?:null|~)?$/i.test(source.slice(metadata))) {
        const message = '"metadata" must hold keys with their values, each on an indented line of its own.';
        yield { span: metadata, message, severity: "warning", loadFaults: ["metadata-not-map"] };
      }
    }
  },
};

function repeatedKeys(node: Node | undefined): [Text, Text][] {
  if (node?.kind !== "object") return node?.kind === "list" ? node.items.flatMap(repeatedKeys) : [];
  return [
    ...repeats(
      node.fields.map(({ name }) => name),
      exactly,
    ),
    ...node.fields.flatMap(({ value }) => repeatedKeys(value)),
  ];
}
