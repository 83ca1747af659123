import { frontmatterField } from "../../../markdown/frontmatter";
import { listed } from "../../../text/words";
import { fateOn } from "../../loading";
import type { Rule } from "../../rule";
import { namesOf, targetsOf } from "../../targets";

export const nestedSkill: Rule<"nested-skill"> = {
  id: "nested-skill",
  level: "warning",
  summary: "The skill is in a grouping folder, and a target looks only one level deep.",
  explanation:
    "Claude Code and Gemini CLI find `skills/NAME/SKILL.md` and nothing deeper; Codex and OpenCode search the whole tree. It is not reported in a plugin whose manifest lists its skills, nor for a SKILL.md inside another skill, which is usually an example.",
  bad: {
    shown: "`.claude/skills/writing/notes/SKILL.md`",
    surroundings: { targets: ["claude-code"], placement: { nesting: "grouped" } },
  },
  good: { shown: "`.claude/skills/notes/SKILL.md`", surroundings: { targets: ["claude-code"] } },
  *check(document, context) {
    const { frontmatter: header } = document;
    if (!header || context.placement?.nesting !== "grouped") return;
    const blind = targetsOf(document, context).hosts.filter((host) => fateOn(host, ["grouped"])?.effect === "skipped");
    if (blind.length === 0) return;
    const [looks, skips] = blind.length > 1 ? ["look", "skip"] : ["looks", "skips"];
    yield {
      span: frontmatterField(header, "name")?.value ?? header.opening,
      message: `${listed(namesOf(blind), "and")} ${looks} only one level into a skills folder, and so ${skips} this skill. Move its folder up, or link to it from there.`,
    };
  },
};
