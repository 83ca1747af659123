import * as z from "zod/mini";
import type { FieldSpec, Host } from "./host";

// The format, its limits and its protocol strings are those of Kenneth Benavides's Elicitation Widget v4.0.0.

export const WIDGET_SKILL = "elicitation-widget";
export const OPENING_LINE = "Let me gather a few details before we get started.";
export const PAYLOAD_MARKER = "[Elicitation complete]";
export const SINGLE_SELECT = "single_select";
/** The tool that the widget calls for its skills. */
export const WIDGET_TOOL = "ask_user_input_v0";
/** A label or a key of this many words is too long. */
export const TOO_MANY_WORDS = 5;

function documented<T extends z.ZodMiniType>(schema: T, description: string, example: string | string[]): T {
  z.globalRegistry.add(schema, { description, examples: [example] });
  return schema;
}

/** The one definition of a question. Rules, hover and completion read it through `WIDGET`; `test` parses with it. */
export const questionSchema = z.strictObject({
  key: documented(
    z.string().check(z.minLength(1)),
    "Names the answer in the payload. Use a short noun phrase that no other question has, without `:` or `|`.",
    "Output format",
  ),
  question: documented(
    z.string().check(z.minLength(1)),
    "What the user reads. Write a whole sentence that stands alone: they see none of the skill around it.",
    "Which format should the report use?",
  ),
  type: documented(z.literal(SINGLE_SELECT), "How it is answered. The user picks exactly one option.", SINGLE_SELECT),
  options: documented(
    z.array(z.string().check(z.minLength(1))).check(z.minLength(2), z.maxLength(4)),
    `The labels to choose from. Keep each under ${TOO_MANY_WORDS} words; the chosen one is the answer.`,
    ["Markdown", "PDF", "Slides"],
  ),
});

const { properties = {}, required = [] } = z.toJSONSchema(questionSchema);
const described = properties as Record<string, z.core.JSONSchema.JSONSchema>;

const fields: FieldSpec[] = Object.entries(described).map(([name, { type, description = "", examples }]) => ({
  name,
  holds: type === "array" ? "list" : "text",
  required: required.includes(name),
  description,
  example: JSON.stringify(examples?.[0]).replaceAll('","', '", "'),
}));

export const WIDGET: Host = {
  id: "widget",
  name: "Elicitation Widget",
  tool: "Elicitation Widget",
  via: { tool: WIDGET_TOOL, opening: OPENING_LINE },
  asksOnce: true,
  listsDescriptions: true,
  alignsValues: true,
  fallback: `If the \`${WIDGET_SKILL}\` skill or its tool is not available, ask the QUESTIONS in plain text,
each with its options as a numbered list. Wait for the reply, and keep each answer under its key.`,
  source: { basis: "read", name: "its own file, version 4.0.0" },
  questions: { min: 0, max: Number.POSITIVE_INFINITY, strength: "hard" },
  options: { min: described.options?.minItems ?? 0, max: described.options?.maxItems ?? 0, strength: "hard" },
  unique: { key: "hard", question: "declared", label: "hard" },
  fields,
  optionFields: [],
  types: { [String(described.type?.const)]: "single" },
  otherTypes: "hard",
  addsOther: false,
  reply: { shape: "payload", keyedBy: "key", hasMap: true, returnedBy: { key: "the widget", question: "the host" } },
};
