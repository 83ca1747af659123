import type { Disclosure } from "../../protocol/rehearsal";
import type { Host } from "../hosts/host";
import { CLAUDE_CODE, hasTool, TARGETS, type Target } from "../hosts/targets";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import type { Targets } from "../lint/targets";
import type { Document } from "../model/document";
import { hostsOf } from "../model/question";
import { listed } from "../text/words";

export function targetById(id: string): Target {
  const target = TARGETS.find((each) => each.id === id);
  if (!target) throw new Error(`There is no target named ${id}.`);
  return target;
}

/** The question tool that a target gives its model. */
export function toolOf(targetId: string): Host {
  return hostById(targetById(targetId).tools[0] ?? "") as Host;
}

/** The targets on offer, and the one that is `wanted`, or else the one that suits the skill. */
export function chooseTarget(
  files: readonly Document[],
  { hosts, origin }: Targets,
  wanted: string | undefined,
): Pick<Disclosure, "targets" | "target" | "caveat"> {
  const used = [
    ...(files[0]?.loadsWidget ? [WIDGET] : []),
    ...files.flatMap(({ asked }) => asked.flatMap(hostsOf)),
    ...files.flatMap(({ mentions, unread }) => [...mentions, ...unread].map(({ host }) => host)),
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
  const caveat = caveatOn(target, used, hosts.includes(target));
  return { targets: TARGETS.map(describe), target: describe(target), caveat };
}

function caveatOn(target: Target, used: readonly Host[], isMeantForIt: boolean): string | undefined {
  const { tool, sharesName } = toolOf(target.id);
  const names = [...new Set(used.map((host) => host.tool))];
  if (sharesName && names.includes(tool))
    return isMeantForIt ? undefined : `Several hosts have a tool named ${tool}. The model gets that of ${target.name}.`;
  if (names.length === 0 || used.some((host) => hasTool(target, host))) return undefined;
  return `This skill asks with ${listed(names, "or")}. The model gets ${tool} of ${target.name} instead.`;
}
