import type { FieldSpec, Host } from "./host";
import { WIDGET } from "./widget";

function field(name: string, holds: FieldSpec["holds"], description: string, example: string): FieldSpec {
  return { name, holds, required: true, description, example };
}

function optional(spec: FieldSpec): FieldSpec {
  return { ...spec, required: false };
}

const question = field("question", "text", "What the user reads.", '"Which format should the report use?"');
const header = field("header", "text", "A short tag shown with the question.", '"Format"');
const multiSelect = field("multiSelect", "flag", "Whether the user may pick several options.", "false");
const options = field("options", "list", "The choices.", '[{ "label": "PDF", "description": "Ready to print" }, …]');
const label = field("label", "text", "The choice as the user sees it, and as it comes back.", '"PDF"');
const description = field("description", "text", "What choosing this means.", '"Ready to print"');
const UNLIMITED = Number.POSITIVE_INFINITY;

/** The question tools that are read in calls. docs/questions.md says where each limit comes from. */
export const TOOLS: readonly Host[] = [
  {
    id: "ask-user-input",
    name: "claude.ai",
    tool: "ask_user_input_v0",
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
    addsOther: false,
    reply: { shape: "lines", keyedBy: "question" },
  },
  {
    id: "ask-user-question",
    name: "Claude Code",
    tool: "AskUserQuestion",
    questions: { min: 1, max: 4, strength: "hard" },
    options: { min: 2, max: 4, strength: "hard" },
    header: { max: 12, strength: "advice" },
    unique: { question: "hard", label: "hard" },
    fields: [question, header, multiSelect, options],
    optionFields: [label, description, optional(field("preview", "text", "Shown while it has focus.", '"# Report"'))],
    types: {},
    addsOther: true,
    reply: { shape: "labels", keyedBy: "question" },
  },
  {
    id: "request-user-input",
    name: "Codex",
    tool: "request_user_input",
    questions: { min: 1, max: 3, strength: "advice" },
    options: { min: 2, max: 3, strength: "advice", none: "hard" },
    header: { max: 12, strength: "advice" },
    unique: {},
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
    optionFields: [label, description],
    types: { choice: "single", text: "text", yesno: "yes-no" },
    addsOther: true,
    reply: { shape: "labels", keyedBy: "index" },
  },
  {
    id: "vscode-ask-questions",
    name: "VS Code",
    tool: "vscode_askQuestions",
    questions: { min: 1, max: UNLIMITED, strength: "hard" },
    options: { min: 2, max: UNLIMITED, strength: "hard", none: "allowed" },
    header: { max: 50, strength: "declared" },
    unique: { header: "advice" },
    fields: [
      header,
      question,
      optional(multiSelect),
      optional(field("allowFreeformInput", "flag", "Whether the user may type an answer. On by default.", "false")),
      optional(options),
    ],
    optionFields: [label, optional(description), optional(field("recommended", "flag", "Marks the default.", "true"))],
    types: {},
    addsOther: true,
    reply: { shape: "selections", keyedBy: "header" },
  },
];

export const HOSTS: readonly Host[] = [WIDGET, ...TOOLS];

export function hostById(id: string): Host | undefined {
  return HOSTS.find((host) => host.id === id);
}
