/** How a fact about a host is known: we ran the host, read its docs or code, or only have its users' reports. */
export type Basis = "run" | "read" | "reported";

/** What a host does with a skill that has a fault. Each verb is given for one host, and for several. */
export const OUTCOMES = {
  skips: { effect: "skipped", verbs: ["skips", "skip"], object: "this skill" },
  refuses: { effect: "skipped", verbs: ["refuses", "refuse"], object: "this skill" },
  hides: { effect: "skipped", verbs: ["hides", "hide"], object: "this skill from the model" },
  "garbage-as-description": { effect: "skipped", verbs: ["reads", "read"], object: "garbage as its description" },
  "prefers-own": { effect: "skipped", verbs: ["shows", "show"], object: "the model a built-in skill in its place" },
  "body-as-description": { effect: "misread", verbs: ["takes", "take"], object: "its description from the body" },
  "dashes-as-description": { effect: "misread", verbs: ["takes", "take"], object: '"---" as its description' },
  "cuts-description": { effect: "misread", verbs: ["cuts", "cut"], object: "its description short" },
  "cuts-when-to-use": { effect: "misread", verbs: ["cuts", "cut"], object: 'its "when_to_use" short' },
  "drops-later-keys": { effect: "misread", verbs: ["ignores", "ignore"], object: "the keys after it" },
  "garbles-letters": { effect: "misread", verbs: ["garbles", "garble"], object: "its accented letters" },
  "keeps-last": { effect: "misread", verbs: ["keeps", "keep"], object: "only the last value" },
  "home-only": {
    effect: "misread",
    verbs: ["loads", "load"],
    object: "it from the user's home, but not from a project",
  },
  "keeps-one": { effect: "misread", verbs: ["loads", "load"], object: "only one of the two skills" },
  "hyphen-for-colon": { effect: "as-meant", verbs: ["loads", "load"], object: "it with a hyphen for the colon" },
  "folder-as-name": { effect: "as-meant", verbs: ["loads", "load"], object: "it under its folder's name" },
  "sends-no-description": {
    effect: "as-meant",
    verbs: ["loads", "load"],
    object: "it all the same, as it shows the model no descriptions",
  },
  loads: { effect: "as-meant", verbs: ["loads", "load"], object: "it all the same" },
} as const;

export type Outcome = keyof typeof OUTCOMES;

/** What can be wrong with the way that a skill is saved. The conformance suite has skills under the same ids. */
export const LOAD_FAULTS = {
  "colon-in-description": 'An unquoted ": " in the description',
  "colon-in-other-value": 'An unquoted ": " in another value',
  "colon-on-next-line": 'An unquoted ": " on a later line of the description',
  "bracketed-words": "An unquoted value such as [a] [b]",
  "stray-quote": "A stray quote in a quoted description",
  "tab-indent": "A tab as indentation",
  "other-yaml": "Frontmatter that is not valid YAML",
  "duplicate-key": "Two descriptions",
  "hash-in-description": 'An unquoted " #" in the description',
  "dashes-in-description": 'An unquoted "---" in the description',
  "dashes-in-quotes": '"---" in a quoted value',
  "dashes-before-description": '"---" in a line above the description',
  "dashes-after-description": '"---" in a line between the description and other keys',
  "metadata-not-map": 'Text or a list as "metadata"',
  "no-frontmatter": "No frontmatter",
  "unclosed-frontmatter": "Unclosed frontmatter",
  "late-frontmatter": "A blank line before the frontmatter",
  "no-name": "No name",
  "name-mismatch": "A name that differs from the folder's",
  "upper-case-name": "Upper case in the name",
  "name-with-space": "A space in the name",
  "name-with-punctuation": "An underscore or a double hyphen in the name",
  "name-with-colon": "A colon in the name",
  "name-with-dot": "A dot in the name",
  "long-name": "A name of over 64 characters",
  "other-name": "An invalid name",
  "built-in-name": "The name of a skill that the host brings",
  "no-description": "No description",
  "description-not-text": "A description that is not text",
  "long-description": "A description of over 1,024 characters",
  "very-long-description": "A description of over 1,536 characters",
  "long-when-to-use": 'Over 1,536 characters of description and "when_to_use"',
  "other-key": "A key outside the specification",
  "lower-case-file": "A file name other than SKILL.md, on Linux",
  "duplicate-name": "Two skills with one name",
  grouped: "A skill in a grouping folder",
  "skill-in-skill": "A skill inside another",
  "skills-in-skills": "A skill in a skills folder inside another, as after a clone",
  "plugin-in-skills": "A skill of a plugin that was cloned into a skills folder",
  "too-deep": "A skill seven or more folders deep",
  "hidden-folder": "A skill whose folder's name starts with a dot",
  "under-hidden-folder": "A skill under a folder whose name starts with a dot",
  "linked-file": "A SKILL.md that is a link",
  "byte-order-mark": "A byte order mark",
  "latin-1": "A file that is not valid UTF-8",
  "utf-16": "A file in UTF-16",
} as const;

export type LoadFault = keyof typeof LOAD_FAULTS;

/** What a host tells the model about the skills that it has. */
export interface SkillList {
  shows: "descriptions" | "names";
  /** Past about so many characters, it leaves something out of the list. */
  budget?: { characters: number; withSmallModel?: number; drops: "descriptions" | "skills" };
  /** The settings with which an author keeps a skill off the list. */
  hiddenBy?: readonly string[];
  /** A project's skill cannot take these names from the host's own skills. */
  keptNames?: readonly string[];
}

/** Where Claude Code cuts a description, with its `when_to_use`. */
export const LONGEST_LISTED = 1536;

/** The file in a skill's folder that holds its settings for Codex. */
export const CODEX_SETTINGS = "agents/openai.yaml";

/** Facts, grouped by how they are known. What is in no group is not known. */
export type Facts<T> = Partial<Record<Basis, T>>;

export const BASES: readonly Basis[] = ["run", "read", "reported"];
