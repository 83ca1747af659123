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
    "The widget has only `single_select`. In a call the values are those of the call's host, and the level follows how hard its limit is. Mending a misspelling in a block is safe; replacing another type changes how the question is answered.",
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
