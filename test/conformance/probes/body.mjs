/** What the user types after the skill's name. */
export const TYPED = "north peas";
export const INCLUDED = "Marigolds keep the aphids off.";
/** A model that no host would choose by itself. */
export const OTHER_MODEL = "claude-haiku-4-5";

const fenced = (code, language = "sh") => `\n\`\`\`${language}\n${code}\n\`\`\`\n`;
/** Its output is not in its own text. Each probe has its own, since a host may replace all that are alike. */
const echo = (word) => `echo ${word}$((1+1))`;

/** What a skill's body may hold for its host to fill in. The first ones have the ids of `CONSTRUCTS`. */
export const BODY_PROBES = {
  arguments: "$ARGUMENTS",
  "indexed-argument": "$ARGUMENTS[1]",
  "numbered-argument": "$1",
  "named-argument": "$crop",
  "skill-folder": `\${CLAUDE_SKILL_DIR}`,
  "plugin-folder": `\${CLAUDE_PLUGIN_ROOT}`,
  "plugin-data": `\${CLAUDE_PLUGIN_DATA}`,
  "project-folder": `\${CLAUDE_PROJECT_DIR}`,
  session: `\${CLAUDE_SESSION_ID}`,
  effort: `\${CLAUDE_EFFORT}`,
  command: `!\`${echo("sown")}\``,
  "command-block": fenced(echo("dug"), "!"),
  include: "@include.md",

  "arguments-in-fence": fenced("cat $ARGUMENTS"),
  "arguments-in-braces": `\${ARGUMENTS}`,
  "args-in-braces": "{{args}}",
  "dollar-0": "$0",
  "dollar-1-in-span": "`cat $1`",
  "dollar-1-in-function": fenced('sow() { echo "$1"; }'),
  "dollar-1-in-sed": fenced("sed 's/a/$1/'"),
  "dollar-1-in-awk": fenced("awk -F, '{ print $1, substr($0, 1, 20) }' crops.csv"),
  "dollar-0-in-awk": fenced("awk '!seen[$0]++'"),
  "awk-that-only-prints": fenced("awk '{ print $1 }'"),
  "awk-that-prints-two": fenced("awk -F: '{print $1, $0}'"),
  "dollar-1-escaped": "\\$1",
  "dollar-1-in-braces": `\${1}`,
  "dollar-1-in-brackets": "$(1)",
  "price-with-cents": "$1.50",
  "price-with-unit": "$1M",
  "whole-price": "$1 a bag",
  "spreadsheet-cell": "$B$1",
  "variable-without-braces": "$CLAUDE_SKILL_DIR",
  "variable-with-default": `\${CLAUDE_SKILL_DIR:-.}`,
  "config-folder": `\${CLAUDE_CONFIG_DIR}`,
  "command-in-fence": fenced(`Now: !\`${echo("hoed")}\``, "md"),
  "command-in-braces": `!{${echo("raked")}}`,
  "include-in-span": "`@include-in-span.md`",
  "include-from-skill": "@./include-from-skill.md",
  "include-by-variable": `@\${CLAUDE_SKILL_DIR}/include-by-variable.md`,
};

/** Each probe stands between two marks that name it. */
export function markOf(name) {
  return `[[${name}]]`;
}

const FRONTMATTER = ["arguments: [bed, crop]", "allowed-tools: Bash", `model: ${OTHER_MODEL}`];

export function skillWith(body) {
  return `${["---", "name: probe", "description: Plans beds.", ...FRONTMATTER, "---"].join("\n")}\n\n${body}\n`;
}

/** The skill `probe` in `folder`, and the files that it includes. */
function bodyFiles(folder) {
  const body = Object.entries(BODY_PROBES).map(([name, text]) => `${markOf(name)} ${text} ${markOf(name)}`);
  const included = (where, names) => names.map((name) => [`${where}/${name}.md`, `${INCLUDED} ${markOf(name)}`]);
  return Object.fromEntries([
    [`${folder}/probe/SKILL.md`, skillWith(body.join("\n\n").replaceAll("\n [[", "\n[["))],
    ...included("project", ["include", "include-in-span"]),
    ...included(`${folder}/probe`, ["include-from-skill", "include-by-variable"]),
  ]);
}

const CLAUDE_SKILLS = bodyFiles("home/.claude/skills");
const AGENTS_SKILLS = bodyFiles("project/.agents/skills");

/**
 * The ways in which each host starts a skill, as options of a session. Codex's model reads the file as any other, and
 * Gemini CLI's first prompt is not taken for a command.
 */
export const STARTS = {
  "claude-code": {
    user: { files: CLAUDE_SKILLS, prompt: `/probe ${TYPED}` },
    model: { files: CLAUDE_SKILLS, steps: [{ tool: "Skill", input: { skill: "probe", args: TYPED } }] },
    plugin: {
      files: { ...bodyFiles("home/kit/skills"), "home/kit/.claude-plugin/plugin.json": { name: "kit" } },
      flags: ["--plugin-dir", "../home/kit"],
      prompt: `/kit:probe ${TYPED}`,
    },
  },
  codex: { user: { files: AGENTS_SKILLS, prompt: `$probe ${TYPED}` } },
  "gemini-cli": {
    model: {
      files: bodyFiles("project/.gemini/skills"),
      flags: ["--allowed-tools", "activate_skill"],
      steps: [{ tool: "activate_skill", input: { name: "probe" } }],
    },
  },
  opencode: {
    user: { files: AGENTS_SKILLS, command: "probe", prompt: TYPED },
    // Its tool lists the skill's files with ripgrep, which it would otherwise download.
    model: {
      files: AGENTS_SKILLS,
      programs: { rg: "/bin/true" },
      steps: [{ tool: "skill", input: { name: "probe" } }],
    },
  },
};
