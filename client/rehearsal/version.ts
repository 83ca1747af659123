/** Models can call tools from this version of VS Code on. */
export const OLDEST_EDITOR = "1.95";

export function hasToolCalling(version: string): boolean {
  return version.localeCompare(OLDEST_EDITOR, "en", { numeric: true }) >= 0;
}
