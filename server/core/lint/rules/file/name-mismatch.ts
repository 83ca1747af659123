import { frontmatterField } from "../../../markdown/frontmatter";
import { nameAsYaml, nameFault } from "../../../model/name";
import { asString } from "../../../syntax/tree";
import { type Fix, replace } from "../../../text/edit";
import { quoted } from "../../../text/words";
import { isPageOfSkill } from "../../loading";
import type { Rule } from "../../rule";
import { frontmatter } from "../examples";

export const nameMismatch: Rule<"name-mismatch"> = {
  id: "name-mismatch",
  level: "warning",
  summary: "`name` differs from the skill's folder.",
  explanation:
    "The Agent Skills specification requires the name and the folder to match, and hosts differ in which of the two they use. The finding is only an info if every target loads the skill under its `name`. Users type the name to start the skill, so it is never changed unless you choose the fix.\n\nA SKILL.md inside another skill's folder is not reported, and a linked one is compared with the folder of the real file. The examples are in a folder called `notes`.",
  fix: "choice",
  bad: frontmatter("release-notes"),
  good: frontmatter(),
  *check(document, context) {
    const { frontmatter: header } = document;
    const { folder } = document.file;
    const name = header && asString(frontmatterField(header, "name")?.value);
    if (
      !name ||
      context.isSubDocument ||
      isPageOfSkill(document, context) ||
      !folder?.name ||
      nameFault(name.value) ||
      name.value.normalize("NFKC") === folder.name.normalize("NFKC")
    )
      return;
    const fix: Fix = {
      title: `Set the name to ${quoted(folder.name)}`,
      safety: "choice",
      edits: [replace(name, nameAsYaml(folder.name))],
    };
    yield {
      span: name,
      message: `The name is ${quoted(name.value)}, but the folder is ${quoted(folder.name)}. Rename one of them.`,
      loadFaults: ["name-mismatch"],
      isKnownToVsCode: true,
      fixes: () => (nameFault(folder.name) ? [] : [fix]),
    };
  },
};
