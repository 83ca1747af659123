import { answerers } from "../../core/service";
import { messageOf } from "../../protocol/wording";
import { LSPErrorCodes, ResponseError } from "../library";
import type { Session } from "../session";

/** The requests beyond LSP, which the extension's preview, tests and commands make. */
export function serveRequests({ connection, service }: Session): void {
  for (const [method, answer] of Object.entries(answerers(service))) {
    connection.onRequest(method, async (params: never): Promise<unknown> => {
      try {
        return await answer(params);
      } catch (error) {
        throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
      }
    });
  }
}
