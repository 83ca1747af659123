import { parseDocument } from "yaml";

/** YAML as JSON, with its aliases and merge keys resolved. Undefined if it has none, or they do not resolve. */
export function expandAliases(yaml: string): string | undefined {
  if (!/(?:^|[\s[,])&\S/.test(yaml)) return undefined;
  const document = parseDocument(yaml, { merge: true });
  try {
    return document.errors.length === 0 ? JSON.stringify(document.toJS()) : undefined;
  } catch {
    // An alias to nothing, to itself, or to more than the library will expand.
    return undefined;
  }
}
