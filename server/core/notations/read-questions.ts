import type { Markdown } from "../markdown/markdown";
import type { Document } from "../model/document";
import type { QuestionSet } from "../model/question";
import { byStart, indexAtOrBefore } from "../text/span";
import { findToolNames, isAmbiguous, isRuledOut } from "./mentions";
import { findPassages } from "./passages";
import { readProse } from "./prose/read";
import { readCalls } from "./tree/calls";
import type { TreeSet } from "./tree/question";

/** The `blocks`, and everything else that is asked through a question tool: in calls, and in prose. */
export function readQuestions(
  markdown: Markdown,
  blocks: readonly QuestionSet[],
): Pick<Document, "sets" | "mentions" | "unread"> {
  const names = findToolNames(markdown, blocks);
  const passages = findPassages(markdown, names, blocks);
  const calls = readCalls(markdown, names, passages, blocks);
  const certain = [...blocks, ...calls.filter((call) => !mayBeProse(call))].sort(byStart);
  const prose = readProse(markdown, names, passages, certain);
  const isUnread = ({ start, end }: TreeSet): boolean => (prose[indexAtOrBefore(prose, end)]?.end ?? 0) <= start;
  const sets = [...certain, ...prose, ...calls.filter((call) => mayBeProse(call) && isUnread(call))].sort(byStart);
  const mentions = names.filter((name) => !isRuledOut(markdown, name) && !isAmbiguous(markdown, name));
  return { sets, mentions, unread: sets.length > 0 ? [] : mentions };
}

/** Markdown in a fence can pass for YAML, but then its options make no list, or each field seems to be a question. */
function mayBeProse({ notation, list, questions }: TreeSet): boolean {
  if (notation !== "yaml") return false;
  if (list) return questions.some(({ fields }) => fields.options && !fields.question);
  return questions.some(({ fields, options }) => fields.options && (!options || options.isDamaged));
}
