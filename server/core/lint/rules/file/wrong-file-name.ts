import { SKILL_FILE } from "../../../../protocol/requests";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";

export const wrongFileName: Rule<"wrong-file-name"> = {
  id: "wrong-file-name",
  level: "error",
  summary: "The file is not named exactly `SKILL.md`.",
  explanation:
    "On Linux, every host that was tried skips a `skill.md`. A file system that ignores case may hide the fault. The file is still checked.",
  fix: "choice",
  bad: { name: "skill.md", shown: "`notes/skill.md`" },
  good: { name: "SKILL.md", shown: "`notes/SKILL.md`" },
  *check({ file, role, source }) {
    if (role !== "skill" || file.name === SKILL_FILE) return;
    const isFree = (): boolean => !file.folder?.list([])?.includes(SKILL_FILE);
    yield {
      span: { start: 0, end: source.lineEnd(0) },
      message: `${quoted(file.name)} is not ${SKILL_FILE} where file names are case-sensitive, as on Linux. Rename it.`,
      loadFaults: ["lower-case-file"],
      fixes: () =>
        isFree()
          ? [{ title: `Rename the file to ${SKILL_FILE}`, safety: "choice", edits: [], fileName: SKILL_FILE }]
          : [],
    };
  },
};
