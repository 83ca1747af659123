import type { Position } from "../../protocol/geometry";
import type { Result } from "../../protocol/requests";
import { addCall } from "../convert/new-skill";
import { newQuestion, toolAt } from "../features/new-question";
import { mainOf } from "../lint/targets";
import type { Document } from "../model/document";
import { whyUnreadable } from "../model/file";
import { addIntake, rivalList } from "../notations/widget/intake";
import { applyEdits, type Edit } from "../text/edit";
import { Source } from "../text/source";
import type { Analysis } from "./analysis";
import { toTextEdits } from "./edits";

export function addQuestion(analysis: Analysis, position: Position): Result<"skillIntake/addQuestion"> {
  const { surroundings } = analysis;
  const offset = analysis.document.source.offsetAt(position);
  const tool = toolAt(analysis.document, surroundings, offset);
  const document = tool.asksOnce ? mainOf(analysis.document, surroundings) : analysis.document;
  const { file, role, blocks, tooLarge } = document;
  if (tooLarge || whyUnreadable(file)) throw new Error(`${file.name} could not be read, so nothing was added.`);
  const answer = (edits: Edit[]): NonNullable<Result<"skillIntake/addQuestion">> => ({
    uri: file.uri,
    version: file.version,
    edits: toTextEdits(document, edits),
  });
  const whole = role === "skill" && !file.text.trim() ? addCall(document, surroundings) : [];
  if (whole.length > 0) return answer(whole);
  const added = newQuestion(document, tool, offset);
  if (added) {
    const after = new Source(applyEdits(file.text, added.edits));
    return { ...answer(added.edits), snippet: { text: added.snippet, position: after.positionAt(added.offset) } };
  }
  if (blocks.length > 0) throw new Error("The QUESTIONS block has a syntax error. Fix it first.");
  if (role !== "skill") throw new Error("No question tool is known for this file. Name a target, or the tool, first.");
  return answer(firstIntake(document));
}

/** Whichever of a block and Step 0 a skill lacks. */
export function firstIntake(document: Document): Edit[] {
  const rival = rivalList(document);
  if (!rival) return document.role === "skill" ? addIntake(document) : [];
  const line = document.source.positionAt(rival.start).line + 1;
  throw new Error(`Line ${line} has another list named QUESTIONS, which the widget would take too. Rename it first.`);
}
