import { type Connection, type ConnectionOptions, ErrorCodes, type Message, ResponseError } from "./library";

/** No handler has this method, so a request that is given it reaches the one for all others. */
const REFUSED = "$/refused";

/** Makes a connection that takes nothing but `initialize` first, and nothing but `exit` after `shutdown`. */
export function connectInOrder(connect: (options: ConnectionOptions) => Connection): Connection {
  let state: "new" | "running" | "shut down" = "new";

  function admits(method: string): boolean {
    if (method === "exit") return true;
    if (state === "shut down" || (state === "new") !== (method === "initialize")) return false;
    state = method === "shutdown" ? "shut down" : "running";
    return true;
  }

  const connection = connect({
    messageStrategy: {
      handleMessage(message: Message & { method?: string }, next): ReturnType<typeof next> {
        if (message.method === undefined || admits(message.method)) return next(message);
        const refused = { ...message, method: REFUSED, params: undefined };
        if ("id" in message) return next(refused);
      },
    },
  });
  connection.onRequest((method) => {
    if (method !== REFUSED) return new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`);
    return state === "new"
      ? new ResponseError(ErrorCodes.ServerNotInitialized, "The server has not been initialized.")
      : new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${state}.`);
  });
  return connection;
}
