// What a host does to a skill's main file before the model sees it. The host's row says what that is.
import type { RehearsalPlan } from "../../../protocol/rehearsal";
import type { ConstructId } from "../../hosts/body";
import { asCodeBlock } from "../../markdown/escape";
import { type Construct, constructsIn, isFilledIn } from "../../notations/body/constructs";
import { readDocument } from "../../notations/read-document";
import { applyEdits } from "../../text/edit";
import type { Span } from "../../text/span";
import { targetById } from "../targets";
import { PLUGIN_FOLDER, PROJECT_FOLDER, Project, skillFolderOf } from "./project";
import { readByShell, type Work } from "./stand-ins";

const ARGUMENT = /"([^"]*)"|'([^']*)'|\S+/g;

/** The skill's text as the host gives it to the model, piece by piece. */
export function invoke(plan: RehearsalPlan, project: Project, opening: string): Work[] {
  const [main] = plan.files;
  if (!main) return [];
  const target = targetById(plan.disclosure.target.id);
  const document = readDocument({ ...main, name: main.path });
  const constructs = constructsIn(document).filter((construct) => isFilledIn(target, document, construct));
  const fillingOf = valuesFor(plan, opening, constructs, target.body?.numbers?.first ?? 0);
  const filled = ({ start, end }: Span): string => {
    const inside = constructs.filter(
      (each) => !isWork(each) && each.id !== "include" && each.start >= start && each.end <= end,
    );
    const edits = inside.map((each) => ({
      start: each.start - start,
      end: each.end - start,
      text: fillingOf(each) ?? each.value,
    }));
    return applyEdits(main.text.slice(start, end), edits);
  };

  const pieces: Work[] = [];
  let from = 0;
  for (const { start, end, inner } of constructs.filter(isWork)) {
    if (!inner || start < from) continue;
    pieces.push({ entries: [], result: filled({ start: from, end: start }) }, { command: filled(inner).trim() });
    from = end;
  }
  pieces.push({ entries: [], result: filled({ start: from, end: main.text.length }) });
  // An include stays in the text, and its file is attached.
  const included = constructs.flatMap(
    ({ id, inner }) => (id === "include" && inner && project.readAsHost(filled(inner))) || [],
  );
  for (const { path, uri, text } of new Set(included))
    pieces.push({
      entries: [{ kind: "read", path, uri }],
      result: `\n\nThe content of ${path}:\n\n${asCodeBlock(text)}`,
    });
  return pieces;
}

/** The URIs of the skill's files that the host puts into the first request. */
export function includedIn(plan: RehearsalPlan): string[] {
  const project = new Project(plan);
  const pieces = invoke(plan, project, "").map((piece) =>
    "command" in piece ? readByShell(project, piece.command) : piece,
  );
  const entries = pieces.flatMap((piece) => (piece && "entries" in piece ? piece.entries : []));
  return entries.flatMap((entry) => (entry.kind === "read" && entry.uri) || []);
}

function isWork({ id }: Construct): boolean {
  return id === "command" || id === "command-block";
}

/** The opening message stands for the arguments. With no value, a construct stays as it is written. */
function valuesFor(
  plan: RehearsalPlan,
  opening: string,
  constructs: readonly Construct[],
  firstNumber: number,
): (construct: Construct) => string | undefined {
  const all = opening.trim().replace(/^\/[\w:-]+(?:\s+|$)/, "");
  const words = [...all.matchAll(ARGUMENT)].map(([word, double, single]) => double ?? single ?? word);
  const highest = constructs.reduce((most, { index = 0 }) => Math.max(most, index), 0);
  const values: Partial<Record<ConstructId, string>> = {
    arguments: all,
    "skill-folder": skillFolderOf(plan),
    "plugin-folder": PLUGIN_FOLDER,
    "plugin-data": `${PLUGIN_FOLDER}-data`,
    "project-folder": PROJECT_FOLDER,
    session: "rehearsal",
    effort: "high",
  };
  return ({ id, index }) => {
    if (index === undefined) return values[id];
    if (id === "named-argument") return words[index] ?? "";
    if (firstNumber === 0) return words[index];
    return index === highest ? words.slice(index - 1).join(" ") : (words[index - 1] ?? "");
  };
}
