import { demands } from "../../../hosts/host";
import { hasPlaceholder } from "../../../model/placeholders";
import { severityIn, stringOf } from "../../../model/question";
import { notationOf } from "../../../notations";
import { type Fix, offer } from "../../../text/edit";
import { intendedBy } from "../../../text/nearest";
import { listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const unsupportedType: Rule<"unsupported-type"> = {
  id: "unsupported-type",
  level: "error",
  summary: "`type` has a value that the host does not have.",
  explanation:
    "The widget has only one type, `single_select`. Correcting its spelling is a safe fix. Replacing a different type is not, because that changes how the question is answered.\n\nIn a tool call, the known types are those of that tool, and the level depends on how strictly the host enforces them.",
  fix: "safe",
  bad: block({ type: '"multi_select"' }),
  good: block({}),
  *check({ sets, source }) {
    for (const set of sets) {
      const { host, questions } = set;
      const isExact = set.strictness === "exact";
      const types = Object.keys(host.types);
      const strength = host.otherTypes;
      if (!strength) continue;
      for (const { values, isDamaged } of questions) {
        const type = stringOf(values.type);
        if (!type || types.includes(type.value) || isDamaged || (!isExact && isSketched(type.value))) continue;
        const fixes = (): Fix[] => {
          const meant = intendedBy(type.value, types);
          const safety = meant && isExact ? "safe" : meant || types.length === 1 ? "unsafe" : "choice";
          return (meant ? [meant] : types).flatMap((name) =>
            offer(`Change to "${name}"`, safety, notationOf(set).setText(source, type, name)),
          );
        };
        yield {
          span: type,
          severity: severityIn(set, strength),
          message: `${demands(host, strength)} no type ${quoted(type.value)}. Use ${listed(types.map(quoted), "or")}.`,
          fixes,
        };
      }
    }
  },
};

function isSketched(type: string): boolean {
  return hasPlaceholder(type) || type.includes("|");
}
