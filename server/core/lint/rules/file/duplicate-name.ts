import { frontmatterField } from "../../../markdown/frontmatter";
import { asString } from "../../../syntax/tree";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { targetsOf } from "../../targets";

export const duplicateName: Rule<"duplicate-name"> = {
  id: "duplicate-name",
  level: "warning",
  summary: "Two skills of one skills folder or plugin have the same name.",
  explanation:
    "A name is how a user and a model call for a skill, so one of the two may never be reached. Each of them is reported. Links to one file are one skill, and a SKILL.md inside another skill's folder does not count. A name that a target keeps for a skill of its own, such as `claude-api` in Claude Code, is reported too.",
  bad: {
    surroundings: { namesake: "drafts/SKILL.md" },
    shown: "`skills/notes/SKILL.md` and `skills/drafts/SKILL.md` both have `name: notes`.",
  },
  good: { shown: "The second has `name: drafts`." },
  *check(document, context) {
    const { frontmatter } = document;
    const { namesake } = context;
    const name = frontmatter && asString(frontmatterField(frontmatter, "name")?.value);
    if (!name) return;
    // A plugin's skills have the plugin's name before their own.
    const keeper = targetsOf(document, context).hosts.find(({ list }) => list?.keptNames?.includes(name.value));
    if (keeper && !context.placement?.isInPlugin) {
      const message = `${keeper.name} has a skill of its own named ${quoted(name.value)}, and shows the model that one in place of a project's. Rename this one.`;
      yield { span: name, message };
    }
    if (!namesake) return;
    const message = `The skill in ${namesake} is also named ${quoted(name.value)}. Rename one of them.`;
    yield { span: name, message, loadFaults: ["duplicate-name"] };
  },
};
