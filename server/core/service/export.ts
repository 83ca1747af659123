import type { Exported, ExportProblem } from "../../protocol/export";
import { CONFIG_FILE, isMarkdownFileName, SKILL_FILE } from "../../protocol/requests";
import { pack } from "../export/pack";
import { CLAUDE_AI } from "../hosts/targets";
import { check, toProblem } from "../lint/check";
import type { PackedFile } from "../workspace/contents";
import { FileError, type FileSystem } from "../workspace/file-system";
import { type Place, REPOSITORY } from "../workspace/place";
import { childOf, isAtOrBelow } from "../workspace/uri";
import type { Service } from "./service";

/** Packs the skill in `folder` as it is saved at this moment. Throws what keeps it from being read. */
export async function exportSkill(service: Service, folder: string, out?: string): Promise<Exported<Uint8Array>> {
  const { files } = service.workspace.disk;
  const saved = service.over(files);
  const { disk } = saved.workspace;
  const skill = await disk.place(folder);
  if (skill.listing.error) throw skill.listing.error;
  if (skill.project?.error) throw skill.project.error;
  if (!skill.skillFile) throw new FileError(`this folder has no ${SKILL_FILE}`);
  const { document: main } = await saved.load(childOf(folder, skill.skillFile));
  return pack({
    disk,
    skill,
    main,
    out,
    check: (packed) => problemsIn(service.over(showingOnly(packed, skill, files)), packed),
  });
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

async function problemsIn(service: Service, files: readonly PackedFile[]): Promise<ExportProblem[]> {
  const problems: ExportProblem[][] = [];
  for (const { uri, path } of files.filter((file) => isMarkdownFileName(file.path))) {
    const analysis = await service.load(uri);
    const diagnostics = await analysis.run((document, surroundings) =>
      check(document, { ...surroundings, targets: [CLAUDE_AI.id] }),
    );
    const serious = diagnostics.filter(({ severity }) => severity === "error" || severity === "warning");
    problems.push(serious.map((diagnostic) => ({ ...toProblem(analysis.document.source, diagnostic), uri, path })));
  }
  return problems.flat();
}
