import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../shell.mjs";

const MANIFEST = {
  name: "scripted-models",
  publisher: "tests",
  version: "1.0.0",
  engines: { vscode: "^1.104.0" },
  main: "provider.js",
  activationEvents: ["onStartupFinished"],
  capabilities: { untrustedWorkspaces: { supported: true } },
  contributes: {
    languageModelChatProviders: [{ vendor: "scripted", displayName: "Scripted models" }],
    commands: [
      { command: "scripted.break", title: "Break the Scripted Stream" },
      { command: "scripted.toggle", title: "Toggle Scripted Models" },
    ],
  },
};

/** Where the extension lies, for the workbench that has `workspace` open. It logs to requests.jsonl there. */
export const scriptedModelsFolder = (workspace) => join(workspace, "../../extensions/tests.scripted-models-1.0.0");

/** Gives a workbench the scripted language models of test/support/models. Pass it as `prepare`. */
export function installScriptedModels(workspace) {
  const folder = scriptedModelsFolder(workspace);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(MANIFEST));
  buildSync({
    entryPoints: [join(ROOT, "test/support/models/provider.ts")],
    outfile: join(folder, MANIFEST.main),
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
}
