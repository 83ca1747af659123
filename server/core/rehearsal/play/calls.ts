import type { Selections } from "../../../protocol/form";
import type { Asked, EntryOf, Silence } from "../../../protocol/rehearsal";
import { SILENCES } from "../../../protocol/transcript";
import { demands, describeLimit, type Host, specMeaning } from "../../hosts/host";
import { rejectionOf } from "../../hosts/input";
import { answerTo } from "../../intake/engine";
import { REPLY_SHAPES } from "../../intake/replies";

/** The editor's API wants a result for every call, also from a host that gives none. */
const SHOWN = "The questions were shown. The user's next message is the reply.";

/** How answers reach the model. A host that ends the turn at its cards sends them as the user's next `message`. */
export interface HostReply {
  result: string;
  message?: string;
}

/** What a host does with a call of its question tool. */
export function receiveCall(host: Host, input: unknown, response: number): EntryOf<"questions" | "rejected"> {
  const cards = listOf(fieldOf(input, "questions")).map((question, index) => cardOf(host, question, index));
  const reason = rejectionOf(host, input);
  if (reason) return { kind: "rejected", input: JSON.stringify(input ?? null, null, 2), reason, cards };
  return { kind: "questions", cards, response, caveat: caveatOn(host, cards) };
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
  if (host.reply.shape !== "lines") return { result: reply };
  return reply ? { result: SHOWN, message: reply } : { result: SILENCES.empty };
}

/** An empty answer has the host's own shape. The other two are in our words, which say nothing of what to do next. */
export function passOver(host: Host, cards: readonly Asked[], silence: Silence): HostReply {
  return silence === "empty" ? answerCall(host, cards) : { result: `Error: ${SILENCES[silence]}` };
}
