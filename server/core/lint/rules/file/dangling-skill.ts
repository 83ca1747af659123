import type { Rule } from "../../rule";

export const danglingSkill: Rule<"dangling-skill"> = {
  id: "dangling-skill",
  level: "error",
  summary: "A SKILL.md is a symbolic link to nothing.",
  explanation:
    "There is no skill for a host to load. This happens when the link's target is moved, or lies outside what was cloned or copied.",
  canBeIgnored: false,
  stopsReading: true,
  bad: { isDangling: true, shown: "`notes/SKILL.md` is a link to `../../drafts/notes/SKILL.md`, which is gone." },
  good: { shown: "The link leads to a file." },
  *check({ file }) {
    if (!file.isDangling) return;
    const message = "This is a link to a file that does not exist. Point it at the skill's file, or remove it.";
    yield { span: { start: 0, end: 0 }, message };
  },
};
