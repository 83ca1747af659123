import type { LoadFault } from "../../../hosts/loading";
import type { Rule } from "../../rule";

export const unsupportedEncoding: Rule<"unsupported-encoding"> = {
  id: "unsupported-encoding",
  level: "error",
  summary: "The file is not UTF-8.",
  explanation:
    "Most hosts read skills as UTF-8. A UTF-16 file gets a warning and is still checked; any other is neither checked nor changed. It is not reported in an open file, because editors decode it first.",
  needsBytes: true,
  stopsReading: true,
  bad: { encoding: "unknown", shown: "A file saved as Windows-1252, with an accented letter in it." },
  good: { encoding: "utf-8", shown: "The same file saved as UTF-8." },
  *check({ file: { encoding }, role }) {
    const span = { start: 0, end: 0 };
    const inSkill = (fault: LoadFault): LoadFault[] | undefined => (role === "skill" ? [fault] : undefined);
    if (encoding === "unknown") {
      const message = "This file is not valid UTF-8, so it was not checked. Save it as UTF-8.";
      yield { span, message, loadFaults: inSkill("latin-1") };
    }
    if (encoding === "utf-16le" || encoding === "utf-16be") {
      yield {
        span,
        severity: "warning",
        message: "This file is UTF-16. Save it as UTF-8.",
        loadFaults: inSkill("utf-16"),
      };
    }
  },
};
