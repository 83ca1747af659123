import { isCollection, type Node, parseDocument, visit } from "yaml";

/** Gives the collection that starts at an offset, or else the whole text, as JSON. Undefined if it does not resolve. */
export type Expander = (start?: number) => string | undefined;

/** Resolves the aliases and merge keys of some YAML. Undefined if it has no anchors, or has errors. */
export function expanderFor(yaml: string): Expander | undefined {
  if (!/(?:^|[\s[,])&\S/.test(yaml)) return undefined;
  // Under this schema every scalar is text, so 1.10 stays as it is written.
  const document = parseDocument(yaml, { merge: true, schema: "failsafe" });
  if (document.errors.length > 0) return undefined;
  const collections = new Map<number | undefined, Node>();
  visit(document, (_, node) => {
    if (isCollection(node) && !collections.has(node.range?.[0])) collections.set(node.range?.[0], node);
  });
  return (start) => {
    try {
      return JSON.stringify((start === undefined ? document.contents : collections.get(start))?.toJS(document));
    } catch {
      // An alias to nothing, to itself, or to more than the library will expand.
      return undefined;
    }
  };
}
