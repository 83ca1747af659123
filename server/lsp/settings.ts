import { type Config, ConfigError, validateConfig } from "../core/service";
import { asNotice } from "../protocol/wording";
import type { Client } from "./client";
import { type Connection, MessageType, ShowMessageNotification } from "./library";

export const SECTION = "skillIntake";
/** The fields of a config that are settings too. */
const FIELDS: (keyof Config)[] = ["rules", "targets"];

/** The editor's own settings, and the notices about a bad setting or config. */
export class Settings {
  private pushed: Config = {};
  private readonly byFile = new Map<string, Promise<Config>>();
  /** The notice that stands for each config, and for the settings. */
  private readonly notices = new Map<string, string>();

  constructor(
    private readonly connection: Connection,
    private readonly client: Client,
  ) {}

  /** They differ between the folders of a workspace. */
  forFile(uri: string): Config | Promise<Config> {
    if (!this.client.hasSettings) return this.pushed;
    const config =
      this.byFile.get(uri) ??
      this.connection.workspace.getConfiguration({ scopeUri: uri, section: SECTION }).then(
        (section) => this.configIn(section),
        () => ({}),
      );
    this.byFile.set(uri, config);
    return config;
  }

  /** A client that cannot be asked for its settings sends them along. */
  change(settings: unknown): void {
    this.byFile.clear();
    this.notices.delete(SECTION);
    if (!this.client.hasSettings) this.pushed = this.configIn((settings as Record<string, unknown> | null)?.[SECTION]);
  }

  /** Gives one notice each time that something breaks. */
  report(origin: string, error: ConfigError | undefined): void {
    if (!error) return void this.notices.delete(origin);
    if (this.notices.get(origin) === error.message) return;
    this.notices.set(origin, error.message);
    const message = `${asNotice(error.message)} It is not applied until that is fixed.`;
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }

  private configIn(section: unknown): Config {
    const values = FIELDS.map((field) => [field, (section as Config | null | undefined)?.[field]] as const);
    const given = values.filter(([, value]) => !/^(?:\{\}|\[\]|null)$/.test(JSON.stringify(value ?? null)));
    // Most users set nothing, and start-up should not pay for building the schema.
    const result = given.length > 0 ? validateConfig(Object.fromEntries(given), `The ${SECTION} settings`) : {};
    if (!(result instanceof ConfigError)) return result;
    this.report(SECTION, result);
    return {};
  }
}
