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
 * The first file is the one under test.
 */
function probe(folder, { name = folder, description = `Plans ${folder} beds.`, path, write, others } = {}) {
  const lines = { nameLine: `name: ${name}`, descriptionLine: `description: ${description}` };
  const sound = skill(lines.nameLine, lines.descriptionLine);
  const content = write?.({ ...lines, description, sound }) ?? sound;
  return [folder, { name, description, files: { [path ?? `${folder}/SKILL.md`]: content, ...others } }];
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
  probe("latin-1", { description: "Plans café beds.", write: ({ sound }) => Buffer.from(sound, "latin1") }),
  probe("utf-16", { write: ({ sound }) => Buffer.from(`\uFEFF${sound}`, "utf16le") }),
]);

/** The folders of a project that may hold a `skills` folder, each with a sound skill. */
export const FOLDER_PROBES = Object.fromEntries(
  ["agents", "claude", "codex", "gemini", "github", "opencode"].map((word) => [`.${word}`, probe(`in-dot-${word}`)[1]]),
);
