import * as vscode from "vscode";
import { COMMANDS, type TestPlan } from "../../server/protocol/requests";
import { asNotice, messageOf } from "../../server/protocol/wording";
import { applyEdits, displayName, isSkillFile, reveal, type Target, targetOf } from "../editor";
import type { Previews } from "../panels/previews";
import { TestPanel } from "../panels/test-panel";
import type { Server } from "../server";
import type { WorkspaceCheck } from "../workspace/check";
import { convert } from "./convert";
import { explainRule } from "./explain";
import { createSkill } from "./new-skill";

const NO_SKILL = "Open a SKILL.md first.";

type Handler = (...args: unknown[]) => unknown;

export function registerCommands(
  extensionUri: vscode.Uri,
  server: Server,
  previews: Previews,
  workspaceCheck: WorkspaceCheck,
): vscode.Disposable[] {
  function target(file: unknown, position?: unknown): Target {
    const found = file ? targetOf(file, position) : targetOf(previews.active?.uri, previews.active?.position);
    if (!found) throw new Error(NO_SKILL);
    return found;
  }
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

  const handlers: Record<keyof typeof COMMANDS, Handler> = {
    openPreview: (file, position) => previews.open(targetOf(file, position)),
    togglePreviewLock: () => previews.toggleLock(),
    async runSelfTest(): Promise<void> {
      new TestPanel(extensionUri, server, await server.request("skillIntake/planSelfTest", {}));
    },
    async testSkill(file, at): Promise<void> {
      const { uri, position } = target(file, at);
      const planAgain = (): Promise<TestPlan | null> =>
        server.request("skillIntake/planSkillTest", { uri: uri.toString(), position });
      const plan = await planAgain();
      if (!plan) throw new Error(NO_SKILL);
      new TestPanel(extensionUri, server, plan, { name: displayName(uri), planAgain });
    },
    async newSkill(): Promise<void> {
      const uri = await createSkill(server);
      if (!uri) return;
      await reveal(uri);
      previews.open(targetOf(uri));
    },
    async addIntake(file): Promise<void> {
      const { uri } = target(file);
      if (!isSkillFile(uri)) throw new Error(NO_SKILL);
      const { document } = await reveal(uri);
      const { version } = document;
      const edits = await server.request("skillIntake/addIntake", { uri: uri.toString() });
      if (!edits[0])
        return void vscode.window.showInformationMessage("This skill already has its questions and Step 0.");
      await applyEdits(document, version, edits);
      await reveal(uri, edits[0].range);
    },
    convert: (file, position, to) => convert(server, target(file, position), text(to)),
    checkWorkspace: () => workspaceCheck.run(),
    explainRule: (rule) => explainRule(server, text(rule)),
    restartServer: () => server.restart(),
  };

  return Object.entries(handlers).map(([name, handler]) =>
    vscode.commands.registerCommand(COMMANDS[name as keyof typeof COMMANDS], async (...args: unknown[]) => {
      try {
        await handler(...args);
      } catch (error) {
        void vscode.window.showErrorMessage(asNotice(messageOf(error)));
      }
    }),
  );
}
