export const BODY = "Body of the skill.";

function skill(...frontmatter) {
  return `---\n${frontmatter.join("\n")}\n---\n\n${BODY}\n`;
}

function crlf(text) {
  return text.replaceAll("\n", "\r\n");
}

/** Words, and not one letter repeated, so that a cut can be measured. */
function ofLength(start, length) {
  const words = Array.from({ length }, (_, index) => `w${index}`).join(" ");
  return `${`${start} ${words}`.slice(0, length - 1)}.`;
}

/**
 * A probe has the `name` and `description` that its author means, and `files` by their path in a skills folder.
 * The first file is the one under test. `{ linkTo }` in place of a file's content makes a symbolic link.
 */
function probe(folder, { name = folder, description = `Plans ${folder} beds.`, whenToUse, path, write, others } = {}) {
  const lines = { nameLine: `name: ${name}`, descriptionLine: `description: ${description}` };
  const sound = skill(lines.nameLine, lines.descriptionLine, ...(whenToUse ? [`when_to_use: ${whenToUse}`] : []));
  const content = write?.({ ...lines, description, sound }) ?? sound;
  return [folder, { name, description, whenToUse, files: { [path ?? `${folder}/SKILL.md`]: content, ...others } }];
}

/** A sound skill that is kept beside the skills folder, with a link to it inside. */
function linked(folder, path, linkTo) {
  const [, { files, ...meant }] = probe(folder, { path: `../kept/${folder}/SKILL.md` });
  return [folder, { ...meant, files: { [path]: { linkTo }, ...files } }];
}

function withLines(...extra) {
  return ({ nameLine, descriptionLine }) => skill(nameLine, descriptionLine, ...extra);
}

export const SKILL_PROBES = Object.fromEntries([
  probe("sound"),
  probe("colon-in-description", { description: "Plans beds. Use when: the user digs." }),
  probe("colon-with-crlf", { description: "Plans rows. Use when: the user digs.", write: ({ sound }) => crlf(sound) }),
  probe("colon-on-next-line", {
    description: "Plans paths. Use when: the user digs.",
    write: ({ sound }) => sound.replace(" Use", "\n  Use"),
  }),
  probe("colon-in-other-value", { write: withLines("compatibility: Needs: a spade") }),
  probe("bracketed-words", { write: withLines("argument-hint: [a] [b]") }),
  probe("stray-quote", {
    description: 'Plans "raised" beds.',
    write: ({ nameLine, description }) => skill(nameLine, `description: "${description}"`),
  }),
  probe("byte-order-mark", { write: ({ sound }) => `\uFEFF${sound}` }),
  probe("crlf", { write: ({ sound }) => crlf(sound) }),
  probe("tab-after-colon", { write: ({ sound }) => sound.replaceAll(": ", ":\t") }),
  probe("tab-indent", { write: withLines("metadata:", "\tauthor: someone") }),
  probe("duplicate-key", {
    write: ({ nameLine, descriptionLine }) => skill(nameLine, "description: The first of two.", descriptionLine),
  }),
  probe("hash-in-description", { description: "Plans bed #1 and the rest." }),
  probe("no-frontmatter", { write: () => `${BODY}\n` }),
  probe("unclosed-frontmatter", { write: ({ sound }) => sound.replace("\n---", "") }),
  probe("late-frontmatter", { write: ({ sound }) => `\n${sound}` }),
  probe("no-name", { write: ({ descriptionLine }) => skill(descriptionLine) }),
  probe("no-description", { write: ({ nameLine }) => skill(nameLine) }),
  probe("other-key", { write: withLines("version: 2") }),
  probe("name-mismatch", { name: "another-name" }),
  probe("upper-case-name", { name: "Upper-Case-Name" }),
  probe("name-with-space", { name: "name with space" }),
  probe("name-with-punctuation", { name: "a_b--c", path: "a_b--c/SKILL.md" }),
  probe("name-with-colon", { name: "garden:with-colon" }),
  probe("name-with-dot", { name: "beds.v2", path: "beds.v2/SKILL.md" }),
  probe("long-name", { name: "n".repeat(65), path: `${"n".repeat(65)}/SKILL.md` }),
  probe("long-description", { description: ofLength("Plans long beds.", 1025) }),
  probe("very-long-description", { description: ofLength("Plans longer beds.", 2000) }),
  probe("lower-case-file", { path: "lower-case-file/skill.md" }),
  probe("duplicate-name", {
    others: { "twin/SKILL.md": skill("name: duplicate-name", "description: Plans duplicate-name beds.") },
  }),
  probe("grouped", { path: "group/grouped/SKILL.md" }),
  probe("skill-in-skill", {
    path: "outer/skill-in-skill/SKILL.md",
    others: { "outer/SKILL.md": skill("name: outer", "description: Holds another skill.") },
  }),
  probe("skills-in-skills", { path: "clone/skills/skills-in-skills/SKILL.md" }),
  probe("plugin-in-skills", {
    path: "plugin/skills/plugin-in-skills/SKILL.md",
    others: { "plugin/.claude-plugin/plugin.json": '{ "name": "plugin" }' },
  }),
  probe("six-folders-deep", { path: "a/b/c/d/e/six-folders-deep/SKILL.md" }),
  probe("too-deep", { path: "a/b/c/d/e/f/too-deep/SKILL.md" }),
  probe("hidden-folder", { path: ".hidden-folder/SKILL.md" }),
  probe("under-hidden-folder", { path: ".group/under-hidden-folder/SKILL.md" }),
  linked("linked-file", "linked-file/SKILL.md", "../../kept/linked-file/SKILL.md"),
  linked("linked-folder", "linked-folder", "../kept/linked-folder"),
  probe("metadata-not-map", { write: withLines("metadata: some words") }),
  probe("metadata-as-list", { write: withLines("metadata: [some, words]") }),
  probe("metadata-empty", { write: withLines("metadata:") }),
  probe("dashes-in-description", { description: "Plans dashed beds --- and the rest." }),
  probe("dashes-in-quotes", {
    description: "Plans quoted beds --- and the rest.",
    write: ({ nameLine, description }) => skill(nameLine, `description: "${description}"`),
  }),
  probe("dashes-before-description", {
    write: ({ nameLine, descriptionLine }) => skill(nameLine, "license: Mine --- all of it", descriptionLine),
  }),
  probe("dashes-after-description", {
    whenToUse: "Use it after the dashes.",
    write: ({ sound }) => sound.replace("when_to_use", "# --- Timing\nwhen_to_use"),
  }),
  probe("long-when-to-use", {
    description: ofLength("Plans timely beds.", 1000),
    whenToUse: ofLength("Use it in spring.", 1000),
  }),
  probe("disable-model-invocation", { write: withLines("disable-model-invocation: true") }),
  probe("paths", { write: withLines('paths: ["beds/**"]') }),
  probe("no-implicit-invocation", {
    others: { "no-implicit-invocation/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n" },
  }),
  probe("latin-1", { description: "Plans café beds.", write: ({ sound }) => Buffer.from(sound, "latin1") }),
  probe("utf-16", { write: ({ sound }) => Buffer.from(`\uFEFF${sound}`, "utf16le") }),
]);

/** The folders of a project that may hold a `skills` folder, each with a sound skill. */
export const FOLDER_PROBES = Object.fromEntries(
  ["agents", "claude", "codex", "gemini", "github", "opencode"].map((word) => [`.${word}`, probe(`in-dot-${word}`)[1]]),
);

/** More skills than fit into any host's list. */
export const CROWD = Array.from({ length: 600 }, (_, index) => {
  const name = `bed-${String(index).padStart(3, "0")}`;
  return probe(name, { description: ofLength(`Plans ${name}.`, 200) })[1];
});

/** A skill that takes a name which the host has for one of its own. */
export function namesakeOf(name) {
  return probe(name)[1];
}
