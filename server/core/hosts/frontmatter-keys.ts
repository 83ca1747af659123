/** A key of a skill's frontmatter. Which hosts read it stands in their rows. */
export interface FrontmatterKey {
  description: string;
  /** Its values, where they are few. The one that changes something comes first. */
  values?: readonly string[];
  /** VS Code 1.114 completes and describes it, where it knows the file as a skill. */
  isKnownToVsCode?: boolean;
}

/** From the Agent Skills specification and Claude Code's manual, the most needed first. */
export const FRONTMATTER_KEYS: ReadonlyMap<string, FrontmatterKey> = new Map(
  Object.entries({
    name: {
      description: "What users call the skill: its folder's name, in lower-case letters, digits and hyphens.",
      isKnownToVsCode: true,
    },
    description: {
      description: "What the skill does and when to use it. A model chooses the skill by this text.",
      isKnownToVsCode: true,
    },
    license: { description: "The name of the skill's licence, or of the file that holds it.", isKnownToVsCode: true },
    compatibility: {
      description: "What the skill needs from its surroundings, such as a program or network access.",
      isKnownToVsCode: true,
    },
    metadata: { description: "A map for keys of your own, such as `version`.", isKnownToVsCode: true },
    "allowed-tools": {
      description: "Tools that the skill may use without asking for permission. It takes no other tool away.",
    },
    "disallowed-tools": {
      description: "Tools that are denied while the skill runs. With its question tool here, a skill cannot ask.",
    },
    "argument-hint": {
      description: "Shown after the skill's name in the `/` menu. Quote a value that starts with `[`.",
      isKnownToVsCode: true,
    },
    arguments: { description: "Names for the skill's arguments, in order. The body reads each as `$name`." },
    "user-invocable": {
      description: "`false` takes the skill out of the `/` menu, so that only the model starts it.",
      values: ["false", "true"],
      isKnownToVsCode: true,
    },
    "disable-model-invocation": {
      description: "`true` keeps the model from starting the skill, so that only the user does.",
      values: ["true", "false"],
      isKnownToVsCode: true,
    },
    when_to_use: { description: "More on when the model should choose the skill, beside the description." },
    context: {
      description: "`fork` runs the skill in a subagent. In Claude Code, a subagent cannot ask the user.",
      values: ["fork"],
    },
    agent: { description: "The type of subagent for `context: fork`." },
    background: {
      description: "With `context: fork`, `false` makes the turn wait for the subagent.",
      values: ["false", "true"],
    },
    model: { description: "The model that runs the skill." },
    effort: {
      description: "How hard the model thinks while the skill runs.",
      values: ["low", "medium", "high", "xhigh", "max"],
    },
    paths: { description: "Globs. The model starts the skill by itself only for work on files that match." },
    hooks: { description: "Hooks that come into force when the skill starts." },
    shell: { description: "The shell for the commands that the body runs inline.", values: ["powershell", "bash"] },
  }),
);
