import { demands } from "../../../hosts/host";
import { hasPlaceholder } from "../../../model/placeholders";
import { rewriteString } from "../../../notations/code/edits";
import { asString } from "../../../syntax/tree";
import type { Fix } from "../../../text/edit";
import { intendedBy } from "../../../text/nearest";
import { listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const unsupportedType: Rule = {
  id: "unsupported-type",
  level: "error",
  summary: "`type` has a value that the host does not have.",
  explanation:
    "The widget has only `single_select`. In a call this is a warning, and the values are those of the call's host. Mending a misspelling in a block is safe; replacing another type changes how the question is answered.",
  fix: "safe",
  bad: block({ type: '"multi_select"' }),
  good: block({}),
  *check({ sets, source }) {
    for (const { host, kind, questions } of sets) {
      const types = Object.keys(host.types);
      for (const { fields, node } of questions) {
        const type = asString(fields.type?.value);
        if (!type || types.includes(type.value) || node.damaged || (kind === "call" && isSketched(type.value)))
          continue;
        const fixes = (): Fix[] => {
          const meant = intendedBy(type.value, types);
          const safety = meant && kind === "block" ? "safe" : meant || types.length === 1 ? "unsafe" : "choice";
          return (meant ? [meant] : types).map((name) => ({
            title: `Change to "${name}"`,
            safety,
            edits: [rewriteString(source, type, name)],
          }));
        };
        yield {
          span: type,
          severity: kind === "block" ? "error" : "warning",
          message: `${demands(host, "hard")} no type ${quoted(type.value)}. Use ${listed(types.map(quoted), "or")}.`,
          fixes,
        };
      }
    }
  },
};

function isSketched(type: string): boolean {
  return hasPlaceholder(type) || type.includes("|");
}
