import type { PreviewFile, PreviewModel } from "../../protocol/preview";
import type { WorksOn } from "../../protocol/works-on";
import { toolToCall } from "../convert/new-skill";
import { formsOf } from "../intake/form";
import { excerptAround, isListNext } from "../intake/surroundings";
import { toProblem } from "../lint/check";
import type { Document } from "../model/document";
import { whyUnreadable } from "../model/file";
import { inLoadOrder } from "../model/skill";
import { namedTools } from "../notations/coverage";
import { reasonsAfter } from "../notations/reasons";
import { remembered } from "../workspace/disk";
import { FileError, orFailure } from "../workspace/file-system";
import { pathBetween } from "../workspace/uri";
import type { Analysis } from "./analysis";
import type { Service } from "./service";

/** All that the skill around a file asks. `loader` is the skill on show, which keeps a file that several skills load. */
export async function preview(service: Service, analysis: Analysis, loader?: string): Promise<PreviewModel> {
  const all = await service.skillAround(analysis, ({ asked, unread }) => asked.length + unread.length > 0, loader);
  const [main = analysis] = all;
  const own = all.find((each) => each.document.file.uri === analysis.document.file.uri) ?? analysis;
  const { document } = own;
  const { skill = { main: document, sides: [] } } = main.surroundings;
  const ranks = new Map(
    inLoadOrder(skill).map(({ document, set }, rank) => [`${set.start} ${document.file.uri}`, rank]),
  );

  async function fileOf(each: Analysis): Promise<PreviewFile> {
    const { uri } = each.document.file;
    // The file in the editor has been checked already.
    const checked = each.document === analysis.document ? analysis : each;
    const forms = formsOf(each.document, each.document.asked.length > 0 ? await checked.diagnostics() : []);
    return {
      uri,
      path: pathBetween(main.document.file.uri, uri),
      forms: forms.map((form, index) => ({ ...form, rank: ranks.get(`${each.document.asked[index]?.start} ${uri}`) })),
      unread: unreadIn(each.document),
    };
  }

  const { path, forms, unread } = await fileOf(own);
  const wasNotRead = document.tooLarge !== undefined || whyUnreadable(document.file) !== undefined;
  return {
    path,
    forms,
    unread,
    others: await Promise.all(all.filter((each) => each !== own).map(fileOf)),
    main: main.document.file.uri,
    problems: wasNotRead ? (await analysis.diagnostics()).map((each) => toProblem(document.source, each)) : [],
    mentions: namedTools(document).map((each) => ({ tool: each.value, range: document.source.rangeOf(each) })),
    worksOn: await worksOnAsSaved(service, own),
    isSkill: document.role === "skill",
    toolToCall: toolToCall(document, own.surroundings)?.tool,
  };
}

/** A place with a list has its section weighed again, which the files that a keystroke leaves alone are spared. */
const unreadPlaces = new WeakMap<Document, PreviewFile["unread"]>();

function unreadIn(document: Document): PreviewFile["unread"] {
  const { unread, source } = document;
  return remembered(unreadPlaces, document, () =>
    unread.map((mention) => ({
      text: excerptAround(document, mention),
      range: source.rangeOf(mention),
      hasList: isListNext(source, mention) && reasonsAfter(document, mention) !== undefined,
    })),
  );
}

/** An editor hides a file's encoding, and a host meets it. */
export async function worksOnAsSaved(service: Service, analysis: Analysis): Promise<WorksOn[] | undefined> {
  const { file } = analysis.document;
  const saved = file.folder && !file.encoding ? await orFailure(service.workspace.disk.read(file.uri)) : undefined;
  return analysis.worksOn(saved instanceof FileError ? undefined : saved?.encoding);
}
