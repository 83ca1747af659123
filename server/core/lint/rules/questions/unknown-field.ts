import { demands, type FieldSpec, specOf } from "../../../hosts/host";
import { flagOf, isPlainPair, type Oddity, type QuestionSet, sortFields, textOf } from "../../../model/question";
import { removeMember, renameField } from "../../../notations/code/edits";
import type { Field, Node, ObjectNode } from "../../../syntax/tree";
import type { Fix } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { listed, quoted } from "../../../text/words";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const unknownField: Rule = {
  id: "unknown-field",
  level: "error",
  summary: "A field is misspelt, or is not one that the host knows.",
  explanation:
    "The widget knows `key`, `question`, `type` and `options`, in lower case. In a call this is a warning, names ignore case, and the fields are those of the call's host.",
  fix: "safe",
  bad: block({ options: "", optoins: '["Formal", "Casual"]' }),
  good: block({}),
  *check({ sets, source }) {
    for (const set of sets) {
      const { fields, optionFields } = set.host;
      for (const { node, oddities, options } of set.questions) {
        if (node.damaged) continue;
        for (const oddity of oddities) if (isUnknown(set, oddity)) yield report(source, set, node, oddity, fields);
        for (const option of optionFields.length > 0 ? (options?.items ?? []) : []) {
          if (option.kind !== "object" || isPlainPair(option)) continue;
          for (const oddity of sortFields(option, optionFields, "call").oddities) {
            if (isUnknown(set, oddity)) yield report(source, set, option, oddity, optionFields);
          }
        }
      }
    }
  },
};

function isUnknown(set: QuestionSet, { field, repeats }: Oddity): boolean {
  if (repeats || !field.value) return false;
  // A flattened question shares its object with whatever else the author noted about the step.
  return (
    set.kind === "block" ||
    (/^\w+$/.test(field.name.value) && !(!set.list && /^(?:tool|name|metadata)$/i.test(field.name.value)))
  );
}

function report(
  source: Source,
  set: QuestionSet,
  object: ObjectNode,
  { field, meant, isSynonym }: Oddity,
  known: FieldSpec[],
): Finding {
  const isBlock = set.kind === "block";
  const name = quoted(field.name.value);
  const advice = meant
    ? `Did you mean "${meant}"?`
    : `Remove it, or use ${listed(
        known.map((spec) => quoted(spec.name)),
        "or",
      )}.`;
  // It may hold what was meant for a missing field, or belong to the step that a flattened question is part of.
  const mayBeNeeded = isBlock ? object.fields.length <= known.length : !set.list;
  const fix = (): Fix =>
    meant
      ? {
          title: `Change to "${meant}"`,
          safety: isBlock && !isSynonym && fits(field.value, specOf(known, meant)) ? "safe" : "unsafe",
          edits: [renameField(source, object, field, meant)],
        }
      : {
          title: `Remove ${name}`,
          safety: mayBeNeeded || asksForSeveral(field) ? "choice" : "unsafe",
          edits: removeMember(source, set, object.fields, field),
        };
  return {
    span: field.name,
    severity: isBlock ? "error" : "warning",
    message: `${demands(set.host, "hard")} no field ${name}. ${advice}`,
    fixes: () => [fix()],
  };
}

function fits(value: Node | undefined, spec: FieldSpec | undefined): boolean {
  return spec?.holds === "list" ? value?.kind === "list" : textOf(value) !== undefined;
}

/** Another host's way to ask for several answers. Without it the question silently takes one. */
function asksForSeveral(field: Field): boolean {
  if (/^type$/i.test(field.name.value)) return /multi|rank/i.test(textOf(field.value)?.value ?? "");
  return /multi(?!_?line)/i.test(field.name.value) && flagOf(field) !== false;
}
