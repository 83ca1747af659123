/** How a fact about a host is known: we ran the host, read its docs or code, or only have its users' reports. */
export type Basis = "run" | "read" | "reported";

/** What a host does with a skill that has a fault. Each verb is given for one host, and for several. */
export const OUTCOMES = {
  skips: { effect: "skipped", verbs: ["skips", "skip"], object: "this skill" },
  refuses: { effect: "skipped", verbs: ["refuses", "refuse"], object: "this skill" },
  hides: { effect: "skipped", verbs: ["hides", "hide"], object: "this skill from the model" },
  "garbage-as-description": { effect: "skipped", verbs: ["reads", "read"], object: "garbage as its description" },
  "body-as-description": { effect: "misread", verbs: ["takes", "take"], object: "its description from the body" },
  "dashes-as-description": { effect: "misread", verbs: ["takes", "take"], object: '"---" as its description' },
  "cuts-description": { effect: "misread", verbs: ["cuts", "cut"], object: "its description short" },
  "garbles-letters": { effect: "misread", verbs: ["garbles", "garble"], object: "its accented letters" },
  "keeps-last": { effect: "misread", verbs: ["keeps", "keep"], object: "only the last value" },
  "keeps-one": { effect: "misread", verbs: ["loads", "load"], object: "only one of the two skills" },
  "folder-as-name": { effect: "as-meant", verbs: ["loads", "load"], object: "it under its folder's name" },
  loads: { effect: "as-meant", verbs: ["loads", "load"], object: "it all the same" },
} as const;

export type Outcome = keyof typeof OUTCOMES;

/** The faults that hosts are known to differ on. The conformance suite has a skill with each. */
export const LOAD_FAULTS = {
  "colon-in-description": "`: ` in a one-line description",
  "colon-in-other-value": "`: ` in another one-line value",
  "colon-on-next-line": "`: ` on a description's second line",
  "bracketed-words": "`argument-hint: [a] [b]`",
  "stray-quote": "a stray quote in a quoted description",
  "tab-indent": "a tab as indentation",
  "other-yaml": "other invalid YAML",
  "duplicate-key": "`description` given twice",
  "hash-in-description": "` #` in an unquoted description",
  "no-frontmatter": "no frontmatter",
  "unclosed-frontmatter": "unclosed frontmatter",
  "late-frontmatter": "a blank line before the frontmatter",
  "no-name": "no name",
  "name-mismatch": "a name that differs from the folder's",
  "upper-case-name": "upper case in the name",
  "name-with-space": "a space in the name",
  "name-with-punctuation": "`_` or `--` in the name",
  "long-name": "a name of 65 characters",
  "other-name": "another invalid name",
  "no-description": "no description",
  "description-not-text": "a description that is not text",
  "long-description": "a description of 1,025 characters",
  "very-long-description": "a description of 2,000 characters",
  "other-key": "a key that the host does not read",
  "lower-case-file": "`skill.md`, on Linux",
  "duplicate-name": "two skills with one name",
  grouped: "a skill in a grouping folder",
  "skill-in-skill": "a skill inside another",
  "byte-order-mark": "a byte order mark",
  "latin-1": "Latin-1",
  "utf-16": "UTF-16",
} as const;

export type LoadFault = keyof typeof LOAD_FAULTS;

/** Facts, grouped by how they are known. What is in no group is not known. */
export type Facts<T> = Partial<Record<Basis, T>>;

export const BASES: readonly Basis[] = ["run", "read", "reported"];
