import { isCollection, type Node, parseDocument, visit } from "yaml";

/**
 * YAML as JSON, with its aliases and merge keys resolved. With `start`, only the collection that starts there.
 * Undefined if it has no anchors, or they do not resolve.
 */
export function expandAliases(yaml: string, start?: number): string | undefined {
  if (!/(?:^|[\s[,])&\S/.test(yaml)) return undefined;
  // Under this schema every scalar is text, so 1.10 stays as it is written.
  const document = parseDocument(yaml, { merge: true, schema: "failsafe" });
  let part: Node | undefined = start === undefined ? (document.contents ?? undefined) : undefined;
  visit(document, (_, node) => {
    if (isCollection(node) && node.range?.[0] === start) part ??= node;
  });
  try {
    return part && document.errors.length === 0 ? JSON.stringify(part.toJS(document)) : undefined;
  } catch {
    // An alias to nothing, to itself, or to more than the library will expand.
    return undefined;
  }
}
