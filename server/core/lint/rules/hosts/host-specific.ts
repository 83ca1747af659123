import { CONSTRUCTS, type ConstructId } from "../../../hosts/body";
import { type Target, toolFor } from "../../../hosts/targets";
import { constructsIn } from "../../../notations/body/constructs";
import { listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { mainOf, namesOf, targetsOf } from "../../targets";
import { frontmatter } from "../examples";
import { type Foreign, isEveryday, saysWhatElse, unprovidedFor } from "./foreign";

const FOR_CODEX = { targets: ["codex"] } as const;
const OR_PORT = "or port the skill.";

const IN_WORDS = { verb: "fill in", advice: "Say in words what the user gives," };
const BY_COMMAND = { verb: "run", advice: "Tell the model to run the command," };
const WORDING: Partial<Record<ConstructId, { verb: string; advice: string }>> = {
  arguments: IN_WORDS,
  "indexed-argument": IN_WORDS,
  "numbered-argument": IN_WORDS,
  "named-argument": IN_WORDS,
  "skill-folder": { verb: "fill in", advice: "Write the path from the skill's folder," },
  "plugin-folder": { verb: "fill in", advice: "Move the file into the skill's folder," },
  command: BY_COMMAND,
  "command-block": BY_COMMAND,
  include: { verb: "include", advice: "Tell the model to read the file," },
};

export const hostSpecific: Rule<"host-specific"> = {
  id: "host-specific",
  level: "warning",
  summary: "The skill relies on something that a target does not understand.",
  explanation:
    "Some hosts fill in `$ARGUMENTS` and path variables, run inline commands and include files. The others give the model that text as it is written. The rule also reports another host's tool, and a frontmatter key that would have no effect. A tool that reads, writes or runs a command gets only an info, because every host has some way to do that.\n\nEach kind is reported once in a file. To clear the finding, say what to do on other hosts, as in \"or your host's equivalent\". Or let `skill-intake port` write a copy for that host. The examples have Codex as their target.",
  bad: { text: `${frontmatter()}\n\nDraft the notes for $ARGUMENTS.`, surroundings: FOR_CODEX },
  good: { text: `${frontmatter()}\n\nDraft the notes for the release that the user names.`, surroundings: FOR_CODEX },
  *check(document, context) {
    const main = mainOf(document, context);
    if (main.role !== "skill") return;
    const faults = new Map<string, { use: Foreign; hosts: Target[] }>();
    for (const host of targetsOf(document, context).hosts)
      for (const use of unprovidedFor(host, document, main)) {
        const fault = faults.get(use.kind) ?? { use, hosts: [] };
        faults.set(use.kind, fault);
        if (fault.use.start === use.start) fault.hosts.push(host);
      }
    const { home, dotFolder, faults: placed = [] } = context.placement ?? {};
    const isOutsidePlugin = home && dotFolder && document === main && !placed.includes("plugin-in-skills");
    const stray =
      isOutsidePlugin && constructsIn(main).find(({ id }) => home.body?.inPluginOnly?.includes(id) && !faults.has(id));
    if (stray && targetsOf(document, context).hosts.includes(home) && !saysWhatElse(main, stray))
      yield {
        span: { start: stray.start, end: stray.end },
        message: `${home.name} fills in ${quoted(stray.value)} only for a plugin's skill. Write the path from ${CONSTRUCTS["skill-folder"]}.`,
      };
    for (const { use, hosts } of faults.values()) {
      const end = Math.min(use.end, document.source.lineEnd(use.start));
      yield {
        span: { start: use.start, end },
        message: `${describeForeign(use, hosts)} ${adviceOn(use, hosts)}`,
        severity: use.tool && isEveryday(use.tool) ? "info" : undefined,
      };
    }
  },
};

/** One sentence. Of a host that was not run, it says only what is not known. */
export function describeForeign({ value, construct, tool, loss }: Foreign, hosts: readonly Target[]): string {
  const names = listed(namesOf(hosts), "and");
  const [does, is] = hosts.length > 1 ? ["do", "are"] : ["does", "is"];
  const not = `${names} ${hosts.every(({ body }) => body) ? `${does} not` : `${is} not known to`}`;
  if (tool) return `${not} have ${listed(namesOf(tool.owners), "or")}'s tool ${value}.`;
  if (!construct) return `${not} read "${value}", so ${loss}.`;
  const shown = construct.id === "command-block" ? "a block of commands" : quoted(value);
  return `${not} ${WORDING[construct.id]?.verb ?? "fill in"} ${shown}.`;
}

function adviceOn({ construct, tool }: Foreign, [host, second]: readonly Target[]): string {
  if (construct) return `${WORDING[construct.id]?.advice ?? "Say what to use in its place,"} ${OR_PORT}`;
  if (!tool) return `Say it in the skill's text, ${OR_PORT}`;
  const own = host && !second && tool.job !== "other" && toolFor(host, tool.job);
  return `${own ? `Name its ${own} as well,` : "Say what to do without it,"} ${OR_PORT}`;
}
