import { CONFIG_FILE, isSkillFileName, type Params, type Result } from "../../protocol/requests";
import { addTargetEdits, type TargetsSite } from "../features/add-target";
import { TARGETS, type TargetId } from "../hosts/targets";
import { mainOf, targetsOf } from "../lint/targets";
import { Source } from "../text/source";
import { quoted } from "../text/words";
import { FileError, orFailure } from "../workspace/file-system";
import { canonical, childOf, isAtOrBelow, nameOf, pathFrom } from "../workspace/uri";
import type { Analysis } from "./analysis";
import type { Service } from "./service";
import { overridesFor } from "./surroundings";

type Request = "skillIntake/addTarget";

/** The edit to a config that makes a host one of a skill's targets, and takes no target from any skill. */
export async function addTarget(service: Service, params: Params<Request>): Promise<Result<Request>> {
  const host = TARGETS.find(({ id }) => id === params.host);
  if (!host) return { refusal: `${quoted(params.host)} is not a host that can be a target.` };
  // The config may have been written a moment ago, by the last such edit.
  service.workspace.forgetDisk();
  const uri = canonical(params.uri);
  const analysis = await service.load(uri, service.workspace.open.get(uri));
  const { role, file } = mainOf(analysis.document, analysis.surroundings);
  if (role !== "skill" || !file.folder) return { refusal: "Only a skill that is saved in a folder can have targets." };
  const inForce = targetIdsOf(analysis);
  if (inForce.includes(host.id)) return { refusal: `${host.name} is already a target of this skill.` };

  const { disk } = service.workspace;
  const { project, uri: own } = await disk.placeOf(file.uri);
  if (project?.error) return { refusal: `${project.error.message} Fix that first.` };
  const outer = params.folder && canonical(params.folder);
  const root = project?.folder ?? (outer && isAtOrBelow(own, outer) ? outer : own);
  const config = childOf(root, CONFIG_FILE);
  const text = project ? (await disk.read(config)).text : "";

  const decider = overridesFor(project, file.uri).findLast(({ targets }) => targets);
  let site: TargetsSite = { kind: "project" };
  if (decider) site = { kind: "override", index: project?.config?.overrides?.indexOf(decider) ?? 0 };
  else if (!project?.config?.targets && (await othersDiffer(service, root, file.uri, inForce)))
    site = { kind: "new-override", glob: escapeGlob(pathFrom(root, own === root ? file.uri : own)) };
  const source = new Source(text);
  const edits = addTargetEdits(source, site, inForce, host.id).map((edit) => ({
    range: source.rangeOf(edit),
    newText: edit.text,
  }));
  return { config, edits, name: host.name, isForAll: site.kind === "project" };
}

function targetIdsOf({ document, surroundings }: Analysis): TargetId[] {
  return targetsOf(document, surroundings).hosts.map(({ id }) => id);
}

/** Whether a list for the whole project would replace other targets, inferred for another of its skills. */
async function othersDiffer(service: Service, root: string, own: string, ids: readonly TargetId[]): Promise<boolean> {
  for (const uri of (await service.find([root])).files) {
    if (uri === own || !isSkillFileName(nameOf(uri))) continue;
    const other = await orFailure(service.load(uri));
    if (!(other instanceof FileError) && targetIdsOf(other).join() !== ids.join()) return true;
  }
  return false;
}

function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
