import { frontmatterField } from "../../../markdown/frontmatter";
import type { PlaceFault } from "../../../model/placement";
import { listed } from "../../../text/words";
import { fateOn } from "../../loading";
import type { Rule } from "../../rule";
import { namesOf, targetsOf } from "../../targets";

const MOVE_UP = "Move its folder up, or link to it from there.";

/** What the hosts that skip the skill do, after "looks" or "look", and what the author can do. */
const CAUSES: Record<Exclude<PlaceFault, "skill-in-skill">, [string, string]> = {
  grouped: ["only one level into a skills folder", MOVE_UP],
  "skills-in-skills": ["only one level into the outer skills folder", MOVE_UP],
  "plugin-in-skills": ["only one level into the outer skills folder", MOVE_UP],
  "too-deep": ["no more than six levels into a skills folder", MOVE_UP],
  "hidden-folder": ["into no folder whose name starts with a dot", "Rename its folder."],
  "under-hidden-folder": ["into no folder whose name starts with a dot", MOVE_UP],
  "linked-file": ["past a SKILL.md that is a link", "Link the skill's folder instead, or copy the file."],
};

export const nestedSkill: Rule<"nested-skill"> = {
  id: "nested-skill",
  level: "warning",
  summary: "The skill is in a place where a target does not look, such as a grouping folder.",
  explanation:
    "Claude Code and Gemini CLI find `skills/NAME/SKILL.md` and nothing deeper. So they also miss the skills of a repository that was cloned into a skills folder. Codex looks six levels deep, but skips a SKILL.md that is itself a link. Codex and Gemini CLI skip a folder whose name starts with a dot.\n\nDepth is not reported in a plugin whose manifest lists its skills. A SKILL.md inside another skill is usually an example, and is never reported.",
  bad: {
    shown: "`.claude/skills/writing/notes/SKILL.md`",
    surroundings: { targets: ["claude-code"], placement: { faults: ["grouped"] } },
  },
  good: { shown: "`.claude/skills/notes/SKILL.md`", surroundings: { targets: ["claude-code"] } },
  *check(document, context) {
    const { frontmatter: header } = document;
    if (!header) return;
    let { hosts } = targetsOf(document, context);
    for (const fault of context.placement?.faults ?? []) {
      if (fault === "skill-in-skill") return;
      const blind = hosts.filter((host) => fateOn(host, [fault])?.effect === "skipped");
      if (blind.length === 0) continue;
      hosts = hosts.filter((host) => !blind.includes(host));
      const [looks, skips] = blind.length > 1 ? ["look", "skip"] : ["looks", "skips"];
      const [cause, remedy] = CAUSES[fault];
      yield {
        span: frontmatterField(header, "name")?.value ?? header.opening,
        message: `${listed(namesOf(blind), "and")} ${looks} ${cause}, and so ${skips} this skill. ${remedy}`,
      };
    }
  },
};
