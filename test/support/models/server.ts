// The scripted models behind the OpenAI chat completions protocol, on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { SCRIPTS } from "./scripts";

function toMessage({ role, content }) {
  if (role === "tool") return { role: "tools", results: [{ text: content }] };
  return { role: role === "assistant" ? "model" : "user", text: content };
}

export const completion = (message, reason = "stop") => ({
  choices: [{ finish_reason: reason, message: { role: "assistant", ...message } }],
});

async function scripted({ model, messages, tools }) {
  const offered = tools.map(({ function: { name, parameters } }) => ({ name, inputSchema: parameters }));
  const message = { content: "", tool_calls: [] };
  for await (const part of SCRIPTS[model](messages.map(toMessage), offered)) {
    if (typeof part === "string") message.content += part;
    else if (!part.id) message.extra_content = part;
    else
      message.tool_calls.push({
        id: part.id,
        type: "function",
        function: { name: part.name, arguments: JSON.stringify(part.input) },
      });
  }
  return completion(message);
}

/** `respond` may answer a request in a model's place, with a status, a body and headers. */
export async function modelServer(respond = () => undefined) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, path: request.url, headers: request.headers });
    const [status, reply, headers] = (await respond(requests)) ?? [200, await scripted(body)];
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1", ...headers });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  const close = () => server.close().closeAllConnections();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(close);
  return { requests, close, url: `http://127.0.0.1:${server.address().port}/v1` };
}
