import type { Document } from "../../../model/document";
import { type Edit, replace } from "../../../text/edit";
import type { QuestionPlace } from "../../notation";
import type { ProseOption } from "../parts/option";
import { isProseSet, type ProseSet } from "../question";
import { isListed, type Listed } from "./layout";

/** How far after a question its answer is looked for. */
const REACH = 20_000;
/** A word after which a lone letter or number is an option. */
const PICKS =
  "(?:[Ii]f|[Oo]n|[Oo]ptions?|[Cc]ho(?:ice|oses?|se)|(?:[Pp]ick|[Ss]elect|[Aa]nswer|[Rr]ecommend)[a-z]*|RECOMMENDATION:)";

/** Gives an option the letter or number that it has at `index` of a list like `items`. */
export function reletter(
  items: readonly ProseOption[],
  option: ProseOption,
  index: number,
  lettersSkipped = 0,
): Edit[] {
  const [first, second] = items.map(({ mark }) => mark?.value);
  if (!option.mark || !first) return [];
  if (/^\d/.test(first)) return [replace(option.mark, String(Number(first) + (first === second ? 0 : index)))];
  return [replace(option.mark, String.fromCharCode(first.charCodeAt(0) + lettersSkipped + index))];
}

export function letterOf({ mark }: ProseOption): string | undefined {
  return mark && !/^\d/.test(mark.value) ? mark.value : undefined;
}

/** Whether the text around a question picks out this option by its letter or number, as in `If E:`. */
export function isMarkUsed(place: QuestionPlace<ProseSet>, option: ProseOption): boolean {
  const [letter, mark] = [letterOf(option), option.mark?.value];
  if (!mark) return false;
  const others = letter
    ? String.raw`(?:\W{1,4}[A-Za-z](?:\W{1,4}(?:or|and)\b|(?=\W{0,3}[,/]))){0,12}`
    : String.raw`(?:\W{1,4}\d(?:\W{1,4}(?:or|and)\b|(?=\W{0,3}[,/]))){0,12}`;
  const uses = [String.raw`\b${PICKS}${others}(?:\W{0,3}[,/]|[\s*_\`"“([#])[\s*_\`"“([#]*${mark}(?![\w'’])`];
  if (letter) uses.push(String.raw`\[${letter}\]|(?<![\w)])${letter}\)|^[\s*|>-]*${letter}\**\s*(?:[:→|]|->)`);
  return new RegExp(uses.join("|"), "m").test(textAround(place, (other) => other.mark?.value === mark));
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
  let around = text.slice(set.start, set.questions[0]?.start) + text.slice(question.start, question.options?.start);
  let from = question.options?.end ?? question.end;
  for (const later of questionsBetween(document, question.end, limit)) {
    around += `\n${text.slice(from, later.options.start)}`;
    if (later.options.items.some(isSame)) return around;
    from = later.options.end;
  }
  return `${around}\n${text.slice(from, limit)}`;
}

function questionsBetween({ sets }: Document, from: number, to: number): Listed[] {
  const near = sets.filter(({ start, end }) => end > from && start < to).filter(isProseSet);
  return near.flatMap(({ questions }) => questions.filter(isListed).filter(({ start }) => from <= start && start < to));
}
