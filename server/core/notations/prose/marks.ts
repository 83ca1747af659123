import type { Document } from "../../model/document";
import { type Edit, replace } from "../../text/edit";
import type { Text } from "../../text/span";
import type { QuestionPlace } from "../notation";
import type { ProseOption } from "./option";
import { isProseSet, type ProseSet } from "./question";

/** How far after a question its answer is looked for. */
const REACH = 20_000;
/** A word after which a lone letter or number is an option. */
const PICKS =
  "(?:[Ii]f|[Oo]n|[Oo]ptions?|[Cc]ho(?:ice|oses?|se)|(?:[Pp]ick|[Ss]elect|[Aa]nswer|[Rr]ecommend)[a-z]*|RECOMMENDATION:)";

function numberOf({ line }: ProseOption): Text | undefined {
  const digits = line?.marker && /\d+/.exec(line.marker.value);
  const start = (line?.start ?? 0) + (digits?.index ?? 0);
  return digits ? { start, end: start + digits[0].length, value: digits[0] } : undefined;
}

export function markOf(option: ProseOption): Text | undefined {
  return option.letter ?? numberOf(option);
}

/** Gives an option the letter and the number that it has at `index` of a list like `items`. */
export function reletter(
  items: readonly ProseOption[],
  option: ProseOption,
  index: number,
  lettersSkipped = 0,
): Edit[] {
  const [first, second] = items;
  const [number, start, next] = [option, first, second].map((each) => each && numberOf(each));
  const step = start?.value === next?.value ? 0 : 1;
  const letter = String.fromCharCode((first?.letter?.value.charCodeAt(0) ?? 0) + lettersSkipped + index);
  return [
    ...(number && start ? [replace(number, String(Number(start.value) + index * step))] : []),
    ...(option.letter && first?.letter ? [replace(option.letter, letter)] : []),
  ];
}

/** Whether the text around a question picks out this option by its letter or number, as in `If E:`. */
export function isMarkUsed(place: QuestionPlace<ProseSet>, option: ProseOption): boolean {
  const [letter, mark] = [option.letter?.value, markOf(option)?.value];
  if (!mark) return false;
  const others = letter
    ? String.raw`(?:\W{1,4}[A-Za-z](?:\W{1,4}(?:or|and)\b|(?=\W{0,3}[,/]))){0,12}`
    : String.raw`(?:\W{1,4}\d(?:\W{1,4}(?:or|and)\b|(?=\W{0,3}[,/]))){0,12}`;
  const uses = [String.raw`\b${PICKS}${others}(?:\W{0,3}[,/]|[\s*_\`"“([#])[\s*_\`"“([#]*${mark}(?![\w'’])`];
  if (letter) uses.push(String.raw`\[${letter}\]|(?<![\w)])${letter}\)|^[\s*|>-]*${letter}\**\s*(?:[:→|]|->)`);
  return new RegExp(uses.join("|"), "m").test(textAround(place, (other) => markOf(other)?.value === mark));
}

/** Whether a branch after the question names this option, as in `If "Beets":`. */
export function isLabelUsed(place: QuestionPlace<ProseSet>, { label }: ProseOption): boolean {
  const name = label?.value.replace(/\s*\(.*\)$/, "").toLowerCase();
  if (!name) return false;
  const text = textAround(place, (other) => other.label?.value === label?.value).toLowerCase();
  return ["if ", '"', "“", "**", "`"].some((opening) => text.includes(opening + name));
}

/** The words around a question, without any options, up to the next question that offers the same thing again. */
function textAround(
  { document, set, question }: QuestionPlace<ProseSet>,
  isSame: (option: ProseOption) => boolean,
): string {
  const { text } = document.source;
  const limit = question.end + REACH;
  let around = text.slice(set.start, set.questions[0]?.start) + text.slice(question.start, question.options.start);
  let from = question.options.end;
  for (const later of questionsBetween(document, question.end, limit)) {
    around += `\n${text.slice(from, later.options.start)}`;
    if (later.options.items.some(isSame)) return around;
    from = later.options.end;
  }
  return `${around}\n${text.slice(from, limit)}`;
}

function questionsBetween({ sets }: Document, from: number, to: number): ProseSet["questions"] {
  const near = sets.filter(({ start, end }) => end > from && start < to).filter(isProseSet);
  return near.flatMap(({ questions }) => questions.filter(({ start }) => from <= start && start < to));
}
