import { demands, type FieldSpec, specOf } from "../../../hosts/host";
import { flagOf } from "../../../model/question";
import { type Oddity, sortFields } from "../../../notations/tree/fields";
import { removeMember, renameField } from "../../../notations/tree/members";
import { isPlainPair } from "../../../notations/tree/options";
import { isTreeSet, optionListOf, type TreeSet } from "../../../notations/tree/question";
import { textOf } from "../../../notations/tree/values";
import type { Field, Node, ObjectNode } from "../../../syntax/tree";
import { type Fix, offer } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { listed, quoted } from "../../../text/words";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const unknownField: Rule<"unknown-field"> = {
  id: "unknown-field",
  level: "error",
  summary: "A field is misspelt, or is not one that the host knows.",
  explanation:
    "The widget knows `key`, `question`, `type` and `options`, all in lower case.\n\nIn a tool call, the known fields are those of that tool, letter case does not matter, and an unknown field is a warning. An unknown field beside `questions` is an error if the host rejects the call because of it.",
  fix: "safe",
  leavesUnread: true,
  bad: block({ options: "", optoins: '["Formal", "Casual"]' }),
  good: block({}),
  *check({ sets, source }) {
    for (const set of sets.filter(isTreeSet)) {
      const { fields, optionFields } = set.host;
      yield* besideQuestions(source, set);
      for (const question of set.questions) {
        const { node, oddities } = question;
        if (node.damaged) continue;
        for (const oddity of oddities) if (isUnknown(set, oddity)) yield report(source, set, node, oddity, fields);
        for (const option of optionFields.length > 0 ? (optionListOf(question)?.items ?? []) : []) {
          if (option.kind !== "object" || isPlainPair(option)) continue;
          for (const oddity of sortFields(option, optionFields, set.strictness).oddities) {
            if (isUnknown(set, oddity)) yield report(source, set, option, oddity, optionFields);
          }
        }
      }
    }
  },
};

function* besideQuestions(source: Source, set: TreeSet): Generator<Finding> {
  const { host, argument, list } = set;
  if (!host.callFields || !argument || argument.damaged) return;
  for (const field of argument.fields) {
    const name = field.name.value;
    if (!field.value || field.value === list || host.callFields.includes(name) || !/^\w+$/.test(name)) continue;
    const advice = specOf(host.fields, name) ? "Move it into a question." : "Remove it.";
    yield {
      span: field.name,
      severity: "error",
      message: `${demands(host, "hard")} no field ${quoted(name)} beside "questions", and refuses the call. ${advice}`,
      fixes: () => offer(`Remove ${quoted(name)}`, "choice", removeMember(source, set, argument.fields, field), field),
    };
  }
}

function isUnknown(set: TreeSet, { field, repeats }: Oddity): boolean {
  if (repeats || !field.value) return false;
  if (set.alternatives?.some((host) => specOf([...host.fields, ...host.optionFields], field.name.value))) return false;
  // A flattened question shares its object with whatever else the author noted about the step.
  return (
    set.strictness === "exact" ||
    (/^\w+$/.test(field.name.value) && !(!set.list && /^(?:tool|name|metadata)$/i.test(field.name.value)))
  );
}

function report(
  source: Source,
  set: TreeSet,
  object: ObjectNode,
  { field, meant, isSynonym }: Oddity,
  known: FieldSpec[],
): Finding {
  const isExact = set.strictness === "exact";
  const name = quoted(field.name.value);
  const advice = meant
    ? `Did you mean "${meant}"?`
    : `Remove it, or use ${listed(
        known.map((spec) => quoted(spec.name)),
        "or",
      )}.`;
  // It may hold what was meant for a missing field, or belong to the step that a flattened question is part of.
  const mayBeNeeded = isExact ? object.fields.length <= known.length : !set.list;
  const fix = (): Fix =>
    meant
      ? {
          title: `Change to "${meant}"`,
          safety: isExact && !isSynonym && fits(field.value, specOf(known, meant)) ? "safe" : "unsafe",
          edits: [renameField(source, object, field, meant)],
        }
      : {
          title: `Remove ${name}`,
          safety: mayBeNeeded || asksForSeveral(field) || !isFlag(field) ? "choice" : "unsafe",
          edits: removeMember(source, set, object.fields, field),
          about: field,
        };
  return {
    span: field.name,
    severity: isExact ? "error" : "warning",
    message: `${demands(set.host, "hard")} no field ${name}. ${advice}`,
    fixes: () => [fix()],
  };
}

function fits(value: Node | undefined, spec: FieldSpec | undefined): boolean {
  return spec?.holds === "list" ? value?.kind === "list" : textOf(value) !== undefined;
}

/** Any other value is something that the author wrote down, such as a note or a quiz's answer. */
function isFlag({ value }: Field): boolean {
  return value !== undefined && "value" in value && flagOf(value) !== undefined;
}

/** Another host's way to ask for several answers. Without it the question silently takes one. */
function asksForSeveral(field: Field): boolean {
  if (/^type$/i.test(field.name.value)) return /multi|rank/i.test(textOf(field.value)?.value ?? "");
  return (
    /multi(?!_?line)/i.test(field.name.value) &&
    flagOf(field.value && "value" in field.value ? field.value : undefined) !== false
  );
}
