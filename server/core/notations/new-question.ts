// Snippets for one more question, written as the file's others are.

import type { Host } from "../hosts/host";
import type { Document } from "../model/document";
import type { QuestionSet } from "../model/question";
import { isQuote } from "../syntax/quotes";
import type { Edit } from "../text/edit";
import { Snippets } from "./code/snippets";
import { withoutTabStops } from "./completion";
import { proseSnippet } from "./prose/snippet";
import { readDocument } from "./read-document";
import { appendItem, quoteIn } from "./tree/members";
import { isTreeSet } from "./tree/question";

/** How many of the nearest questions are tried as a pattern. */
const MOST_PATTERNS = 8;

/** Quoted as the questions of `set` are. */
export function snippetsLike({ source }: Document, host: Host, set: QuestionSet | undefined): Snippets {
  const sample = set && isTreeSet(set) && set.notation === "code" ? set.questions[0]?.node : undefined;
  const opener = source.text.charAt(sample?.fields[0]?.start ?? -1);
  return new Snippets(host, sample && quoteIn(source, sample), isQuote(opener) ? opener : "");
}

/** The file's calls and questions in prose, the nearest first. */
export function setsNear({ calls }: Document, offset: number): QuestionSet[] {
  const distance = ({ start, end }: QuestionSet): number => Math.max(start - offset, offset - end);
  return calls.toSorted((a, b) => distance(a) - distance(b));
}

/** Undefined unless the nearest question is in Markdown. */
export function markdownSnippet(document: Document, host: Host, offset: number): string | undefined {
  const near = setsNear(document, offset);
  if (near[0]?.notation !== "prose") return undefined;
  for (const set of near.filter(({ notation }) => notation === "prose").slice(0, MOST_PATTERNS)) {
    const snippet = set.host.tool === host.tool ? proseSnippet(document, set) : undefined;
    if (snippet && readsAsOneQuestion(snippet)) return snippet;
  }
  // biome-ignore lint/suspicious/noTemplateCurlyInString: these are tab stops
  const question = '"${1:Question?}"\n\n- ${2:First} — ${3:What it means}\n- ${4:Second} — ${5:What it means}';
  return `Use \`${host.tool}\`${host.sharesName ? ` in ${host.name}` : ""}: ${question}`;
}

function readsAsOneQuestion(snippet: string): boolean {
  const { asked } = readDocument({ uri: "", name: "", text: withoutTabStops(snippet) });
  const read = asked.flatMap(({ questions }) => questions.flatMap(({ text, labels }) => [text, ...labels]));
  return read.map((each) => each?.value).join() === "Question?,First,Second";
}

/** Makes room for `item` at the end of a list in code. Empty if the list is damaged or full. */
export function appendQuestion({ source }: Document, set: QuestionSet, item: string): Edit[] {
  const hasRoom = !set.isDamaged && set.questions.length < set.host.questions.max;
  return hasRoom && set.notation === "code" && isTreeSet(set) && set.list ? appendItem(source, set.list, item) : [];
}
