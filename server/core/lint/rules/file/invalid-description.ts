import { LONGEST_LISTED } from "../../../hosts/loading";
import { frontmatterField } from "../../../markdown/frontmatter";
import { stringLiteral } from "../../../syntax/quotes";
import { asString } from "../../../syntax/tree";
import { type Fix, insert, replace } from "../../../text/edit";
import { characterCount } from "../../../text/words";
import type { Rule } from "../../rule";
import { frontmatter } from "../examples";

const KEY = "description:";
const MAX_LENGTH = 1024;

export const invalidDescription: Rule<"invalid-description"> = {
  id: "invalid-description",
  level: "error",
  summary: "`description` is missing or longer than 1,024 characters.",
  explanation:
    "A host chooses a skill by its description. The Agent Skills specification sets the limit: an upload is refused above it, and Claude Code cuts a description at 1,536 characters. The limit counts characters, not bytes.",
  fix: "choice",
  waitsForOthers: true,
  bad: "---\nname: notes\n---",
  good: frontmatter(),
  *check({ frontmatter: header, source }) {
    if (!header) return;
    const field = frontmatterField(header, "description");
    const text = asString(field?.value)?.value.trim() ?? "";
    const length = text.length > MAX_LENGTH ? characterCount(text) : text.length;
    // With ": " further on in its line, this is sound YAML with a very long key.
    const cramped = field ? undefined : header.fields.find(({ name }) => source.text.startsWith(KEY, name.start));
    if (cramped) {
      const span = { start: cramped.start, end: cramped.start + KEY.length };
      const line = { start: span.end, end: source.lineEnd(span.end) };
      const edits = [replace(line, ` ${stringLiteral(source.slice(line).trimEnd())}`)];
      yield {
        span,
        message: "YAML needs a space after this colon. Add one, and put the description in quotes.",
        loadFaults: ["no-description"],
        fixes: () => (cramped.end > line.end ? [] : [{ title: "Add a space and quotes", safety: "choice", edits }]),
      };
    } else if (field && length > MAX_LENGTH) {
      const message = `The description has ${length} characters, and the limit is ${MAX_LENGTH}. Cut ${length - MAX_LENGTH}, or move them into the body.`;
      const fixes = (): Fix[] => {
        const fitting = [...text].slice(0, MAX_LENGTH).join("");
        const kept = /[.!?。]/.test(fitting)
          ? fitting.replace(/(?<=[.!?。])[^.!?。]*$/, "")
          : fitting.replace(/\s\S*$/, "");
        const paragraph = `\n${text.slice(kept.length).trim()}\n`.replaceAll("\n", source.eolAt(0));
        const lead = source.startsLine(header.bodyStart) ? "" : source.eolAt(0);
        const edits = [
          replace(field, `description: ${stringLiteral(kept)}`),
          insert(header.bodyStart, lead + paragraph),
        ];
        return [{ title: "Move what does not fit into the body", safety: "choice", edits }];
      };
      const fault = length > LONGEST_LISTED ? "very-long-description" : "long-description";
      yield { span: field.name, message, loadFaults: [fault], fixes };
    } else if (field?.value && field.value.kind !== "string") {
      const message = "The description must be text. Put it in quotes.";
      yield { span: field.value, message, loadFaults: ["description-not-text"] };
    } else if (field && !field.value && /^\s*#/.test(source.text.slice(field.end, source.lineEnd(field.end)))) {
      yield {
        span: field.name,
        message: "YAML reads this description as a comment, because it starts with #. Put it in quotes.",
        loadFaults: ["no-description"],
      };
    } else if (length === 0 && (field || header.isSound)) {
      const line = "description: Say what this skill does and when to use it.";
      const edit = field ? replace(field, line) : insert(header.yaml.end, line + source.eolAt(0));
      yield {
        span: field?.name ?? header.opening,
        message: "The skill has no description. Say what it does and when to use it.",
        loadFaults: ["no-description"],
        isKnownToVsCode: true,
        fixes: () => [{ title: "Add a description", safety: "choice", edits: [edit] }],
      };
    }
  },
};
