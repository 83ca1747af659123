import { CONSTRUCTS, type ConstructId, JOBS } from "../server/core/hosts/body";
import { BASES } from "../server/core/hosts/loading";
import { fills, TARGETS, type Target } from "../server/core/hosts/targets";
import { table } from "./markdown-table";

const code = (text: string): string => (text.includes("`") ? `\`\`\`\` ${text} \`\`\`\`` : `\`${text}\``);

function constructCell(host: Target, id: ConstructId): string {
  if (!fills(host, id)) return "as written";
  if (host.body?.inPluginOnly?.includes(id)) return "filled in, in a plugin";
  return host.body?.needsUserStart ? "filled in, if the user starts it" : "filled in";
}

export function bodyTable(): string {
  const hosts = TARGETS.filter(({ body }) => body);
  const rows = Object.entries(CONSTRUCTS).map(([id, text]) => [
    code(text),
    ...hosts.map((host) => `${constructCell(host, id as ConstructId)} (run)`),
  ]);
  return table(["In the body", ...hosts.map(({ name }) => name)], rows);
}

export function toolNamesTable(): string {
  const hosts = TARGETS.filter(({ toolNames }) => Object.keys(toolNames).length > 0);
  const rows = [...JOBS, "other" as const].map((job) => [
    job.replace("-", " "),
    ...hosts.map(({ toolNames }) =>
      BASES.flatMap((basis) => {
        const names = toolNames[basis]?.[job];
        return names ? `${names.map(code).join(", ")} (${basis})` : [];
      }).join("; "),
    ),
  ]);
  return table(["Tool for", ...hosts.map(({ name }) => name)], rows);
}
