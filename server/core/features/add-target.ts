import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { TargetId } from "../hosts/targets";
import { type Edit, insert } from "../text/edit";
import { Source } from "../text/source";

/** Where in a config a skill's targets stand, or are to stand. */
export type TargetsSite =
  { kind: "project" } | { kind: "override"; index: number } | { kind: "new-override"; glob: string };

/**
 * The edit that adds a host to a config. `inForce` are written too where the site has no list yet. It only inserts, so
 * comments and layout stay as they are.
 */
export function addTargetEdit(text: string, site: TargetsSite, inForce: readonly TargetId[], host: TargetId): Edit {
  const source = new Source(text);
  const root = parseTree(text, [], { allowTrailingComma: true });
  const find = (...path: (string | number)[]): Node | undefined => root && findNodeAtLocation(root, path);
  const targets = `"targets": [${[...inForce, host].map((id) => `"${id}"`).join(", ")}]`;
  const addField = (field: string): Edit => {
    if (root) return insertFirst(source, root, field);
    const lead = source.startsLine(text.length) ? "" : "\n";
    return insert(text.length, `${lead}{\n  ${field}\n}\n`.replaceAll("\n", source.eolAt(0)));
  };
  if (site.kind === "new-override") {
    const override = `{ "files": [${JSON.stringify(site.glob)}], ${targets} }`;
    const overrides = find("overrides");
    return overrides ? insertFirst(source, overrides, override) : addField(`"overrides": [${override}]`);
  }
  const list = site.kind === "project" ? find("targets") : find("overrides", site.index, "targets");
  if (!list) return addField(targets);
  const last = list.children?.at(-1);
  return last ? insert(last.offset + last.length, `, "${host}"`) : insert(list.offset + 1, `"${host}"`);
}

/** At the start, a new member comes between no comment and what it is about. */
function insertFirst(source: Source, { offset, length, children = [] }: Node, member: string): Edit {
  const [first] = children;
  const lineEnd = source.lineEnd(offset);
  const comma = first ? "," : "";
  if ((first?.offset ?? offset + length - 1) < lineEnd) return insert(offset + 1, ` ${member}${comma || " "}`);
  const indent = first ? /^\s*/.exec(source.text.slice(source.lineStart(first.offset), first.offset))?.[0] : "  ";
  // A block comment that opens on the bracket's line may run on below it.
  const at = source.text.slice(offset, lineEnd).includes("/*") ? offset + 1 : lineEnd;
  return insert(at, `${source.eolAt(offset)}${indent}${member}${comma}`);
}
