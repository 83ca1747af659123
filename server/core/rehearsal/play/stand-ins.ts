// Stand-ins for a host's shell and file tools. They let an action be a call that can be seen, and carry none out.
import type { Entry, Tool, ToolCall } from "../../../protocol/rehearsal";
import type { WorkTools } from "../../hosts/work-tools";
import { listed, quoted } from "../../text/words";
import { commandsIn, isLike, spellingsOf } from "../actions";
import type { Project, ProjectFile } from "./project";

type Job = keyof WorkTools;

/** What each tool is for, and then each of its fields. */
const DESCRIPTIONS: Record<Job, readonly string[]> = {
  shell: ["Runs a shell command in the project's folder, and returns what it prints.", "The command."],
  read: ["Reads a text file.", "The file's path."],
  write: ["Creates or replaces a file.", "The file's path.", "All that it is to hold."],
  edit: ["Replaces a piece of a file.", "The file's path.", "The text to replace.", "The text to put there."],
  patch: [
    "Adds, changes or deletes files.",
    "Between `*** Begin Patch` and `*** End Patch`: `*** Add File: PATH`, `*** Update File: PATH` or `*** Delete File: PATH`, each with its lines.",
  ],
};

const PATCHED_PATH = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
/** `cat a.md b.md`, or `sed -n 1,200p a.md`, which is how some hosts' models read. */
const READING = /^(?:cat|nl(?: -ba)?|head(?: -n)?(?: -?\d+)?|sed -n [\d,$]+p) (.+)$/;

/** What a tool did. A `command` is still to be given its output. */
export type Work = { entries: Entry[]; result: string } | { command: string };

function jobsOf(tools: WorkTools): [Job, readonly string[]][] {
  return Object.entries(tools) as [Job, readonly string[]][];
}

export function standInsFor(tools: WorkTools): Tool[] {
  return jobsOf(tools).map(([job, [name = "", ...fields]]) => {
    const [description = "", ...meanings] = DESCRIPTIONS[job];
    const properties = fields.map((field, index) => [field, { type: "string", description: meanings[index] }]);
    return {
      name,
      description,
      inputSchema: { type: "object", properties: Object.fromEntries(properties), required: fields },
    };
  });
}

function refusal(request: string, reason: string): Work {
  return { entries: [{ kind: "refused", request, reason }], result: `Error: ${reason}` };
}

function reading(files: readonly ProjectFile[]): Work {
  const entries = files.map(({ path, uri }): Entry => ({ kind: "read", path, uri }));
  return { entries, result: files.map(({ text }) => text).join("\n") || "The file is empty." };
}

/** What a call of anything but the question tool comes to. `offered` names all tools, for a model that calls another. */
export function work(
  tools: WorkTools,
  offered: readonly Tool[],
  project: Project,
  { name, input }: ToolCall,
  response: number,
): Work {
  const [job, [, ...fields] = []] = jobsOf(tools).find(([, [each]]) => each === name) ?? [];
  if (!job)
    return refusal(
      name,
      `The only tools are ${listed(
        offered.map((tool) => tool.name),
        "and",
      )}.`,
    );
  const [first, second = "", third = ""] = fields.map((field) => {
    const value = (input as Record<string, unknown> | null | undefined)?.[field];
    return typeof value === "string" ? value : undefined;
  });
  if (!first?.trim()) return refusal(name, `Its input must be a JSON object with the text "${fields[0]}".`);
  if (job === "shell") return { command: first };

  const file = project.read(first);
  if (job === "read") return file ? reading([file]) : refusal(`${name} ${quoted(first)}`, "There is no such file.");
  const text = job === "edit" ? (file?.text.replace(second, () => third) ?? third) : second;
  const paths = job === "patch" ? [...first.matchAll(PATCHED_PATH)].map(([, path = ""]) => path) : [first];
  const entries = paths.map(
    (path): Entry => ({ kind: "action", verb: "write", subject: project.write(path, text), response }),
  );
  return paths.length > 0 ? { entries, result: "Done." } : refusal(name, "The patch names no file.");
}

/** A command that only prints files which the model can see needs no stand-in. */
export function readByShell(project: Project, line: string): Work | undefined {
  const files = commandsIn(line).flatMap((command) => {
    const paths = command.includes(">") ? undefined : READING.exec(command.replace(/['"]/g, ""))?.[1];
    return paths?.split(" ").map((path) => project.read(path)) ?? [undefined];
  });
  return files.length > 0 && files.every((file) => file !== undefined) ? reading(files) : undefined;
}

/** What a scenario says that a command line prints: as a whole, or else for each of its commands that it knows. */
export function outputOf(commands: Record<string, string>, line: string): string | undefined {
  const known = Object.entries(commands);
  const find = (texts: readonly string[]): string | undefined =>
    known.find(([pattern]) => texts.some((text) => isLike(pattern, text)))?.[1];
  if (Object.hasOwn(commands, line)) return commands[line];
  const parts = commandsIn(line).flatMap((command) => find(spellingsOf(command)) ?? []);
  return parts.length > 1 ? parts.join("\n") : (find([line]) ?? parts[0]);
}
