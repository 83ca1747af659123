import { characterCount } from "../text/words";

const MAX_LENGTH = 64;

/** What the Agent Skills specification has against a skill name, if anything. */
export function nameFault(name: string): string | undefined {
  const normal = name.normalize("NFKC");
  if (!normal) return "The name is empty.";
  if (normal !== normal.toLowerCase() || /[^\p{L}\p{M}\p{N}-]/u.test(normal)) {
    return "A name may hold only lower-case letters, digits and hyphens.";
  }
  if (/^-|-$|--/.test(normal)) return "A name may not start or end with a hyphen, or have two in a row.";
  const length = characterCount(normal);
  return length > MAX_LENGTH ? `The name has ${length} characters, and the limit is ${MAX_LENGTH}.` : undefined;
}

export function toValidName(name: string): string {
  const hyphenated = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return [...hyphenated].slice(0, MAX_LENGTH).join("").replace(/^-|-$/g, "");
}

/** A name such as 2026 or true is no string in YAML unless it is quoted. */
export function nameAsYaml(name: string): string {
  return /^(?:\d|(?:true|false|null|yes|no|on|off)$)/.test(name) ? `"${name}"` : name;
}
