// A gate is a command that a skill names only for certain answers: "If they chose Delete, run `git branch -D`".
import { literalPartsOf } from "../../model/placeholders";
import { type Span, touches } from "../../text/span";
import { looksOnly } from "../actions";
import type { Asking, Observed } from "./observed";
import { matchOptions } from "./options";
import type { Script, Written, WrittenOption } from "./written";

export interface Gate {
  written: Written;
  /** The answers that allow it. */
  options: WrittenOption[];
  /** As a scenario writes it: `git branch -D*`. */
  pattern: string;
}

const COMMAND = /^[a-z][\w.-]* [\w-]/;
const CONDITION = /^[\W\d]*(?:if|when)\b/i;
/** The clause may rule the command out, or name it for every other answer. */
const TURNS_ROUND = /\b(?:not|never|unless|otherwise|else|instead|without|skip)\b|n['’]t\b/i;

export function gatesIn({ seen, written }: Observed): Gate[] {
  const uses = seen.flatMap((script) =>
    script.document.markdown.inlines.codeSpans.flatMap((span) => {
      const code = script.document.source.text.slice(span.start, span.end).replaceAll("`", "").trim();
      if (!COMMAND.test(code) || looksOnly(code)) return [];
      const parts = literalPartsOf(code);
      const condition = conditionOn(script, span, written);
      return condition
        ? { ...condition, head: parts[0]?.trim() ?? "", pattern: `${parts.join("*").replace(/ ?\*$/, "")}*` }
        : [];
    }),
  );
  const gates = uses.flatMap(({ written: question, head, pattern }): Gate[] => {
    const same = uses.filter((use) => use.head === head && use.written === question);
    const mentions = seen.reduce((count, { text }) => count + text.split(head).length - 1, 0);
    // Named anywhere else, it may have another reason to run.
    return mentions > same.length
      ? []
      : [{ written: question, pattern, options: [...new Set(same.flatMap(({ options }) => options))] }];
  });
  return [...new Map(gates.map((gate) => [gate.pattern, gate])).values()];
}

/** The answers under which a piece of code stands: those of its branch, or those that its line names after an "If". */
function conditionOn(script: Script, code: Span, all: readonly Written[]): Omit<Gate, "pattern"> | undefined {
  const { source, branches } = script.document;
  const around = branches().filter(({ clause }) => clause && touches(clause, code.start));
  const lead = source.text.slice(around[0]?.clause?.start ?? source.lineStart(code.start), code.start);
  const earlier = all.filter((each) => each.script === script && each.question.end <= code.start);
  const written = around[0] ? earlier.find(({ question }) => question === around[0]?.question) : earlier.at(-1);
  if (!written || TURNS_ROUND.test(lead) || around.some(({ isNegated }) => isNegated)) return undefined;
  const options = written.options.filter(({ label }) =>
    around.length > 0
      ? around.some(({ option }) => option?.label?.value === label)
      : CONDITION.test(lead) && lead.replace(/[^\p{L}\p{N}]+/gu, " ").includes(` ${label} `),
  );
  return options.length > 0 ? { written, options } : undefined;
}

/** Whether the user's answer to a call allows what a gate holds back. Of their own words it cannot be told. */
export function isOpenedBy({ written, options }: Gate, { entry, questions }: Asking): boolean | undefined {
  if (entry.kind !== "questions") return undefined;
  const picks = questions.flatMap(({ written: source, asked }, index) => {
    const matches = source === written ? [...matchOptions(written.options, asked.options)] : undefined;
    const picked = (matches && entry.selections?.[index]) ?? [];
    return picked.map((label) => matches?.find(([, { option }]) => option.label === label)?.[0]);
  });
  if (picks.some((option) => option && options.includes(option))) return true;
  return picks.includes(undefined) ? undefined : false;
}
