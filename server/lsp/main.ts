import {
  AbstractMessageWriter,
  type Connection,
  type ConnectionOptions,
  createConnection,
  type Message,
  type MessageWriter,
  StreamMessageReader,
} from "vscode-languageserver/node";
import { nodeFiles } from "../platform/node-files";
import { startServer } from "./server";

/** The library writes a message's header and body apart, which wakes the editor twice for each answer. */
class StdoutWriter extends AbstractMessageWriter implements MessageWriter {
  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  end(): void {}
}

function connect(options: ConnectionOptions): Connection {
  if (!process.argv.includes("--stdio")) return createConnection(options);
  // The editor has gone, and the end of standard input is about to end the process.
  process.stdout.on("error", () => {});
  process.stdin.on("end", () => process.exit());
  return createConnection(new StreamMessageReader(process.stdin), new StdoutWriter(), options);
}

startServer(connect, nodeFiles);
