import {
  AbstractMessageWriter,
  type Connection,
  createConnection,
  type Message,
  type MessageWriter,
  StreamMessageReader,
} from "./library";

/** The library writes a message's header and body apart, which wakes the editor twice for each answer. */
class StdoutWriter extends AbstractMessageWriter implements MessageWriter {
  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  end(): void {}
}

export function connect(): Connection {
  if (!process.argv.includes("--stdio")) return createConnection();
  // The editor has gone, and the end of standard input is about to end the process.
  process.stdout.on("error", () => {});
  process.stdin.on("end", () => process.exit());
  return createConnection(new StreamMessageReader(process.stdin), new StdoutWriter());
}
