import type { Exported, ExportProblem } from "../../protocol/export";
import { CONFIG_FILE, isMarkdownFileName, SKILL_FILE } from "../../protocol/requests";
import { pack } from "../export/pack";
import { CLAUDE_AI, hasTool, type Target } from "../hosts/targets";
import { check, type Diagnostic, toProblem } from "../lint/check";
import { hostSpecific } from "../lint/rules/hosts/host-specific";
import { questionToolUnavailable } from "../lint/rules/hosts/question-tool-unavailable";
import type { Document } from "../model/document";
import { hostsOf } from "../model/question";
import { spanAt } from "../text/span";
import type { PackedFile } from "../workspace/contents";
import type { Disk } from "../workspace/disk";
import { FileError, type FileSystem } from "../workspace/file-system";
import { type Place, REPOSITORY } from "../workspace/place";
import { childOf, isAtOrBelow } from "../workspace/uri";
import type { Service } from "./service";

/** Packs the skill in `folder` as it is saved at this moment. Throws what keeps it from being read. */
export async function exportSkill(service: Service, folder: string, out?: string): Promise<Exported<Uint8Array>> {
  const { files } = service.workspace.disk;
  const saved = service.over(files);
  const { disk } = saved.workspace;
  const skill = await skillIn(disk, folder);
  const { document: main } = await saved.load(childOf(folder, skill.skillFile ?? SKILL_FILE));
  return pack({
    disk,
    skill,
    main,
    out,
    check: (packed) => problemsIn(service.over(showingOnly(packed, skill, files)), packed, CLAUDE_AI, isAboutUpload),
  });
}

/** Throws what keeps a folder from being read as a skill. */
export async function skillIn(disk: Disk, folder: string): Promise<Place> {
  const skill = await disk.place(folder);
  if (skill.listing.error) throw skill.listing.error;
  if (skill.project?.error) throw skill.project.error;
  if (!skill.skillFile) throw new FileError(`this folder has no ${SKILL_FILE}`);
  return skill;
}

/**
 * Hides all that is not in the zip, so that a link to it is reported, and a SKILL.md in it is not. Configs still hold, and
 * so does the root of the repository.
 */
function showingOnly(packed: readonly PackedFile[], { uri, realUri }: Place, files: FileSystem): FileSystem {
  const shown = [uri, realUri].flatMap((root) => packed.map(({ path }) => path.split("/").reduce(childOf, root)));
  function isShown(folder: string, name: string): boolean {
    const entry = childOf(folder, name);
    return name === CONFIG_FILE || name === REPOSITORY || shown.some((file) => isAtOrBelow(file, entry));
  }
  return { ...files, list: async (folder) => (await files.list(folder)).filter(({ name }) => isShown(folder, name)) };
}

/** The limits of another host's tool, and what a key does there, are no reason to stop an upload. */
function isAboutUpload({ sets }: Document, { rule, severity, span, message }: Diagnostic): boolean {
  if (rule === questionToolUnavailable.id) return severity !== "error";
  const set = spanAt(sets, span.start) ?? sets.find(({ name }) => name.start === span.start);
  if (!set || rule === hostSpecific.id) return true;
  // Questions may be meant for several tools, as in a port that left the old name. A finding says whose limit it cites.
  const others = hostsOf(set).filter((tool) => !hasTool(CLAUDE_AI, tool));
  return others.length < hostsOf(set).length && !others.some(({ name }) => message.includes(`${name}'s`));
}

/** The errors and warnings for one host. */
export async function problemsIn(
  service: Service,
  files: readonly PackedFile[],
  host: Target,
  isWanted: (document: Document, diagnostic: Diagnostic) => boolean = () => true,
): Promise<ExportProblem[]> {
  const problems: ExportProblem[][] = [];
  for (const { uri, path } of files.filter((file) => isMarkdownFileName(file.path))) {
    const analysis = await service.load(uri);
    const diagnostics = await analysis.run((document, surroundings) =>
      check(document, { ...surroundings, targets: [host.id] }),
    );
    const serious = diagnostics.filter(
      (each) => ["error", "warning"].includes(each.severity) && isWanted(analysis.document, each),
    );
    problems.push(serious.map((diagnostic) => ({ ...toProblem(analysis.document.source, diagnostic), uri, path })));
  }
  return problems.flat();
}
