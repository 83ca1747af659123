import type { Position } from "../../protocol/geometry";
import type { ConversionScope, Params, Rewrite } from "../../protocol/requests";
import { convertInPlace, convertWhole } from "../convert/in-place";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import { countQuestions, type Document, setAt } from "../model/document";
import { hostsOf } from "../model/question";
import { applyEdits, isRefusal, type Refusal } from "../text/edit";
import { Source } from "../text/source";
import type { Analysis } from "./analysis";
import type { Service } from "./service";

/** The files of the skill that ask or name a tool, but for the main file of another skill that it loads. */
async function askingFiles(service: Service, analysis: Analysis): Promise<Document[]> {
  const asks = ({ asked, mentions, role }: Document): boolean => role === "side" && asked.length + mentions.length > 0;
  return (await service.skillAround(analysis, asks)).map(({ document }) => document);
}

export async function scopesAt(service: Service, analysis: Analysis, position: Position): Promise<ConversionScope[]> {
  const { document } = analysis;
  const set = setAt(document, document.source.offsetAt(position));
  const files = (await askingFiles(service, analysis)).filter(({ asked }) => asked.length > 0);
  const whole = { isWhole: true, questions: countQuestions(files.flatMap(({ asked }) => asked)), files: files.length };
  if (!set) return [whole];
  const one = { isWhole: false, questions: set.questions.length, files: 1 };
  return whole.questions > one.questions ? [one, whole] : [one];
}

export async function convertSkill(
  service: Service,
  analysis: Analysis,
  { position, to, isWhole }: Params<"skillIntake/convertInPlace">,
): Promise<Rewrite | Refusal> {
  const host = hostById(to);
  if (!host) return { refusal: "Only a host's calls can take the place of a skill's questions." };
  // Edits to a closed file must not rest on a late watcher.
  if (isWhole) service.distrustDisk(analysis.document.file.uri);
  const current = (await service.analyse(analysis.document.file.uri)) ?? analysis;
  const { document, surroundings } = current;
  const set = isWhole ? undefined : setAt(document, document.source.offsetAt(position));
  const result = set
    ? convertInPlace(document, set, host, surroundings)
    : convertWhole(await askingFiles(service, current), host, surroundings);
  if (isRefusal(result)) return result;
  const files = result.files.map(({ document: { file, source }, edits, tabStops }) => {
    const edited = new Source(applyEdits(file.text, edits));
    return {
      uri: file.uri,
      version: file.version,
      edits: edits.map((edit) => ({ range: source.rangeOf(edit), newText: edit.text })),
      tabStops: tabStops.map((stop) => ({ range: edited.rangeOf(stop), number: stop.number, text: stop.value })),
    };
  });
  return {
    files,
    losses: result.losses,
    isRefactoring: set !== undefined && (host === WIDGET || hostsOf(set).includes(host)),
  };
}
