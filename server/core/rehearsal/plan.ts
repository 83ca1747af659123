import type { RehearsalPlan } from "../../protocol/rehearsal";
import { inputSchemaOf, toolDescriptionOf } from "../hosts/input";
import { workToolsOf } from "../hosts/work-tools";
import type { Surroundings } from "../lint/rule";
import { mainOf, targetsOf } from "../lint/targets";
import type { Document } from "../model/document";
import { filesOf } from "../model/skill";
import { HOLDS_KEY } from "../workspace/contents";
import { holdsPrivateKey } from "../workspace/secrets";
import { isAtOrBelow, nameOf, parentOf } from "../workspace/uri";
import { gatherFiles, type Offer, type Sources } from "./files";
import { gatherLoaded, withAliases } from "./loaded";
import { WIDGET_CONTRACT } from "./play/briefing";
import { includedIn } from "./play/invocation";
import { standInsFor } from "./play/stand-ins";
import { scenarioFileOf } from "./scenarios/file";
import { chooseTarget, targetById, toolOf } from "./targets";
import { findWidget, usesWidget } from "./widget";

const STAND_IN = { path: "Our own short statement of the widget's contract", uri: undefined, text: WIDGET_CONTRACT };

export interface Wish {
  target?: string;
  /** The workspace's folders, where the widget's own skill may be. */
  folders: readonly string[];
}

/** All that a rehearsal of a file's skill may send to a model. A command or a prompt file brings only what it loads. */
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
  const own: Offer = hasFolder
    ? await gatherFiles(sources, await sources.disk.placeOf(uri), name)
    : { files: [], withheld: [] };
  const { skill = { main, sides: [] } } = surroundings;
  const loaded = await gatherLoaded(sources, skill, (each) => hasFolder && isAtOrBelow(each, parentOf(uri) ?? uri));
  const others = [...own.files, ...loaded.files];
  const files = withAliases([{ uri, path: name, text }, ...others], skill);
  const widget = usesWidget(main) ? ((await findWidget(sources, uri, folders)) ?? STAND_IN) : undefined;
  const choice = chooseTarget(filesOf(skill), targetsOf(main, surroundings), target);
  const host = toolOf(choice.target.id);
  const plan: RehearsalPlan = {
    name: hasFolder ? nameOf(parentOf(uri) ?? uri) : name.replace(/\..*/, ""),
    disclosure: {
      ...choice,
      sent: [{ name, uri }, ...(widget ? [{ name: widget.path, uri: widget.uri }] : [])],
      readable: others.map((file) => ({ name: file.path, uri: file.uri })),
      withheld: [...own.withheld, ...loaded.withheld],
    },
    tools: [
      { name: host.tool, description: toolDescriptionOf(host), inputSchema: inputSchemaOf(host) },
      ...standInsFor(workToolsOf(targetById(choice.target.id))),
    ],
    files,
    widget: widget?.text,
    scenarioFile: scenarioFileOf(main),
  };
  const { disclosure } = plan;
  const included = includedIn(plan);
  disclosure.sent.push(...disclosure.readable.filter((file) => included.includes(file.uri)));
  disclosure.readable = disclosure.readable.filter((file) => !included.includes(file.uri));
  return plan;
}
