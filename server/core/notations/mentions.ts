import type { Host } from "../hosts/host";
import { TOOL_NAMES, toolsNamed, unknownTool } from "../hosts/tools";
import type { Markdown } from "../markdown/markdown";
import { bansLast, bansNext, isNegated } from "../markdown/negation";
import type { ToolMention } from "../model/mention";
import { type Span, spanAt, spanOfMatch } from "../text/span";

/** A name that could as well be a word or any function's, such as `question` or `askQuestions`. */
const ORDINARY_NAME = /^[a-z][A-Za-z]*$/;
const QUESTION_LIST = String.raw`\(\s*(?:[{[]|questions\b)`;

/** An ordinary name is a tool's only in backticks, after `#` or `tool:`, before "tool", or with questions to ask. */
function patternFor(name: string): string {
  if (!ORDINARY_NAME.test(name)) return String.raw`${name}(?=(?:s|Tool)?\b)`;
  const marks = [
    `(?<=\`${name})(?=\`)`,
    String.raw`(?<=(?:#|tool: ?)${name})\b`,
    String.raw`(?= tool\b|${QUESTION_LIST})`,
  ];
  return `${name}(?:${marks.join("|")})`;
}

const TOOL_NAME = new RegExp(String.raw`\b(?:${TOOL_NAMES.map(patternFor).join("|")})`, "gi");
const ARGUMENTS = new RegExp(`^${QUESTION_LIST}`);
/** "…is not available", "…fails", "…only takes four": the tool is spoken of, and something else is to be done. */
const SHORTFALLS = [
  "(?:is|does|can|could|would|will) ?(?:not|n?['’]t)",
  "fails|(?:is )?(?:unavailable|missing|limited)",
  "only (?:supports|allows|takes)",
];
const FALLS_SHORT = new RegExp(String.raw`^[\x60*_]*\s(?:tool\s|call\s)?(?:${SHORTFALLS.join("|")})\b`, "i");
const GOES_WITHOUT = /\b(?:without(?: using| calling)?|lacks?|skip)(?: the)?\s[`*]*$/i;
const NOT_ASKED_WITH = /(?:\bnot|\bnever|n['’]t) (?:ask|present|show)(?: \w+){0,2} (?:with|via|using)(?: the)?\W*$/i;
/** Another tool in the same list: `Task`, WebFetch or ask_user. */
const OTHER_TOOL = String.raw`(?:\x60[^\x60\n]{1,40}\x60|\*{0,2}\b(?:[A-Z]\w{1,30}|[a-z]{1,20}_\w{1,30})\b\*{0,2})`;
const AND = "(?:,? (?:or|and|nor) (?:the )?|, | ?[/、] ?)";
const TOOL_BEFORE = new RegExp(String.raw`${OTHER_TOOL}(?: tool)?${AND}[\x60*]{0,3}$`);
const TOOLS_AFTER = new RegExp(String.raw`^[\x60*]{0,3}(?:${AND}${OTHER_TOOL}){1,12}`);
/** A list item that starts with the name. */
const OPENS_ITEM = /^\s*(?:[-*+]|\d+[.)]) [\x60*]*$/;
const LONGEST_LIST = 12;
const WORDS_AROUND = 40;
const SENTENCE_AROUND = 200;

/** Every place outside the `taken` spans, which are sorted, that spells a tool's name. */
export function findToolNames(markdown: Markdown, taken: readonly Span[], part?: Span): ToolMention[] {
  const names: ToolMention[] = [];
  for (const match of markdown.matches(TOOL_NAME, taken, part)) {
    const [host] = toolsNamed(match[0]);
    const name = host && { ...spanOfMatch(match), value: match[0], host };
    if (name && !isOnlyAWord(markdown, name)) names.push(name);
  }
  return names;
}

/** As in `allowed-tools`. */
export function toolNamesInFrontmatter(markdown: Markdown): ToolMention[] {
  return findToolNames(markdown, [], { start: 0, end: markdown.frontmatter.bodyStart });
}

/** The tools that the frontmatter grants. One that it also takes away is left to the body to name. */
export function toolsInFrontmatter(markdown: Markdown): Host[] {
  const names = toolNamesInFrontmatter(markdown);
  const last = names.at(-1);
  if (!last || /^disallowed/im.test(markdown.source.text.slice(0, last.start))) return [];
  return [...new Set(names.map(({ host }) => (host.sharesName ? unknownTool(host.tool) : host)))].slice(0, 1);
}

/** `question` is far more often a field than OpenCode's tool. */
function isOnlyAWord(markdown: Markdown, name: ToolMention): boolean {
  if (!ORDINARY_NAME.test(name.host.tool)) return false;
  const [, after] = textAround(markdown, name, WORDS_AROUND);
  return !ARGUMENTS.test(after) && isAmbiguous(markdown, name);
}

/** "Do not use…", or what to do where the tool is not available. */
export function isRuledOut(markdown: Markdown, name: Span): boolean {
  const [before, after] = textAround(markdown, name, WORDS_AROUND);
  // "Never go on without it" asks for the tool.
  const goesWithout = GOES_WITHOUT.test(before) && !isNegated(before.replace(GOES_WITHOUT, ""));
  return NOT_ASKED_WITH.test(before) || goesWithout || FALLS_SHORT.test(after) || isBanned(markdown, name);
}

/** A ban covers every tool that it lists, in its sentence or in the items under it. */
function isBanned(markdown: Markdown, name: Span): boolean {
  const [before = "", after = ""] = textAround(markdown, name, SENTENCE_AROUND).map(unwrapped);
  let lead = before;
  while (!bansNext(lead.slice(-2 * WORDS_AROUND)) && TOOL_BEFORE.test(lead)) lead = lead.replace(TOOL_BEFORE, "");
  return (
    bansNext(lead.slice(-2 * WORDS_AROUND)) ||
    bansLast(after.replace(TOOLS_AFTER, "")) ||
    bansNext(leadInOfItem(markdown, name))
  );
}

/** The end of the line above the list, if the name opens one of its items. */
function leadInOfItem({ source }: Markdown, name: Span): string {
  let start = source.lineStart(name.start);
  if (name.start - start > WORDS_AROUND || !OPENS_ITEM.test(source.text.slice(start, name.start))) return "";
  for (let lines = 0; lines < LONGEST_LIST && start > 0; lines++) {
    const end = start;
    start = source.lineStart(start - 1);
    const line = source.text.slice(start, end).trimEnd();
    if (/:[*_]*$|^#/.test(line) || !/^\s*(?:[-*+] |\d+[.)] |$)/.test(line)) return line.slice(-2 * WORDS_AROUND);
  }
  return "";
}

function unwrapped(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** A name that other products use too means this host's tool only where the host is named near it. */
export function isAmbiguous(markdown: Markdown, name: ToolMention): boolean {
  if (!name.host.sharesName) return false;
  const [product = ""] = name.host.name.toLowerCase().split(" ");
  return !textAround(markdown, name, SENTENCE_AROUND).some((text) => text.toLowerCase().includes(product));
}

function textAround({ source, leaves }: Markdown, name: Span, reach: number): [before: string, after: string] {
  const leaf = spanAt(leaves, name.start) ?? name;
  return [
    source.text.slice(Math.max(leaf.start, name.start - reach), name.start),
    source.text.slice(name.end, Math.min(leaf.end, name.end + reach)),
  ];
}
