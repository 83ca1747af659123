import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/**
 * A model on loopback that makes the calls of a script, one for each request, and keeps what comes back.
 *
 * A step is `{ tool, input, answers?, when? }`. `answers` has, for each question, `{ picks }` (indexes of options) or
 * `{ words }`. A step with `when` waits for a request that holds that text, which is how it finds a subagent.
 * The model adds `declared` (the tool, if the request has it), `asked` (the host put it to the user) and `result`.
 */
export class ScriptedModel {
  /** Each request as `{ tools, results, model, text }`. A dialect may add `news`: what came after the last reply. */
  requests = [];
  #next = 0;

  /** `dialect` reads one maker's requests and writes its events. */
  constructor(dialect, steps) {
    this.dialect = dialect;
    this.steps = steps.map((step, index) => ({ ...step, id: `call_${index}`, asked: false }));
    this.server = createServer(async (request, response) => {
      const body = await text(request);
      if (!dialect.endpoint.test(request.url)) return response.writeHead(404).end();
      const step = this.#stepFor(JSON.parse(body));
      const events = dialect.write(step, step?.declared);
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map(serverSentEvent).join(""));
    });
  }

  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** The call that was made last. */
  get current() {
    return this.steps[this.#next - 1];
  }

  get isFinished() {
    return this.requests.length > 0 && this.steps.every(({ result }) => result !== undefined);
  }

  /** Notes that the host asks the current call's questions. Returns the user's texts for each: by default its first label. */
  answer(questions) {
    const step = this.current;
    step.asked = true;
    return questions.map(({ options }, index) => {
      const { picks = [0], words } = step.answers?.[index] ?? {};
      return words === undefined ? picks.flatMap((pick) => options?.[pick]?.label ?? []) : [words];
    });
  }

  #stepFor(body) {
    const request = { ...this.dialect.read(body), model: body.model, text: stringsIn(body).join("\n") };
    // A request without tools is the host's own, for a title or a summary.
    if (request.tools.length === 0) return undefined;
    this.requests.push(request);
    for (const step of this.steps) step.result ??= request.results.find(({ id }) => id === step.id)?.text;
    const step = this.steps[this.#next];
    if (!step || !request.text.includes(step.when ?? "")) return undefined;
    step.declared = request.tools.find(({ name }) => name === step.tool);
    this.#next++;
    return step;
  }
}

function serverSentEvent(data) {
  const name = data.type ? `event: ${data.type}\n` : "";
  return `${name}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}

export function stringsIn(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
