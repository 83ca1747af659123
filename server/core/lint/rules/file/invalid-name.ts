import type { LoadFault } from "../../../hosts/loading";
import { frontmatterField } from "../../../markdown/frontmatter";
import { nameAsYaml, nameFault, toValidName } from "../../../model/name";
import { type Fix, insert, replace } from "../../../text/edit";
import { quoted } from "../../../text/words";
import { isPageOfSkill } from "../../loading";
import type { Rule } from "../../rule";
import { frontmatter } from "../examples";

const SHAPES: [LoadFault, RegExp][] = [
  ["upper-case-name", /[A-Z]/],
  ["name-with-space", / /],
  ["name-with-punctuation", /_|--/],
  ["name-with-colon", /:/],
  ["name-with-dot", /\./],
  ["long-name", /^.{65}/u],
  ["other-name", /[^\w .:-]|^[.:-]|[.:-]$/],
];

export const invalidName: Rule<"invalid-name"> = {
  id: "invalid-name",
  level: "error",
  summary: "`name` is missing or outside the Agent Skills limits.",
  explanation:
    "A name has 1 to 64 characters, which are lower-case letters of any script, digits and hyphens. It may not start or end with a hyphen, or have two in a row.\n\nThe finding is only an info if every target loads the skill under the name that you expect, or if this SKILL.md is inside another skill and no target loads it. Users type the name to start the skill, so it is never changed unless you choose the fix.",
  fix: "choice",
  waitsForOthers: true,
  bad: frontmatter("Release Notes"),
  good: frontmatter(),
  *check(document, context) {
    const { frontmatter: header, file, source } = document;
    if (!header) return;
    const field = frontmatterField(header, "name");
    if (!field && !header.isSound) return;
    const value = field?.value;
    const written = value?.kind === "string" || value?.kind === "raw" ? value.value : "";
    const fault = field ? nameFault(written) : 'The frontmatter has no "name". Add one.';
    if (!fault) return;
    const fixes = (): Fix[] => {
      const name = file.folder && !nameFault(file.folder.name) ? file.folder.name : toValidName(written);
      const line = `name: ${nameAsYaml(name)}`;
      const edit = field ? replace(field, line) : insert(header.yaml.start, line + source.eolAt(0));
      return name ? [{ title: `Set the name to ${quoted(name)}`, safety: "choice", edits: [edit] }] : [];
    };
    yield {
      span: value ?? field ?? header.opening,
      message: fault,
      ...(isPageOfSkill(document, context)
        ? { severity: "info" }
        : { loadFaults: field ? loadFaultsOf(written, file.folder?.name) : ["no-name"] }),
      isKnownToVsCode: !/^[a-z\d-]+$/.test(written),
      fixes,
    };
  },
};

function loadFaultsOf(name: string, folder = name): LoadFault[] {
  const faults = SHAPES.filter(([, shape]) => shape.test(name)).map(([fault]) => fault);
  if (faults.length === 0) return ["other-name"];
  // `Release Notes` in `release-notes` is one name, spelt in two ways.
  return toValidName(name) === toValidName(folder) ? faults : [...faults, "name-mismatch"];
}
