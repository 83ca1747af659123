// What we know of each host is kept as data, with its source, so that a rule is written once for all of them and tests
// can compare each fact with what the real host did.

import type { Card, Severity } from "../../protocol/form";
import type { Basis } from "./loading";

/**
 * - `hard`: the call is rejected.
 * - `declared`: in the tool's schema with enforcement unproven, or accepted at the cost of an answer.
 * - `advice`: only in a description.
 */
export type Strength = "hard" | "declared" | "advice";

export const SEVERITY_OF: Record<Strength, Severity> = { hard: "error", declared: "warning", advice: "info" };

export interface Limit {
  min: number;
  max: number;
  strength: Strength;
}

export interface FieldSpec {
  name: string;
  holds: "text" | "flag" | "list";
  required: boolean;
  /** The usual name for it, where this host has its own. */
  means?: "multiSelect" | "options" | "allowFreeformInput";
  /** Other spellings that are no mistake. */
  aliases?: readonly string[];
  /** The schema requires it, but the host accepts a call without it. */
  hasDefault?: boolean;
  /** The host rejects a call in which it is blank. */
  needsText?: boolean;
  description: string;
  /** A value, as JSON. */
  example: string;
}

/** Everything that differs between question tools. Rules and features take a tool's limits and fields from here. */
export interface Host {
  /** Its name for `convert --to`. */
  id: string;
  name: string;
  tool: string;
  /** Set for a skill that stands between the author and a tool: that tool, and what it says before it asks. */
  via?: { tool: string; opening: string };
  /** It asks all of a skill's questions in one form, so nothing can be asked in a second question or a later call. */
  asksOnce?: boolean;
  /** An option's description is listed below the questions for the model, and never joins the label. */
  listsDescriptions?: boolean;
  /** Its authors line up the values of a question's fields. */
  alignsValues?: boolean;
  /** What to tell a model that lacks it, where the words for a tool do not fit. */
  fallback?: string;
  /** What skills also call the tool. */
  otherNames?: readonly string[];
  /** Another product has a tool of this name, so only a call of this host's shape is this host's. */
  sharesName?: boolean;
  /** It stands for any host's tool of this name, so nothing can be said of where it works. */
  isUnknown?: boolean;
  /** A call is one question, with no `questions` list. Such a tool is read, but nothing is converted to it. */
  isFlat?: boolean;
  /** How this row is known, and from what. */
  source: { basis: Basis; name: string };
  /** The only mode of the host in which the tool works. */
  onlyIn?: string;
  questions: Limit;
  /** `none` overrides the limit for an empty list. `singleWith` names a flag that makes one option enough. */
  options: Limit & { none?: Strength | "allowed"; singleWith?: string };
  header?: { max: number; strength: Strength };
  unique: Partial<Record<"key" | "question" | "label" | "header" | "id", Strength>>;
  /** What a call may have beside `questions`, where the host rejects anything else. */
  callFields?: readonly string[];
  fields: FieldSpec[];
  /** Empty where an option is a plain string. */
  optionFields: FieldSpec[];
  /** The values of `type`, the default first. */
  types: Record<string, Card["control"] | "yes-no">;
  /** How firmly any other `type` is refused. */
  otherTypes?: Strength;
  /** Whether the host adds a choice for the user's own words. */
  addsOther: boolean;
  reply: {
    shape:
      | "payload"
      | "lines"
      | "labels"
      | "lists"
      | "selections"
      | "sentence"
      | "plain-sentence"
      | "headers"
      | "single";
    keyedBy: "key" | "question" | "id" | "header" | "index";
    /** The skill looks its answers up in an `answers` map, and has no branches that name an option. */
    hasMap?: boolean;
    /** Who returns the answers by key, and who by question text, where that is not the host itself. */
    returnedBy?: { key: string; question: string };
  };
}

export function specOf(fields: readonly FieldSpec[], name: string): FieldSpec | undefined {
  for (const field of fields) if (field.name === name) return field;
  return undefined;
}

/** The field that has this usual name, however the host spells it. */
export function specMeaning(fields: readonly FieldSpec[], usualName: string): FieldSpec | undefined {
  return fields.find(({ name, means = name }) => means === usualName);
}

export function describeLimit({ min, max }: Limit): string {
  if (Number.isFinite(max)) return min === max ? String(max) : `${min} to ${max}`;
  return min > 0 ? `${min} or more` : "any number of";
}

/** The start of a message about a limit, such as "Claude Code's AskUserQuestion takes". */
export function demands(host: Host, strength: Strength): string {
  const verb = { hard: "takes", declared: "declares", advice: "advises" }[strength];
  return `${host.tool === host.name ? `The ${host.name}` : `${host.name}'s ${host.tool}`} ${verb}`;
}

/** The strength of the limit that a question with this many options breaks, if it breaks one. */
export function brokenOptionLimit(
  { options: { min, max, strength, none = strength, singleWith } }: Host,
  count: number,
  control: Host["types"][string] | undefined,
  isFlagOn: (name: string) => boolean,
): Strength | undefined {
  const ignoresOptions = control === "text" || control === "yes-no";
  if (ignoresOptions || (count >= min && count <= max)) return undefined;
  if (count === 0) return none === "allowed" ? undefined : none;
  return count === 1 && singleWith && isFlagOn(singleWith) ? undefined : strength;
}
