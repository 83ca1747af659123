import type { SkillFile } from "../../protocol/rehearsal";
import { SKILL_FILE } from "../../protocol/requests";
import { WIDGET_SKILL } from "../hosts/widget";
import type { Document } from "../model/document";
import { readDocument } from "../notations/read-document";
import { FileError, orFailure } from "../workspace/file-system";
import { childOf, isAtOrBelow, nameOf, parentOf, pathFrom } from "../workspace/uri";
import { walk } from "../workspace/walk";
import { type Sources, textOf } from "./files";

/** Only skills in such a folder are opened to see their name. A download may add to it, as in `elicitation-widget-main`. */
const WIDGET_FOLDER = /elicitation|widget/i;

export function usesWidget({ name, isForWidget }: Document): boolean {
  return name !== WIDGET_SKILL && isForWidget;
}

/** The workspace's own `elicitation-widget` skill. One beside the skill comes first, and spares the search. */
export async function findWidget(
  sources: Sources,
  skillUri: string,
  folders: readonly string[],
): Promise<SkillFile | undefined> {
  async function firstOf(uris: readonly string[]): Promise<SkillFile | undefined> {
    for (const uri of uris) {
      const folder = folders.find((each) => isAtOrBelow(uri, each));
      const isCandidate = nameOf(uri) === SKILL_FILE && WIDGET_FOLDER.test(nameOf(parentOf(uri) ?? uri));
      if (!folder || !isCandidate) continue;
      const text = await orFailure(textOf(sources, uri));
      if (text instanceof FileError || readDocument({ uri, name: SKILL_FILE, text }).name !== WIDGET_SKILL) continue;
      return { uri, path: pathFrom(folder, uri), text };
    }
    return undefined;
  }
  const skills = parentOf(parentOf(skillUri) ?? skillUri);
  const beside = skills ? [childOf(childOf(skills, WIDGET_SKILL), SKILL_FILE)] : [];
  return (await firstOf(beside)) ?? firstOf((await walk(sources.disk, folders)).files);
}
