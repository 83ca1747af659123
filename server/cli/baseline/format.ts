import * as z from "zod/mini";
import { printableLines } from "../../protocol/printable";
import { UsageError } from "../terminal";
import { type Entry, sortEntries } from "./entries";

/** The known findings of each file, by its path from the baseline's folder. */
export type Known = Map<string, Entry[]>;

const VERSION = 1;

/** `origin` names the file in messages. */
export function parseBaseline(text: string, origin: string): Known {
  const broken = (reason: string): UsageError =>
    new UsageError(
      `${origin} is not a baseline: ${reason}. Repair it, or delete it and write it again with --update-baseline.`,
    );
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw broken(/^<{7} /m.test(text) ? "it has a merge conflict" : "it is not valid JSON");
  }
  const version = z.object({ version: z.number() }).safeParse(value).data?.version;
  if (version !== undefined && version > VERSION) {
    throw new UsageError(
      `${origin} has format version ${version}, and this skill-intake reads version ${VERSION}. Update skill-intake.`,
    );
  }
  const entry = z.object({ rule: z.string(), text: z.string(), lineHash: z.string() });
  const schema = z.object({ version: z.literal(VERSION), files: z.record(z.string(), z.array(entry)) });
  const { data, error } = schema.safeParse(value);
  if (data) return new Map(Object.entries(data.files));
  const field = error.issues[0]?.path.join(".");
  throw broken(field ? `"${field}" is missing or wrong` : "it does not hold an object");
}

/** Sorted, with a finding to a line, so that a diff shows only the findings that came and went. */
export function printBaseline(known: Known): string {
  const line = (entry: Entry): string =>
    `      { ${Object.entries(entry)
      .map(([name, value]) => `"${name}": ${JSON.stringify(value)}`)
      .join(", ")} }`;
  const files = [...known]
    .filter(([, entries]) => entries.length > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, entries]) => `\n    ${JSON.stringify(path)}: [\n${sortEntries(entries).map(line).join(",\n")}\n    ]`);
  return printableLines(`{\n  "version": ${VERSION},\n  "files": {${files.join(",")}\n  }\n}\n`);
}
