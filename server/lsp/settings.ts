import { dirname } from "node:path";
import { ConfigError, validateConfig } from "../core/lint/config";
import type { Levels } from "../core/lint/levels";
import { Configs } from "../disk/configs";
import { asNotice } from "../protocol/wording";
import type { Client } from "./client";
import { type Connection, MessageType, ShowMessageNotification } from "./library";

export const SECTION = "skillIntake";

/** Rule levels from the editor's settings and the project's config. The project wins, so that CI agrees. */
export class Settings {
  readonly configs = new Configs((error) => this.warn(error));
  private pushed: Levels = {};
  private readonly warned = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly client: Client,
  ) {}

  /** The editor's own levels for a file. They differ between the folders of a workspace. */
  async editorLevels(uri: string): Promise<Levels> {
    if (!this.client.hasSettings) return this.pushed;
    return this.levelsIn(
      await this.connection.workspace.getConfiguration({ scopeUri: uri, section: SECTION }).catch(() => undefined),
    );
  }

  /** Takes the settings that a client sends when it cannot be asked for them. */
  push(settings: unknown): void {
    this.pushed = this.levelsIn((settings as Record<string, unknown> | undefined)?.[SECTION]);
  }

  resolve(path: string | undefined, editorLevels: Levels): { levels: Levels; isIgnored: boolean } {
    if (path === undefined) return { levels: editorLevels, isIgnored: false };
    const { rules, ignores } = this.configs.forFolder(dirname(path));
    return { levels: { ...editorLevels, ...rules }, isIgnored: ignores(path) };
  }

  private levelsIn(section: unknown): Levels {
    const rules = (section as { rules?: unknown } | null | undefined)?.rules ?? {};
    try {
      return JSON.stringify(rules) === "{}" ? {} : validateConfig({ rules }, `The ${SECTION} settings`).rules;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.warn(error);
      return {};
    }
  }

  private warn({ message }: ConfigError): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    const text = `${asNotice(message)} Until that is mended, it is not applied.`;
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message: text });
  }
}
