import * as z from "zod/mini";
import { configSchema } from "../server/core/lint/config";
import { explain, FIX_NAMES } from "../server/core/lint/explain";
import { RULES } from "../server/core/lint/rules";
import { scenarioFileSchema } from "../server/core/rehearsal/scenarios/schema";
import { hostsPage } from "./hosts-page";

const rows = RULES.map(
  ({ id, level, summary, fix }) => `| [\`${id}\`](#${id}) | ${level} | ${summary} | ${fix ? FIX_NAMES[fix] : ""} |`,
);

const rulesPage = `# Rules

<!-- Written by \`npm run generate\` from server/core/lint/rules. -->

An **error** is something that a host refuses or misreads. A **warning** is something that runs, but misleads the user or
the model. An **info** or a **hint** is advice.

A fix is **safe** if it changes no key, answer or wording. The Fix column gives the safest kind of fix that a rule offers.

The rules from \`multiple-blocks\` to \`unused-answer\`, except \`unknown-option\`, run only on a skill that has a
[widget block](questions.md#widget-blocks) or loads the widget.

To change a level or hide a finding, see
[Configuration](configuration.md).

| Rule | Level | Reports | Fix |
| --- | --- | --- | --- |
${rows.join("\n")}

${RULES.map((rule) => explain(rule, "##")).join("\n")}`;

const schema = {
  title: "Skill Intake configuration",
  allowComments: true,
  allowTrailingCommas: true,
  ...z.toJSONSchema(configSchema(), { target: "draft-7" }),
};

const scenarioSchema = {
  title: "Skill Intake scenarios",
  ...z.toJSONSchema(scenarioFileSchema(), { target: "draft-7" }),
};

/** The files that are derived from the source, by path. */
export const GENERATED: Record<string, string> = {
  "docs/hosts.md": hostsPage("docs/hosts.md"),
  "docs/rules.md": rulesPage,
  "schemas/intake.schema.json": `${JSON.stringify(scenarioSchema, null, 2)}\n`,
  "schemas/skill-intake.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
};
