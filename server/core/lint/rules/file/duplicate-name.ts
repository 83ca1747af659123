import { frontmatterField } from "../../../markdown/frontmatter";
import { asString } from "../../../syntax/tree";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";

export const duplicateName: Rule<"duplicate-name"> = {
  id: "duplicate-name",
  level: "warning",
  summary: "Two skills of one skills folder or plugin have the same name.",
  explanation:
    "A name is how a user and a model call for a skill, so one of the two may never be reached. Each of them is reported. Links to one file are one skill, and a SKILL.md inside another skill's folder does not count.",
  bad: {
    surroundings: { namesake: "drafts/SKILL.md" },
    shown: "`skills/notes/SKILL.md` and `skills/drafts/SKILL.md` both have `name: notes`.",
  },
  good: { shown: "The second has `name: drafts`." },
  *check({ frontmatter }, { namesake }) {
    const name = frontmatter && asString(frontmatterField(frontmatter, "name")?.value);
    if (!name || !namesake) return;
    const message = `The skill in ${namesake} is also named ${quoted(name.value)}. Rename one of them.`;
    yield { span: name, message, loadFaults: ["duplicate-name"] };
  },
};
