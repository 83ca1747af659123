import type { RehearsalPlan, SkillFile } from "../../protocol/rehearsal";
import { inputSchemaOf, toolDescriptionOf } from "../hosts/input";
import { WIDGET_SKILL } from "../hosts/widget";
import type { Surroundings } from "../lint/rule";
import { mainOf, targetsOf } from "../lint/targets";
import type { Document } from "../model/document";
import { HOLDS_KEY } from "../workspace/contents";
import { holdsPrivateKey } from "../workspace/secrets";
import { promptFor, READ_TOOL, WIDGET_CONTRACT } from "./briefing";
import { gatherFiles, type Offer, type Sources } from "./files";
import { chooseTarget, toolOf } from "./targets";
import { findWidget } from "./widget";

const STAND_IN = { path: "Our own short statement of the widget's contract", uri: undefined, text: WIDGET_CONTRACT };

export interface Wish {
  target?: string;
  /** The workspace's folders, where the widget's own skill may be. */
  folders: readonly string[];
}

/** All that a rehearsal of a file's skill may send to a model. A command or a prompt file stands alone. */
export async function planRehearsal(
  sources: Sources,
  document: Document,
  surroundings: Surroundings,
  { target, folders }: Wish,
): Promise<RehearsalPlan> {
  const main = mainOf(document, surroundings);
  const { uri, name, text, encoding, folder } = main.file;
  if (main.tooLarge) throw new Error(`${main.tooLarge.message}, so it cannot be rehearsed.`);
  if (encoding === "unknown") throw new Error(`${name} is not valid UTF-8, so it cannot be rehearsed.`);
  if (holdsPrivateKey(text) && !(folder && (await sources.disk.placeOf(uri)).project?.keepsByName(uri)))
    throw new Error(`${name} ${HOLDS_KEY}, so it is not sent. Remove it, or name the file under "keep" in the config.`);

  const hasFolder = main.role === "skill" && folder !== undefined;
  const { files: others, withheld }: Offer = hasFolder
    ? await gatherFiles(sources, await sources.disk.placeOf(uri), name)
    : { files: [], withheld: [] };
  const files: SkillFile[] = [{ uri, path: name, text }, ...others];
  const needsWidget = main.name !== WIDGET_SKILL && (main.loadsWidget || main.blocks.length > 0);
  const widget = needsWidget ? ((await findWidget(sources, uri, folders)) ?? STAND_IN) : undefined;
  const choice = chooseTarget(main, targetsOf(main, surroundings), target);
  const host = toolOf(choice.target.id);
  return {
    disclosure: {
      ...choice,
      sent: [{ name, uri }, ...(widget ? [{ name: widget.path, uri: widget.uri }] : [])],
      readable: others.map((file) => ({ name: file.path, uri: file.uri })),
      withheld,
    },
    prompt: promptFor(host, files, widget?.text),
    tools: [{ name: host.tool, description: toolDescriptionOf(host), inputSchema: inputSchemaOf(host) }, READ_TOOL],
    files,
  };
}
