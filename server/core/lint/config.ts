import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { nearest } from "../text/nearest";
import { Source } from "../text/source";
import { listed, quoted } from "../text/words";
import { LEVELS, type Levels } from "./levels";
import { RULE_IDS, RULES } from "./rules";

export interface Config {
  rules: Levels;
  ignore: string[];
}

/** A problem with a config, worded for the person who wrote it. */
export class ConfigError extends Error {}

function described<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  z.globalRegistry.add(schema, { description });
  return z.optional(schema);
}

/** Built on demand: most projects have no config, and start-up should not pay for one. */
export function configSchema(): z.ZodMiniType<{ rules?: Levels; ignore?: string[] }> {
  const rules = RULES.map(
    ({ id, summary, level }) => [id, described(z.enum(LEVELS), `${summary} Default: ${level}.`)] as const,
  );
  return z.strictObject({
    $schema: z.optional(z.string()),
    rules: described(z.strictObject(Object.fromEntries(rules)), "The level of each rule, or off."),
    ignore: described(
      z.array(z.string().check(z.minLength(1))),
      "Globs of files to leave unchecked, relative to this file.",
    ),
  });
}

/** Parses the text of a config file. Comments and trailing commas are fine. `origin` names it in messages. */
export function parseConfig(text: string, origin: string): Config {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return validateConfig(value === undefined ? {} : value, origin);
  const { line, character } = new Source(text).positionAt(error.offset);
  const reason = printParseErrorCode(error.error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  throw new ConfigError(`${origin}:${line + 1}:${character + 1}: not valid JSON: ${reason}.`);
}

export function validateConfig(value: unknown, origin: string): Config {
  const result = configSchema().safeParse(value);
  if (result.success) return { rules: result.data.rules ?? {}, ignore: result.data.ignore ?? [] };
  throw new ConfigError(`${origin}: ${result.error.issues.map(describeIssue).join(" ")}`);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const [what, known] = field ? ["rule", RULE_IDS] : ["field", ["rules", "ignore"]];
    const describe = (key: string): string =>
      `${quoted(field ? `${field}.${key}` : key)} is no ${what}. Did you mean "${nearest(key, known)}"?`;
    return issue.keys.map(describe).join(" ");
  }
  if (issue.path[0] === "rules" && issue.path.length > 1)
    return `"${field}" must be ${listed(LEVELS.map(quoted), "or")}.`;
  if (issue.path[0] === "ignore") return `"${field}" must be ${issue.path.length > 1 ? "a glob" : "a list of globs"}.`;
  return field ? `"${field}" must be ${field === "rules" ? "an object" : "a string"}.` : "it must hold an object.";
}
