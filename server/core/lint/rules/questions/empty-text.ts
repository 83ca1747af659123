import { demands, type Host } from "../../../hosts/host";
import { isBlock, type Question, type QuestionSet, severityIn, stringOf } from "../../../model/question";
import type { Text } from "../../../text/span";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const emptyText: Rule<"empty-text"> = {
  id: "empty-text",
  level: "error",
  summary: "A key, a question or a label is blank.",
  explanation:
    "A blank question or label gives the user nothing to read, and a blank key gives the answer no name. A tool call is checked only if its host refuses blank text. If all of a question's labels are blank, they are taken to be left for the model to fill in.",
  bad: block({ options: '["Formal", ""]' }),
  good: block({}),
  *check({ sets }) {
    for (const set of sets.filter((each) => isBlock(each) || refusesBlanks(each.host)))
      for (const question of set.questions) {
        if (question.isDamaged) continue;
        if (isBlock(set) && hasBlank(question)) yield* inBlock(question);
        else if (!isBlock(set) && hasBlankValue(question)) yield* inCall(set, question);
      }
  },
};

function refusesBlanks({ fields, optionFields }: Host): boolean {
  return [fields, optionFields].some((specs) => specs.some(({ needsText }) => needsText));
}

function hasBlank({ key, text, labels }: Question): boolean {
  return isBlank(key) || isBlank(text) || labels.some(isBlank);
}

function hasBlankValue({ values, options }: Question): boolean {
  const isInOptions = options?.items.some(({ label, description }) => isBlank(label) || isBlank(description));
  return isInOptions || Object.values(values).some(isBlank);
}

function* inBlock({ key, text, labels }: Question): Generator<Finding> {
  if (isBlank(key)) yield { span: key, message: "This key is empty. Give the answer a short name." };
  if (isBlank(text)) yield { span: text, message: "This question is empty. Write what the user should read." };
  for (const label of labels)
    if (isBlank(label)) yield { span: label, message: "This label is empty. Fill it in or remove it." };
}

function* inCall(set: QuestionSet, { values, options, labels }: Question): Generator<Finding> {
  const { host } = set;
  const isTemplate = labels.every(isBlank);
  if (isTemplate) return;
  const written = [
    ...host.fields.map((spec) => ({ spec, value: values[spec.name] })),
    ...(options?.items ?? []).flatMap((option) =>
      host.optionFields.map((spec) => ({ spec, value: option[spec.name as "label" | "description"] })),
    ),
  ];
  for (const { spec, value } of written) {
    const text = spec.needsText ? stringOf(value) : undefined;
    if (!isBlank(text)) continue;
    const message = `${demands(host, "hard")} no empty ${spec.name}, and refuses the call. Fill it in.`;
    yield { span: text, severity: severityIn(set, "hard"), message };
  }
}

function isBlank(text: Text | undefined): text is Text {
  // Nearly every text opens with a visible ASCII character, which is far cheaper to test.
  const first = text?.value.charCodeAt(0) ?? 0;
  if (first > 0x20 && first < 0x7f) return false;
  return text !== undefined && !/[^\s\u200B-\u200F\u2060]/.test(text.value);
}
