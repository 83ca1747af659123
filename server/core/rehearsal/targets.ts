import type { Disclosure } from "../../protocol/rehearsal";
import type { Host } from "../hosts/host";
import { CLAUDE_CODE, hasTool, TARGETS, type Target } from "../hosts/targets";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import type { Targets } from "../lint/targets";
import type { Document } from "../model/document";
import { hostsOf } from "../model/question";
import { listed } from "../text/words";

/** The question tool that a target gives its model. */
export function toolOf(targetId: string): Host {
  const host = hostById(TARGETS.find(({ id }) => id === targetId)?.tools[0] ?? "");
  if (!host) throw new Error(`There is no target named ${targetId}.`);
  return host;
}

/** The targets on offer, and the one that is `wanted`, or else the one that suits the skill. */
export function chooseTarget(
  main: Document,
  { hosts, origin }: Targets,
  wanted: string | undefined,
): Pick<Disclosure, "targets" | "target" | "caveat"> {
  const used = [
    ...(main.loadsWidget ? [WIDGET] : []),
    ...main.asked.flatMap(hostsOf),
    ...main.mentions.map(({ host }) => host),
  ];
  const canAsk = (target: Target): boolean => used.some((host) => hasTool(target, host));
  const target =
    TARGETS.find(({ id }) => id === wanted) ??
    hosts.find(canAsk) ??
    (origin === "named" ? hosts[0] : undefined) ??
    TARGETS.find(canAsk) ??
    hosts[0] ??
    CLAUDE_CODE;
  const describe = ({ id, name }: Target): Disclosure["target"] => ({ id, name, tool: toolOf(id).tool });
  const tools = listed([...new Set(used.map(({ tool }) => tool))], "or");
  const caveat = tools && !canAsk(target) ? `This skill asks with ${tools}, which ${target.name} lacks.` : undefined;
  return { targets: TARGETS.map(describe), target: describe(target), caveat };
}
