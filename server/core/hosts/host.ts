import type { Card, Severity } from "../../protocol/form";

/** `hard`: the call is rejected. `declared`: in the tool's schema, enforcement unproven. `advice`: description only. */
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
  description: string;
  /** A value, as JSON. */
  example: string;
}

/** Everything that differs between question tools. Rules and features read this; none of them names a host. */
export interface Host {
  /** Its name for `convert --to`. */
  id: string;
  name: string;
  tool: string;
  /** Another product has a tool of this name, so only a call with a `questions` list is this host's. */
  sharesName?: boolean;
  questions: Limit;
  /** `none` overrides the limit for an empty list. */
  options: Limit & { none?: Strength | "allowed" };
  header?: { max: number; strength: Strength };
  unique: Partial<Record<"key" | "question" | "label" | "header", Strength>>;
  fields: FieldSpec[];
  /** Empty where an option is a plain string. */
  optionFields: FieldSpec[];
  /** The values of `type`, the default first. */
  types: Record<string, Card["control"] | "yes-no">;
  /** Whether the host adds a choice for the user's own words. */
  addsOther: boolean;
  reply: {
    shape: "payload" | "lines" | "labels" | "lists" | "selections";
    keyedBy: "key" | "question" | "id" | "header" | "index";
  };
}

export function specOf(fields: readonly FieldSpec[], name: string): FieldSpec | undefined {
  for (const field of fields) if (field.name === name) return field;
  return undefined;
}

export function describeLimit({ min, max }: Limit): string {
  return Number.isFinite(max) ? `${min} to ${max}` : `${min} or more`;
}

/** The start of a message about a limit, such as "Claude Code's AskUserQuestion takes". */
export function demands(host: Host, strength: Strength): string {
  const verb = { hard: "takes", declared: "declares", advice: "advises" }[strength];
  return `${host.tool === host.name ? `The ${host.name}` : `${host.name}'s ${host.tool}`} ${verb}`;
}
