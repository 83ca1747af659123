import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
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
  return z.strictObject({
    $schema: z.optional(z.string()),
    rules: described(z.strictObject(Object.fromEntries(rules)), "The level of each rule, or off."),
    ignore: described(globs(), "Globs of files to leave unchecked, relative to this file."),
    include: described(globs(), "Globs of more files whose questions are checked, relative to this file."),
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

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const [what, known] = field ? ["rule", RULE_IDS] : ["field", ["rules", "ignore", "include"]];
    const describe = (key: string): string =>
      `${quoted(field ? `${field}.${key}` : key)} is no ${what}. Did you mean "${nearest(key, known)}"?`;
    return issue.keys.map(describe).join(" ");
  }
  if (issue.path[0] === "rules" && issue.path.length > 1)
    return `"${field}" must be ${listed(LEVELS.map(quoted), "or")}.`;
  if (issue.path[0] === "ignore" || issue.path[0] === "include")
    return `"${field}" must be ${issue.path.length > 1 ? "a glob" : "a list of globs"}.`;
  return field ? `"${field}" must be ${field === "rules" ? "an object" : "a string"}.` : "it must hold an object.";
}
