import type { Selections } from "../../protocol/form";
import type { Asked, HostReply, Reception, ToolCall } from "../../protocol/rehearsal";
import { demands, describeLimit, type Host, specMeaning } from "../hosts/host";
import { rejectionOf } from "../hosts/input";
import { answerTo } from "../intake/engine";
import { REPLY_SHAPES } from "../intake/replies";
import { quoted } from "../text/words";
import { READ_TOOL } from "./briefing";

/** How skills write their own folder: `./`, `{baseDir}/` or `${CLAUDE_SKILL_DIR}/`. */
const SKILL_FOLDER = /^(?:\.|\$?\{\w*dir\}|\$\w*dir)\//i;
/** The editor's API wants a result for every call, also from a host that gives none. */
const SHOWN = "The questions were shown. The user's next message is the reply.";

/** What a host does with a model's call. Only a file among `paths` can be read, so no path leads anywhere else. */
export function receiveCall(host: Host, paths: readonly string[], { name, input }: ToolCall): Reception {
  if (name === READ_TOOL.name) return receiveRead(paths, textOf(fieldOf(input, "path")));
  if (name !== host.tool) {
    return { kind: "refused", request: name, reason: `The only tools are ${host.tool} and ${READ_TOOL.name}.` };
  }
  const cards = listOf(fieldOf(input, "questions")).map((question, index) => cardOf(host, question, index));
  const reason = rejectionOf(host, input);
  if (reason) return { kind: "rejected", input: JSON.stringify(input ?? null, null, 2), reason, cards };
  return { kind: "questions", cards, caveat: caveatOn(host, cards) };
}

function receiveRead(paths: readonly string[], wanted: string): Reception {
  const relative = wanted.trim().replaceAll("\\", "/").replace(SKILL_FOLDER, "").normalize();
  const path = paths.find((each) => each.normalize() === relative);
  if (path) return { kind: "read", path };
  return {
    kind: "refused",
    request: `${READ_TOOL.name} ${quoted(wanted)}`,
    reason: "It is not among the skill's readable files.",
  };
}

function fieldOf(value: unknown, name = ""): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Reads as much as it can, since a rejected call is traced to its source too. */
function cardOf(host: Host, question: unknown, index: number): Asked {
  // A host drops the fields that it does not know.
  const field = (name: string): unknown => fieldOf(question, specMeaning(host.fields, name)?.name);
  const [, type = "single"] = Object.entries(host.types).find(([name]) => name === field("type")) ?? [];
  const written = type === "yes-no" ? ["Yes", "No"] : type === "text" ? [] : listOf(field("options"));
  const options = [...new Map(written.map(optionOf).map((option) => [option.label, option])).values()];
  const choice = type === "single" && field("multiSelect") === true ? "multiple" : type === "yes-no" ? "single" : type;
  const { keyedBy } = host.reply;
  return {
    key: keyedBy === "index" ? String(index) : textOf(field(keyedBy)),
    header: textOf(field("header")),
    question: textOf(field("question")),
    control: options.length > 0 ? choice : "text",
    options,
    hasOther: host.addsOther && options.length > 0 && field("allowFreeformInput") !== false,
    isOpenEnded: false,
  };
}

function optionOf(option: unknown): Asked["options"][number] {
  if (typeof option === "string") return { label: option, description: "" };
  const [label = "", description = "", preview] = ["label", "description", "preview"].map((name) =>
    textOf(fieldOf(option, name)),
  );
  return { label, description, preview: preview || undefined };
}

function caveatOn(host: Host, cards: readonly Asked[]): string | undefined {
  const counts = [
    { what: "questions", limit: host.questions, found: [cards.length] },
    { what: "options", limit: host.options, found: cards.map(({ options }) => options.length) },
  ];
  const broken = counts.find(
    ({ limit, found }) =>
      limit.strength === "declared" && found.some((count) => count < limit.min || count > limit.max),
  );
  return (
    broken &&
    `${demands(host, "declared")} ${describeLimit(broken.limit)} ${broken.what}. Whether it rejects this call is not known.`
  );
}

/** What the model is told of the user's answers. With no `selections`, every question was passed over. */
export function answerCall(host: Host, cards: readonly Asked[], selections: Selections = []): HostReply {
  const answers = cards.map(
    (card, index) => answerTo(card, selections[index] ?? []) ?? { key: card.key, labels: [], freeText: undefined },
  );
  const reply = REPLY_SHAPES[host.reply.shape].write(answers);
  // claude.ai ends the turn at its cards, and the choices come as the user's next message.
  return host.reply.shape === "lines" ? { result: SHOWN, message: reply || undefined } : { result: reply };
}
