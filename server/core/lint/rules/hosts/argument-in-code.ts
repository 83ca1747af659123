import { CLAUDE_CODE, readsFolder, type Target } from "../../../hosts/targets";
import type { Document } from "../../../model/document";
import { type Construct, constructsIn, isFilledIn } from "../../../notations/body/constructs";
import { meaningOf } from "../../../notations/body/numbers";
import { offer, replace } from "../../../text/edit";
import { listed } from "../../../text/words";
import type { Rule } from "../../rule";
import { namesOf, targetsOf } from "../../targets";

export interface Clash extends Construct {
  /** What to write, so that these hosts leave it and every other reads the same. */
  safely: string | undefined;
}

export const argumentInCode: Rule<"argument-in-code"> = {
  id: "argument-in-code",
  level: "warning",
  summary: "A host would replace a code snippet's own `$0` or `$1` with the user's argument.",
  explanation: `Claude Code and OpenCode replace \`$1\` anywhere in a skill or command, even in code. An awk program or a shell function then reaches the model broken. \`$(1)\` means the same to awk, and \`\${1}\` means the same to a shell, and no host replaces those.\n\nIf the skill declares arguments, a plain \`$1\` is taken to be one of them. If Claude Code is the only target, an awk program that only prints fields is not reported, because the version that we ran leaves it alone. A skill with no targets is checked for Claude Code.`,
  fix: "unsafe",
  bad: "```sh\nawk '!seen[$0]++' notes.txt\n```",
  good: "```sh\nawk '!seen[$(0)]++' notes.txt\n```",
  *check(document, context) {
    if (document.role !== "skill" && document.file.kind !== "command") return;
    const { dotFolder } = context.placement ?? {};
    const targets = targetsOf(document, context).hosts;
    const assumed = !dotFolder || readsFolder(CLAUDE_CODE, dotFolder) ? [CLAUDE_CODE] : [];
    const hosts = targets.length > 0 || context.targets ? targets : assumed;
    const clashes = clashesIn(document, hosts);
    const [first] = clashes;
    if (!first) return;
    const fillers = hosts.filter((host) => isFilledIn(host, document, first));
    const puts = `${listed(namesOf(fillers), "and")} ${fillers.length > 1 ? "put" : "puts"}`;
    const more = clashes.length > 1 ? `, and of ${clashes.length - 1} more in this file` : "";
    const edits = clashes.flatMap((clash) => (clash.safely ? replace(clash, clash.safely) : []));
    yield {
      span: { start: first.start, end: first.end },
      message: `${puts} the user's argument in the place of this ${first.value}${more}. ${first.safely ? `Write ${first.safely}` : "Move the snippet into a file of its own"}.`,
      fixes: () => offer("Write them so that the host leaves them alone", "unsafe", edits),
    };
  },
};

/** Each `$1` of a snippet's own that one of these hosts replaces. */
export function clashesIn(document: Document, hosts: readonly Target[]): Clash[] {
  const takesEscape = hosts.every(({ body }) => body?.numbers?.isSparing);
  return constructsIn(document).flatMap((number) => {
    if (number.id !== "numbered-argument" || !hosts.some((host) => isFilledIn(host, document, number))) return [];
    const meaning = meaningOf(document, number);
    if (meaning.meant !== "code") return [];
    return { ...number, safely: meaning.sameAs ?? (takesEscape ? `\\${number.value}` : undefined) };
  });
}
