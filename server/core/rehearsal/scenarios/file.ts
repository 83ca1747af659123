import { isCollection, isMap, isNode, isScalar, parseDocument, visit, type Document as Yaml } from "yaml";
import type * as z from "zod/mini";
import { SCENARIO_FILE, type Scenarios, USERS } from "../../../protocol/scenario";
import { messageOf } from "../../../protocol/wording";
import { countQuestions, type Document } from "../../model/document";
import { nearest } from "../../text/nearest";
import { regularise, Source } from "../../text/source";
import type { Span } from "../../text/span";
import { listed, quoted } from "../../text/words";
import { FileError, orFailure } from "../../workspace/file-system";
import { parentOf, resolve } from "../../workspace/uri";
import { type Sources, textOf } from "../files";
import { usesWidget } from "../widget";
import { scenarioFileSchema } from "./schema";

type Read = Pick<Scenarios, "scenarios" | "errors">;
type Fault = Span & { message: string };

const START: Span = { start: 0, end: 0 };
/** To YAML these quotes are part of the text, and a pattern that held them would never match. */
const CURLY_QUOTED = /^[“‘](.*)[”’]$/s;

const TEXT = "text that is not blank";
const TEXTS = `${TEXT}, or a list of such`;
/** What each field must hold, and each of its members. */
const SHAPES: Record<string, [whole: string, member?: string]> = {
  version: ["1. A later format needs a later Skill Intake"],
  scenarios: ["a list", 'a mapping with "name" and "opening"'],
  name: [TEXT],
  opening: [TEXT],
  user: [listed(USERS.map(quoted), "or")],
  files: ["a mapping from paths to their text", "text"],
  commands: ["a mapping from commands to what they print", "text"],
  asks: ["a list", 'a mapping with "match"'],
  replies: ["a list", TEXT],
  never: [TEXTS, TEXT],
  match: [TEXT],
  answer: [TEXTS, TEXT],
  before: [TEXTS, TEXT],
};

/** A command or a prompt file has no folder to keep one in. */
export function scenarioFileOf({ role, file }: Document): string | undefined {
  const folder = role === "skill" && file.folder && parentOf(file.uri);
  return folder ? resolve(folder, SCENARIO_FILE.split("/")) : undefined;
}

/** A skill's scenarios, as the editor has them. A widget skill with none is held to the widget's own sequence. */
export async function findScenarios(sources: Sources, main: Document): Promise<Scenarios | undefined> {
  const uri = scenarioFileOf(main);
  if (!uri) return undefined;
  const text = await orFailure(textOf(sources, uri));
  const read =
    text instanceof FileError && !text.isMissing
      ? withFaults("", [{ ...START, message: `It cannot be read: ${text.message}.` }])
      : readScenarios(text instanceof FileError ? "" : text);
  if (usesWidget(main) && countQuestions(main.asked) > 0 && read.scenarios.length + read.errors.length === 0) {
    const opening = `Use the ${main.name ?? main.file.folder?.name} skill.`;
    read.scenarios.push({ scenario: { name: "follows the widget's sequence", opening } });
  }
  return { skill: main.file.uri, uri, ...read };
}

/** Every value is taken as text, as it is written: a command may well print `0`, and a label be `true`. */
export function parseScenarioFile(text: string): Yaml {
  const yaml = parseDocument(regularise(text), { schema: "failsafe", prettyErrors: false });
  visit(yaml, {
    Scalar(_, scalar): void {
      const value = String(scalar.value ?? "");
      scalar.value = scalar.type === "PLAIN" ? value.replace(CURLY_QUOTED, "$1") : value;
    },
  });
  return yaml;
}

export function readScenarios(text: string): Read {
  let yaml: Yaml;
  let value: { version?: unknown } | null;
  try {
    yaml = parseScenarioFile(text);
    const [error] = yaml.errors;
    if (error) return withFaults(text, [{ start: error.pos[0], end: error.pos[1], message: notYaml(error.message) }]);
    value = yaml.toJS();
  } catch (error) {
    // An unquoted `*.md` is an alias to YAML, and is found out only here.
    const start = Math.max(0, text.search(/(?<=[:,[-] |\[)\*/));
    return withFaults(text, [{ start, end: start, message: notYaml(messageOf(error)) }]);
  }
  if (!value) return { scenarios: [], errors: [] };
  if (value.version === "1") value.version = 1;
  const { data, error } = scenarioFileSchema().safeParse(value);
  if (error) {
    // A misspelt field is also a missing one, and is told once.
    const unknown = error.issues.filter(({ code }) => code === "unrecognized_keys");
    return withFaults(
      text,
      (unknown.length > 0 ? unknown : error.issues).flatMap((issue) => describeIssue(yaml, issue)),
    );
  }

  const nameAt = (index: number): Span => spanAtPath(yaml, ["scenarios", index, "name"]);
  const names = data.scenarios.map(({ name }) => name);
  const repeats = names.flatMap((name, index) =>
    names.indexOf(name) < index ? { ...nameAt(index), message: `Another scenario is named ${quoted(name)}.` } : [],
  );
  if (repeats.length > 0) return withFaults(text, repeats);
  const source = new Source(text);
  return {
    scenarios: data.scenarios.map((scenario, at) => ({ scenario, range: source.rangeOf(nameAt(at)) })),
    errors: [],
  };
}

function notYaml(reason: string): string {
  const advice = /alias/i.test(reason) ? " A value that starts with * must be in quotes." : "";
  return `This is not valid YAML: ${reason}.${advice}`;
}

function withFaults(text: string, faults: Fault[]): Read {
  const source = new Source(text);
  const errors = faults
    .sort((a, b) => a.start - b.start)
    .map(({ message, ...span }) => ({ message, range: source.rangeOf(span) }));
  return { scenarios: [], errors };
}

/** The name of the field at a path, or the nearest thing above it that is there. */
function spanAtPath(yaml: Yaml, path: readonly PropertyKey[]): Span {
  if (path.length === 0) return START;
  const parent = yaml.getIn(path.slice(0, -1), true);
  const field = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
  const node = field?.key ?? (isCollection(parent) ? parent.get(path.at(-1), true) : undefined);
  return isNode(node) && node.range
    ? { start: node.range[0], end: node.range[1] }
    : spanAtPath(yaml, path.slice(0, -1));
}

function describeIssue(yaml: Yaml, issue: z.core.$ZodIssue): Fault[] {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => {
      const known = Object.keys(SHAPES).filter((name) => name !== key);
      const advice = Object.hasOwn(SHAPES, key) ? "Check its indentation." : `Did you mean "${nearest(key, known)}"?`;
      return { ...spanAtPath(yaml, [...path, key]), message: `${quoted(key)} is not a known field. ${advice}` };
    });
  }
  const fault = (message: string): Fault[] => [{ ...spanAtPath(yaml, path), message }];
  const [last, parent] = [path.at(-1), String(path.at(-2))];
  if (last === undefined) return fault('The file must hold a mapping with "scenarios".');
  if (!yaml.hasIn(path)) return fault(`${quoted(String(last))} is missing.`);
  const member = SHAPES[parent]?.[1];
  return fault(
    member ? `Each entry of "${parent}" must be ${member}.` : `"${String(last)}" must be ${SHAPES[String(last)]?.[0]}.`,
  );
}
