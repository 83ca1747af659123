import { sentenceAround } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import { type Span, spanAt, spanOfMatch } from "../../../text/span";
import { says } from "./fallback-outcome";

const USER = String.raw`(?:the\s+)?(?:user|human)`;
const REPLY = String.raw`(?:reply|response|answers?|approval|confirmation|decision|choice|selection|go-ahead|sign-off|permission|consent)\b`;
const REPLIES = String.raw`(?:repl(?:y|ies|ied)|respon|answer|approv|confirm|decide|choose|pick|select|agree|says?)\w*`;
const EXPLICIT = String.raw`(?:(?:an?|the|explicit|final)\s+){0,2}`;
const WAITS = new RegExp(
  [
    String.raw`\b(?:wait\s+for|await|pause\s+for|get|obtain)\s+${EXPLICIT}(?:${USER}(?:['’]s)?\s+${EXPLICIT}(?:${REPLY}|input|feedback|to\s+${REPLIES})|${REPLY}\s+from\s+${USER}\b)`,
    String.raw`\bwait\s+for\s+${EXPLICIT}(?:(?:their|his|her)\s+${REPLY}|["“]?yes\b|(?:approval|confirmation)(?=\s*[.,]|\s+before))`,
    String.raw`\b(?:ask|prompt|(?:confirm|check|clarify)\s+with)\s+${USER}\b(?!['’-]|\s+to\s+(?:run|install|restart|open|try|re-?run)\b)`,
    String.raw`\b(?:(?:do\s+not|don['’]t|never)\s+(?:proceed|continue|go\s+on)|wait|stop|pause)\b[^.\n]{0,30}\buntil\s+${USER}\s+(?:has\s+|explicitly\s+)?${REPLIES}`,
    "等待用户(?:的)?(?:确认|回复|回答|选择)|ユーザーの(?:回答|確認|承認|返答)を待",
  ].join("|"),
  "gi",
);
/** An order opens its sentence or clause. In "the form should ask the user", somebody else asks. */
const OPENS_ORDER = /(?:^|[,:;(—–→]|\b(?:and|then|or|always|first|please|you (?:must|should))|\d[.)])[^\p{L}]*$/iu;
/** It is written into what the model makes, or left to another agent. */
const OF_ANOTHER =
  /\b(?:caller|orchestrator|parent|(?:main|calling) (?:agent|session)|should|will|that|which)\b(?<!\byou \w+)[^,:]*$/i;

/** The first order to ask the user or to wait for their reply, whether or not it names a tool. */
export function waitIn({ markdown, source }: Document): Span | undefined {
  for (const match of markdown.matches(WAITS)) {
    const span = spanOfMatch(match);
    const leaf = spanAt(markdown.leaves, span.start);
    if (!leaf || leaf.kind === "fence" || markdown.isInlineCode(span.start)) continue;
    const line = { start: Math.max(leaf.start, source.lineStart(span.start)), end: leaf.end };
    const opensItem = /^\s*(?:[-*+<]|\d+[.)])/.test(source.text.slice(line.start, span.start));
    const { before } = sentenceAround(source, opensItem ? line : leaf, span);
    const isQuoted = (before.match(/["“”]/g)?.length ?? 0) % 2 === 1;
    const isOrder = OPENS_ORDER.test(before) && !OF_ANOTHER.test(before) && !isQuoted;
    if (isOrder && says(`${before}¦`, /¦/g)) return span;
  }
  return undefined;
}
