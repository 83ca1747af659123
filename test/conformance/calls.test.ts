import { describe, expect, test } from "vitest";
import { inputSchemaOf, rejectionOf } from "../../server/core/hosts/input";
import { TOOLS } from "../../server/core/hosts/tools";
import { formsOf } from "../../server/core/intake/form";
import { REPLY_SHAPES } from "../../server/core/intake/replies";
import { replyTo } from "../../server/core/intake/reply";
import { check } from "../../server/core/lint/check";
import { fence, plain, read } from "../support/skills";
import { callProbes, replyProbes } from "./probes/calls.mjs";
import { SITUATION_TITLES, SITUATIONS } from "./probes/situations.mjs";
import { fingerprint } from "./reply.mjs";
import { OBSERVED } from "./table";

/** A host rejects these, but a call in a skill is a sketch, and a model that knows the schema writes them rightly. */
const LEFT_TO_THE_MODEL = [
  ...["questions-0", "no-question", "no-header", "no-options", "no-label", "no-description", "no-id", "no-type"],
  ...["options-as-strings", "label-as-number", "multi-select-as-string", "multi-select-as-null"],
  ...["field-in-capitals", "flattened"],
];

/** A host accepts these, but drops a field or loses an answer. */
const WARNINGS = {
  "unknown-field-on-question": "unknown-field",
  "unknown-field-on-option": "unknown-field",
  "repeated-id": "duplicate-key",
};

const written = (tool, input) => read(plain(fence(`${tool}(${JSON.stringify(input, null, 2)})`, "js")));

/** The keywords of a schema that decide what a question may be, in one order. */
function essentials({ type, enum: values, minItems, maxItems, items, properties, required }) {
  const members = properties && Object.entries(properties).map(([name, schema]) => [name, essentials(schema)]);
  return {
    ...{ type, values, minItems, maxItems, required: required?.toSorted() },
    items: items && essentials(items),
    properties: members && Object.fromEntries(members),
  };
}

test("the rows that say they were run are those of the table", () => {
  const run = TOOLS.filter(({ source }) => source.basis === "run").map(({ tool }) => tool);
  expect(run).toEqual(Object.values(OBSERVED).map(({ tool }) => tool));
});

describe.each(Object.entries(OBSERVED))("%s", (id, observed) => {
  const host = TOOLS.find(({ tool }) => tool === observed.tool);
  const calls = Object.entries(callProbes(id));

  test("every probe has its verdict", () => {
    expect(Object.keys(observed.calls)).toEqual(Object.keys(callProbes(id)));
    expect(Object.keys(observed.replies)).toEqual(Object.keys(replyProbes(id)));
    expect(Object.keys(observed.situations)).toEqual(Object.keys(SITUATIONS[id]));
    expect(Object.keys(SITUATIONS[id]).filter((name) => !SITUATION_TITLES[name])).toEqual([]);
  });

  test("the row has the fields and counts of the real schema", () => {
    const { questions, ...others } = observed.schema.properties;
    expect(essentials(inputSchemaOf(host).properties.questions)).toEqual(essentials(questions));
    expect(host.callFields ?? []).toEqual(Object.keys(others));
  });

  test("the row says so if the tool needs Plan mode", () => {
    const { interactive, "plan-mode": planMode } = observed.situations;
    expect(host.onlyIn).toBe(interactive !== "asks" && planMode === "asks" ? "Plan mode" : undefined);
  });

  test.each(calls)("%s is rejected only where the host rejects it", (name, input) => {
    expect(rejectionOf(host, input) ? "rejected" : "accepted").toBe(observed.calls[name]);
  });

  test.each(calls)("%s is reported as the host treats it", (name, input) => {
    const document = written(host.tool, input);
    const findings = check(document, { levels: { "question-tool-unavailable": "off" } });
    const at = (level) => findings.filter(({ severity }) => severity === level);
    const isRejected = observed.calls[name] === "rejected";
    const lacksFlag = id === "codex" && name.startsWith("multi-select");
    const warning = lacksFlag ? "unknown-field" : WARNINGS[name];

    expect(at("error")).toHaveLength(isRejected && !LEFT_TO_THE_MODEL.includes(name) ? 1 : 0);
    expect(at("warning").map(({ rule }) => rule)).toEqual(warning ? [warning] : []);
    for (const { message } of at("error")) expect(message).toContain(host.name);
    for (const { message } of at("info")) expect(message).toContain(`${host.name}'s ${host.tool} advises`);
    if (!isRejected) for (const { message } of findings) expect(message).not.toMatch(/refuses|rejects/);
  });

  test.each(Object.entries(replyProbes(id)))("the reply to %s is the one that the model got", (name, probe) => {
    const document = written(host.tool, probe.input);
    const [{ cards }] = formsOf(document);
    const selections = probe.answers.map(
      ({ picks, words }, index) => picks?.map((pick) => cards[index].options[pick].label) ?? [words],
    );
    const skipped = cards.map(({ key }) => ({ key, labels: [], freeText: undefined }));
    const reply =
      name === "unanswered" ? REPLY_SHAPES[host.reply.shape].write(skipped) : replyTo(document, 0, selections).payload;
    expect(fingerprint(reply)).toEqual(observed.replies[name]);
  });
});
