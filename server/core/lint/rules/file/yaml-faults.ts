import type { LoadFault } from "../../../hosts/loading";
import type { Document } from "../../../model/document";
import { type Entry, entriesOf, fieldIn } from "./entries";

/** Text that starts with nothing that YAML gives a meaning. */
const PLAIN = String.raw`[\p{L}\p{N}(/]`;

/** The broken values that hosts were tried on. A host may repair one and not its neighbour, so each is narrow. */
const SHAPES: [LoadFault, RegExp][] = [
  ["colon-in-description", new RegExp(`^description: +${PLAIN}(?=.*: ).*$`, "u")],
  ["colon-in-other-value", new RegExp(`^[a-z_-]+: +${PLAIN}(?=.*: ).*$`, "u")],
  ["colon-on-next-line", new RegExp(String.raw`^description: +${PLAIN}(?:.*\r?\n )+.*: `, "u")],
  ["bracketed-words", /^argument-hint: +\[[^\]\n]*\] +\[.*$/],
  ["stray-quote", /^description: +"[^"\n]*".*" *$/],
];

/** Everything that keeps the frontmatter from being YAML. One finding shows the first, but a host meets them all. */
export function yamlFaultsOf(document: Document): LoadFault[] {
  const entries = entriesOf(document);
  const faults = entries.filter(({ field }) => !field).map(faultOf);
  const keys = entries.map(({ value }) => value.split(":", 1)[0]);
  const firsts = new Map(keys.map((key, index) => [key, index] as const).reverse());
  const repeated = keys.filter((key, index) => firsts.get(key) !== index);
  faults.push(...repeated.map((key) => (key === "description" ? "duplicate-key" : "other-yaml")));
  if (faults.length === 0) return ["other-yaml"];
  // No other rule can tell that these are missing while the YAML is broken.
  if (!document.frontmatter?.isSound && !faults.includes("other-yaml")) {
    if (!keys.includes("name")) faults.push("no-name");
    if (!keys.includes("description")) faults.push("no-description");
  }
  return [...new Set(faults)];
}

function faultOf({ value }: Entry): LoadFault {
  if (fieldIn(value.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)))) return "tab-indent";
  return SHAPES.find(([, shape]) => shape.test(value))?.[0] ?? "other-yaml";
}
