import { canonical, type Search, WorkspaceCheck } from "../../core/service";
import type { Notifications, Params, Result } from "../../protocol/requests";
import type { CancellationToken } from "../library";
import { nextTurn, type Session } from "../session";

/** Progress is reported about this many times in a run. Each makes the editor lay out its notification again. */
const STEPS = 20;

/** The requests that go through whole folders. They pause often, so that the edits in an open file go first. */
export function serveWorkspaceCheck({ connection, client, service, watchers }: Session): WorkspaceCheck {
  const notify = <M extends keyof Notifications>(method: M, params: Notifications[M]): void =>
    void connection.sendNotification(method, params);
  const check = new WorkspaceCheck(service, {
    publish: (uri, problems) => notify("skillIntake/findings", { uri, problems }),
    watch: (dependencies) => watchers.cover(dependencies),
    log: (message) => connection.console.warn(message),
    nextTurn,
  });

  function onSearch<M extends Search>(
    method: M,
    answer: (roots: string[], isCancelled: () => boolean) => Promise<Result<M>>,
  ): void {
    connection.onRequest(method, ({ folders }: Params<M>, token: CancellationToken): Promise<unknown> => {
      // A watcher may be late, or blind to some folders.
      service.distrustAll();
      const roots = folders.filter((uri) => client.servesFiles || uri.startsWith("file:"));
      return answer(roots.map(canonical), () => token.isCancellationRequested);
    });
  }

  onSearch("skillIntake/checkWorkspace", (roots, isCancelled) =>
    check.run(roots, {
      isCancelled,
      report(checked, total): void {
        if (checked % Math.ceil(total / STEPS) === 0) notify("skillIntake/checkProgress", { checked, total });
      },
    }),
  );
  onSearch("skillIntake/findFiles", (roots, isCancelled) => check.find(roots, isCancelled));
  return check;
}
