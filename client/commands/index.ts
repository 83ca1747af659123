// The palette's commands. They gather the author's choices, and leave the work on skills to the server.

import * as vscode from "vscode";
import { COMMANDS } from "../../server/protocol/requests";
import { asNotice, messageOf } from "../../server/protocol/wording";
import { reveal, targetOf } from "../editor";
import type { Previews } from "../panels/previews";
import { TestPanel } from "../panels/test-panel";
import { RehearsalPanel } from "../rehearsal/panel";
import type { Server } from "../server";
import type { WorkspaceCheck } from "../workspace/check";
import { addIntake, addQuestion } from "./add-intake";
import { addTarget } from "./add-target";
import { convert } from "./convert";
import { explainRule } from "./explain";
import { exportSkill } from "./export";
import { Focus } from "./focus";
import { createSkill } from "./new-skill";
import { Port } from "./port";

type Handler = (...args: unknown[]) => unknown;

export function registerCommands(
  extensionUri: vscode.Uri,
  server: Server,
  previews: Previews,
  workspaceCheck: WorkspaceCheck,
): vscode.Disposable[] {
  const focus = new Focus(server, previews);
  const port = new Port(server);
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

  const handlers: Record<keyof typeof COMMANDS, Handler> = {
    openPreview: async (file, position) => previews.open(await focus.guess(file, position)),
    togglePreviewLock: () => previews.toggleLock(),
    runSelfTest: () => TestPanel.open(extensionUri, server),
    async testSkill(file, at): Promise<void> {
      const target = await focus.choose("Test This Skill", file, at);
      if (target) await TestPanel.open(extensionUri, server, target);
    },
    async rehearse(file): Promise<void> {
      const target = await focus.choose("Rehearse This Skill", file);
      if (target) await RehearsalPanel.show(extensionUri, server, target.uri);
    },
    async newSkill(): Promise<void> {
      const uri = await createSkill(server);
      if (!uri) return;
      await reveal(uri);
      previews.open(targetOf(uri));
    },
    async addQuestion(file, position): Promise<void> {
      const target = await focus.choose("Add a Question", file, position);
      if (target) await addQuestion(server, target);
    },
    async addIntake(file): Promise<void> {
      const target = await focus.choose("Add Questions and Step 0", file);
      if (target) await addIntake(server, target.uri);
    },
    async addTarget(file, host): Promise<void> {
      const target = await focus.choose("Add a Target", file);
      if (target) await addTarget(server, target.uri, text(host));
    },
    async convert(file, position, to): Promise<void> {
      const target = await focus.choose("Convert Questions", file, position);
      if (target) await convert(server, target, text(to));
    },
    async port(file, host): Promise<void> {
      const target = await focus.choose("Port to Another Host", file);
      if (target) await port.run(target.uri, text(host));
    },
    async exportSkill(file): Promise<void> {
      const target = await focus.choose("Export for Upload", file);
      if (target) await exportSkill(server, target.uri);
    },
    checkWorkspace: () => workspaceCheck.run(),
    explainRule: (rule) => explainRule(server, text(rule)),
    restartServer: () => server.restart(),
  };

  const commands = Object.entries(handlers).map(([name, handler]) =>
    vscode.commands.registerCommand(COMMANDS[name as keyof typeof COMMANDS], async (...args: unknown[]) => {
      try {
        await handler(...args);
      } catch (error) {
        void vscode.window.showErrorMessage(asNotice(messageOf(error)));
      }
    }),
  );
  return [focus, port, ...commands];
}
