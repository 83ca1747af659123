import type { Rule } from "../../rule";

export const byteOrderMark: Rule<"byte-order-mark"> = {
  id: "byte-order-mark",
  level: "warning",
  summary: "The file starts with a UTF-8 byte order mark.",
  explanation:
    "With this mark in front, Codex misses the opening `---` and skips the skill. So the finding is an error if Codex is a target. It is not reported in an open file, because editors hide the mark.",
  fix: "safe",
  needsBytes: true,
  bad: { encoding: "utf-8-bom", shown: 'A file saved as "UTF-8 with BOM".' },
  good: { encoding: "utf-8", shown: 'A file saved as "UTF-8".' },
  *check({ file, role }) {
    if (file.encoding !== "utf-8-bom" || role !== "skill") return;
    yield {
      span: { start: 0, end: 0 },
      message: "This file starts with a byte order mark. Save it as plain UTF-8.",
      loadFaults: ["byte-order-mark"],
      fixes: () => [{ title: "Remove the byte order mark", safety: "safe", edits: [], dropsByteOrderMark: true }],
    };
  },
};
