// A model behind the OpenAI chat completions protocol. This is a bundle of its own, which only `rehearse` loads.
import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import * as z from "zod/mini";
import type { Cause, Message, ModelResponse, Tool } from "../protocol/rehearsal";
import { messageOf } from "../protocol/wording";

const RETRIES = 2;
/** The library would wait for as long as a server tells it to. */
const LONGEST_WAIT_SECONDS = 30;
const LONGEST_DETAIL = 300;
const TOO_LARGE = /context.{0,10}(?:length|window|size)|too many tokens|prompt is too long/i;

export interface Provider {
  baseUrl: string;
  model: string;
  key: string;
  /** For one request, with its retries. */
  timeout: number;
}

/** Why a request gave no response. It is returned, since this bundle shares no class with the rest. */
export interface Fault {
  cause: Cause;
  detail: string;
}

const callSchema = z.looseObject({
  id: z.nullish(z.string()),
  function: z.looseObject({ name: z.string(), arguments: z.optional(z.unknown()) }),
});
const messageSchema = z.looseObject({
  content: z.nullish(z.union([z.string(), z.array(z.looseObject({ text: z.optional(z.string()) }))])),
  refusal: z.nullish(z.string()),
  tool_calls: z.nullish(z.array(callSchema)),
});
const completionSchema = z.object({
  choices: z.array(z.object({ message: messageSchema, finish_reason: z.nullish(z.string()) })),
});
const errorSchema = z.object({ error: z.looseObject({ message: z.string() }) });

/** Starts a conversation, which keeps each response as it came: a provider may want fields of its own back. */
export function openChat(
  provider: Provider,
  tools: readonly Tool[],
): (news: readonly Message[]) => Promise<ModelResponse | Fault> {
  const client = clientFor(provider);
  const functions = tools.map(({ name, description, inputSchema }) => ({
    type: "function" as const,
    function: { name, description, parameters: { ...inputSchema } },
  }));
  let history: OpenAI.ChatCompletionMessageParam[] = [];
  return async (news) => {
    const messages = [...history, ...news.flatMap(toMessages)];
    const signal = AbortSignal.timeout(provider.timeout * 1000);
    let body: string;
    try {
      const request = client.chat.completions.create({ model: provider.model, messages, tools: functions }, { signal });
      body = await (await request.asResponse()).text();
    } catch (error) {
      return faultOf(signal.aborted ? new APIConnectionTimeoutError() : error, provider);
    }
    const reply = parsed(body);
    const [choice] = completionSchema.safeParse(reply).data?.choices ?? [];
    if (!choice) {
      const error = errorSchema.safeParse(reply).data?.error;
      if (error) return fault("failure", "the provider failed.", error.message, provider);
      const what = reply === body ? "not JSON" : "JSON, but no chat completion";
      return fault("failure", `the reply is ${what}. Check --base-url, which often ends in /v1.`, body, provider);
    }
    const { message, finish_reason: reason } = choice;
    if (message.refusal || reason === "content_filter")
      return fault("refusal", "the model refused to respond.", message.refusal ?? "", provider);
    if (reason === "length") return { cause: "too-long", detail: "The provider ended it at its limit of tokens." };
    const response = toResponse(message);
    // Some providers refuse a history with an empty message in it.
    const isEmpty = !response.text && response.calls.length === 0;
    history = isEmpty
      ? messages
      : [...messages, { role: "assistant", ...message } as OpenAI.ChatCompletionMessageParam];
    return response;
  };
}

function clientFor({ baseUrl, key }: Provider): OpenAI {
  // What the environment holds for OpenAI's own service must not go to another address.
  for (const name of Object.keys(process.env)) if (name.startsWith("OPENAI_")) delete process.env[name];
  return new OpenAI({
    baseURL: baseUrl,
    apiKey: key,
    maxRetries: RETRIES,
    // The skill goes to the address that was announced, and to no other.
    fetchOptions: { redirect: "manual" },
    async fetch(url, init): Promise<Response> {
      const response = await fetch(url, init);
      if (response.ok) return response;
      const { status, headers } = response;
      const mayRetry = secondsToWait(headers) <= LONGEST_WAIT_SECONDS;
      const body = asOpenAiError(await response.text());
      return new Response(body, { status, headers: mayRetry ? headers : { "x-should-retry": "false" } });
    },
  });
}

/** The library says "no body" of JSON that is not in OpenAI's own form, and other servers have forms of their own. */
function asOpenAiError(body: string): string | null {
  const [reply] = [parsed(body)].flat();
  return body ? JSON.stringify(errorSchema.safeParse(reply).data ?? { error: { message: body } }) : null;
}

function secondsToWait(headers: Headers): number {
  const after = headers.get("retry-after") ?? "";
  return (
    Number.parseFloat(headers.get("retry-after-ms") ?? "") / 1000 ||
    Number.parseFloat(after) ||
    (Date.parse(after) - Date.now()) / 1000 ||
    0
  );
}

function toMessages(message: Message): OpenAI.ChatCompletionMessageParam[] {
  if (message.role !== "tools") return [{ role: message.role, content: message.text }];
  return message.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
}

function toResponse({ content, tool_calls: calls }: z.infer<typeof messageSchema>): ModelResponse {
  return {
    text: typeof content === "string" ? content : (content ?? []).map(({ text = "" }) => text).join(""),
    calls: (calls ?? []).map(({ id, function: { name, arguments: input } }) => ({
      id: id ?? "",
      name,
      input: typeof input === "string" ? parsed(input) : input,
    })),
  };
}

/** What is not JSON stays the text that it is. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The provider's own words follow ours. They may quote the key, which is taken out before they are cut short. */
function fault(cause: Cause, ours: string, theirs: string, { key }: Provider): Fault {
  const said = withoutKey(theirs, key).replace(/\s+/g, " ").trim().slice(0, LONGEST_DETAIL);
  return { cause, detail: said ? `${ours} It said: ${said}` : ours };
}

/** A local server's "x" is no key in the middle of "context". */
function withoutKey(text: string, key: string): string {
  return /^\w{1,7}$/.test(key) ? text.replace(new RegExp(`\\b${key}\\b`, "g"), "[key]") : text.replaceAll(key, "[key]");
}

function faultOf(error: unknown, provider: Provider): Fault {
  if (error instanceof APIConnectionTimeoutError)
    return {
      cause: "failure",
      detail: `no reply came within ${provider.timeout} s. A slow model needs a longer --timeout.`,
    };
  if (error instanceof APIConnectionError || !(error instanceof APIError))
    return {
      cause: "failure",
      detail: `the connection failed: ${withoutKey(rootCauseOf(error), provider.key)}.`,
    };
  const { status = 0, message, code } = error;
  const tell = (cause: Cause, ours: string): Fault => fault(cause, ours, message, provider);
  if (status === 401 || status === 403)
    return tell("no-consent", "the provider refused the key in SKILL_INTAKE_API_KEY.");
  if (status === 404)
    return tell("no-model", "the provider has no such model or address. Check --model and --base-url.");
  if (status === 429) return tell("quota", "the provider's rate limit or quota was reached. Try again later.");
  if (status === 413 || TOO_LARGE.test(`${code} ${message}`))
    return tell("too-large", "the conversation is too long for this model.");
  if (status < 400) return tell("failure", "the address redirects, and that is not followed. Give the final one.");
  return tell("failure", status < 500 ? "the provider refused the request." : "the provider failed.");
}

function rootCauseOf(error: unknown): string {
  const { cause, code } = (error ?? {}) as { cause?: unknown; code?: unknown };
  return cause ? rootCauseOf(cause) : messageOf(error) || String(code);
}
