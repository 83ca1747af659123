import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { TARGET_IDS, type TargetId } from "../hosts/targets";
import { nearest } from "../text/nearest";
import { Source } from "../text/source";
import { listed, quoted } from "../text/words";
import { FileError } from "../workspace/file-system";
import { ConfigError, type FileGlobs } from "../workspace/project";
import { shownPath } from "../workspace/uri";
import { LEVELS, type Levels } from "./levels";
import { RULE_IDS, RULES } from "./rules";

/** What a project's config, the editor's settings or the command line's flags say. */
export interface Config extends FileGlobs {
  rules?: Levels;
  targets?: readonly TargetId[];
  overrides?: readonly Override[];
}

export interface Override extends Pick<Config, "rules" | "targets"> {
  files: readonly string[];
}

function described<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  z.globalRegistry.add(schema, { description });
  return z.optional(schema);
}

function globs(): z.ZodMiniType<string[]> {
  return z.array(z.string().check(z.minLength(1)));
}

/** Built on demand: most projects have no config, and start-up should not pay for one. */
export function configSchema(): z.ZodMiniType<Config> {
  const rules = RULES.map(
    ({ id, summary, level }) => [id, described(z.enum(LEVELS), `${summary} Default: ${level}.`)] as const,
  );
  const forFiles = {
    rules: described(z.strictObject(Object.fromEntries(rules)), "The level of each rule, or off."),
    targets: described(
      z.array(z.enum(TARGET_IDS)),
      "The hosts that skills must work on. Without it, a skill's folder decides.",
    ),
  };
  const files = globs().check(z.minLength(1));
  z.globalRegistry.add(files, { description: "Globs of the files that this applies to, relative to this file." });
  return z.strictObject({
    $schema: z.optional(z.string()),
    ...forFiles,
    overrides: described(
      z.array(z.strictObject({ files, ...forFiles })),
      "Other levels or targets for some files. A later one wins.",
    ),
    ignore: described(globs(), "Globs of files to leave unchecked, relative to this file."),
    include: described(globs(), "Globs of more files whose questions are checked, relative to this file."),
    keep: described(
      globs(),
      "Globs of files to export and rehearse with although they would be left out, relative to this file.",
    ),
  });
}

/** Reads the text of a config file. Comments and trailing commas are fine. */
export function readConfig(uri: string, text: string | FileError): Config | ConfigError {
  const origin = shownPath(uri);
  if (text instanceof FileError) return new ConfigError(`${origin}: cannot be read: ${text.message}.`);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return validateConfig(value === undefined ? {} : value, origin);
  const { line, character } = new Source(text).positionAt(error.offset);
  const reason = printParseErrorCode(error.error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  return new ConfigError(`${origin}:${line + 1}:${character + 1}: not valid JSON: ${reason}.`);
}

/** `origin` names the config in messages. */
export function validateConfig(value: unknown, origin: string): Config | ConfigError {
  const { data, error } = configSchema().safeParse(value);
  return data ?? new ConfigError(`${origin}: ${error.issues.map(describeIssue).join(" ")}`);
}

/** What each field must hold, and each of its members. */
const SHAPES: Record<string, [whole: string, member?: string]> = {
  rules: ["an object", listed(LEVELS.map(quoted), "or")],
  targets: ["a list of hosts", listed(TARGET_IDS.map(quoted), "or")],
  overrides: ["a list", 'an object with "files"'],
  files: ["a list of one or more globs", "a glob"],
  ignore: ["a list of globs", "a glob"],
  include: ["a list of globs", "a glob"],
  keep: ["a list of globs", "a glob"],
};
const OVERRIDE_FIELDS = ["files", "rules", "targets"];

function describeIssue(issue: z.core.$ZodIssue): string {
  const path = issue.path.map(String);
  const field = path.join(".");
  if (issue.code === "unrecognized_keys") {
    const fields = field ? OVERRIDE_FIELDS : Object.keys(SHAPES).filter((name) => name !== "files");
    const [what, known] = path.at(-1) === "rules" ? ["rule", RULE_IDS] : ["field", fields];
    const describe = (key: string): string =>
      `${quoted([...path, key].join("."))} is no ${what}. Did you mean "${nearest(key, known)}"?`;
    return issue.keys.map(describe).join(" ");
  }
  const shape = SHAPES[path.at(-1) ?? ""]?.[0] ?? SHAPES[path.at(-2) ?? ""]?.[1] ?? "a string";
  return field ? `"${field}" must be ${shape}.` : "it must hold an object.";
}
