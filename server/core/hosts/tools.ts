import type { FieldSpec, Host, Limit } from "./host";
import { WIDGET } from "./widget";

function field(name: string, holds: FieldSpec["holds"], description: string, example: string): FieldSpec {
  return { name, holds, required: true, description, example };
}

function optional(spec: FieldSpec): FieldSpec {
  return { ...spec, required: false };
}

function neverBlank(spec: FieldSpec): FieldSpec {
  return { ...spec, needsText: true };
}

const question = field("question", "text", "What the user reads.", '"Which format should the report use?"');
const header = field("header", "text", "A short tag shown with the question.", '"Format"');
const multiSelect = field("multiSelect", "flag", "Whether the user may pick several options.", "false");
const options = field("options", "list", "The choices.", '[{ "label": "PDF", "description": "Ready to print" }, …]');
const label = field("label", "text", "The choice as the user sees it, and as it comes back.", '"PDF"');
const description = field("description", "text", "What choosing this means.", '"Ready to print"');
const allowFreeformInput = field(
  "allowFreeformInput",
  "flag",
  "Whether the user may type an answer. On by default.",
  "false",
);
const UNLIMITED = Number.POSITIVE_INFINITY;
const ANY_NUMBER: Limit = { min: 0, max: UNLIMITED, strength: "hard" };
const CONFORMANCE_SUITE: Host["source"] = { basis: "run", name: "the conformance suite" };

/** The question tools that are read in calls. Tests hold the rows that were run to test/conformance/observed.json. */
export const TOOLS: readonly Host[] = [
  {
    id: "ask-user-input",
    name: "claude.ai",
    tool: "ask_user_input_v0",
    source: { basis: "reported", name: "third parties' copies of its schema" },
    questions: { min: 1, max: 3, strength: "declared" },
    options: { min: 2, max: 4, strength: "declared" },
    unique: {},
    fields: [
      question,
      optional(field("type", "text", "How it is answered.", '"multi_select"')),
      { ...options, example: '["Markdown", "PDF"]' },
    ],
    optionFields: [],
    types: { single_select: "single", multi_select: "multiple", rank_priorities: "ranking" },
    otherTypes: "declared",
    addsOther: false,
    reply: { shape: "lines", keyedBy: "question" },
  },
  {
    id: "ask-user-question",
    name: "Claude Code",
    tool: "AskUserQuestion",
    source: CONFORMANCE_SUITE,
    questions: { min: 1, max: 4, strength: "hard" },
    options: { min: 2, max: 4, strength: "hard" },
    header: { max: 12, strength: "advice" },
    unique: { question: "hard", label: "hard" },
    callFields: ["answers", "annotations", "metadata"],
    // Kimi CLI has a tool of the same name and limits, and spells the flag its own way.
    fields: [question, header, { ...multiSelect, hasDefault: true, aliases: ["multi_select"] }, options],
    optionFields: [label, description, optional(field("preview", "text", "Shown while it has focus.", '"# Report"'))],
    types: {},
    addsOther: true,
    reply: { shape: "sentence", keyedBy: "question" },
  },
  {
    id: "request-user-input",
    name: "Codex",
    tool: "request_user_input",
    source: CONFORMANCE_SUITE,
    onlyIn: "Plan mode",
    questions: { min: 1, max: 3, strength: "advice" },
    options: { min: 2, max: 3, strength: "advice", none: "hard" },
    header: { max: 12, strength: "advice" },
    // The call is accepted, but two questions with one id get one answer.
    unique: { id: "declared" },
    fields: [field("id", "text", "Names the answer, in snake_case.", '"report_format"'), header, question, options],
    optionFields: [label, description],
    types: {},
    addsOther: true,
    reply: { shape: "lists", keyedBy: "id" },
  },
  {
    id: "gemini-ask-user",
    name: "Gemini CLI",
    tool: "ask_user",
    sharesName: true,
    source: CONFORMANCE_SUITE,
    questions: { min: 1, max: 4, strength: "hard" },
    options: { min: 2, max: 4, strength: "hard" },
    header: { max: 16, strength: "advice" },
    unique: {},
    fields: [
      question,
      header,
      field("type", "text", "How it is answered.", '"choice"'),
      optional(multiSelect),
      optional(options),
      optional(field("placeholder", "text", "A hint shown in the empty text box.", '"Quarterly report"')),
    ],
    optionFields: [neverBlank(label), description],
    types: { choice: "single", text: "text", yesno: "yes-no" },
    otherTypes: "hard",
    addsOther: true,
    reply: { shape: "labels", keyedBy: "index" },
  },
  {
    id: "vscode-ask-questions",
    name: "VS Code",
    tool: "vscode_askQuestions",
    otherNames: ["vscode/askQuestions", "askQuestions"],
    source: { basis: "read", name: "its source, `askQuestionsTool.ts`" },
    questions: { min: 1, max: UNLIMITED, strength: "hard" },
    options: { min: 2, max: UNLIMITED, strength: "hard", none: "allowed", singleWith: "allowFreeformInput" },
    header: { max: 50, strength: "declared" },
    unique: { header: "advice" },
    fields: [
      header,
      question,
      optional(field("message", "text", "Markdown shown with the question.", '"It goes to **all** readers."')),
      optional(multiSelect),
      optional(allowFreeformInput),
      optional(options),
    ],
    optionFields: [label, optional(description), optional(field("recommended", "flag", "Marks the default.", "true"))],
    types: {},
    addsOther: true,
    reply: { shape: "selections", keyedBy: "header" },
  },
  {
    id: "opencode-question",
    name: "OpenCode",
    tool: "question",
    sharesName: true,
    source: CONFORMANCE_SUITE,
    questions: ANY_NUMBER,
    options: { ...ANY_NUMBER, none: "allowed" },
    header: { max: 30, strength: "advice" },
    unique: {},
    fields: [question, header, optional({ ...multiSelect, name: "multiple", means: "multiSelect" }), options],
    optionFields: [label, description],
    types: {},
    addsOther: true,
    reply: { shape: "plain-sentence", keyedBy: "question" },
  },
  {
    id: "qwen-ask-user-question",
    name: "Qwen Code",
    tool: "ask_user_question",
    sharesName: true,
    source: { basis: "read", name: "the code of version 0.24.4" },
    questions: { min: 1, max: 4, strength: "hard" },
    options: { min: 2, max: 4, strength: "hard" },
    header: { max: 12, strength: "advice" },
    unique: {},
    fields: [neverBlank(question), neverBlank(header), optional(multiSelect), options],
    optionFields: [neverBlank(label), neverBlank(description)],
    types: {},
    addsOther: true,
    reply: { shape: "headers", keyedBy: "header" },
  },
  {
    id: "copilot-ask-user",
    name: "Copilot CLI",
    tool: "ask_user",
    sharesName: true,
    isFlat: true,
    source: { basis: "read", name: "the types of `@github/copilot-sdk` 1.0.15" },
    questions: { min: 1, max: 1, strength: "declared" },
    options: { ...ANY_NUMBER, none: "allowed" },
    unique: {},
    fields: [
      question,
      optional({ ...options, name: "choices", means: "options", example: '["Markdown", "PDF"]' }),
      optional({
        ...allowFreeformInput,
        name: "allowFreeform",
        means: "allowFreeformInput",
        aliases: ["allow_freeform"],
      }),
    ],
    optionFields: [],
    types: {},
    addsOther: true,
    reply: { shape: "single", keyedBy: "index" },
  },
];

export const HOSTS: readonly Host[] = [WIDGET, ...TOOLS];

export const TOOL_NAMES: readonly string[] = [...new Set(TOOLS.flatMap(namesOf))];

function namesOf({ tool, otherNames = [] }: Host): string[] {
  return [tool, ...otherNames];
}

/** Several hosts may have a tool of one name. The first is the one that the name alone stands for. */
export function toolsNamed(name: string): Host[] {
  return TOOLS.filter((host) => namesOf(host).some((each) => each.toLowerCase() === name.toLowerCase()));
}

/** A question tool whose host is not named. Nothing is known of its limits, so no question breaks one. */
const UNKNOWN_TOOL: Host = {
  id: "unknown",
  name: "An unnamed host",
  tool: "question tool",
  isUnknown: true,
  source: { basis: "reported", name: "the skill itself" },
  questions: ANY_NUMBER,
  options: { ...ANY_NUMBER, none: "allowed" },
  unique: {},
  fields: [question, optional(header), optional(multiSelect), optional(options)],
  optionFields: [label, optional(description)],
  types: {},
  addsOther: false,
  reply: { shape: "lines", keyedBy: "question" },
};
const UNKNOWN_BY_NAME = new Map(TOOLS.map(({ tool }) => [tool, { ...UNKNOWN_TOOL, tool }]));

/** For a name that several products use, such as `ask_user`, or for no name at all. */
export function unknownTool(name = ""): Host {
  return UNKNOWN_BY_NAME.get(name) ?? UNKNOWN_TOOL;
}

export function hostById(id: string): Host | undefined {
  return [...HOSTS, UNKNOWN_TOOL].find((host) => host.id === id);
}
