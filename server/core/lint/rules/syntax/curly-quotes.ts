import { plural } from "../../../../protocol/wording";
import { parsedBlocks } from "../../../notations/widget/blocks";
import { contentOf } from "../../../syntax/quotes";
import { type Edit, insert, replace } from "../../../text/edit";
import type { Source } from "../../../text/source";
import type { Text } from "../../../text/span";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const curlyQuotes: Rule<"curly-quotes"> = {
  id: "curly-quotes",
  level: "warning",
  summary: "A string is in curly quotes.",
  explanation:
    "Word processors turn straight quotes into curly ones. The questions are still read, but a model may take the marks for part of the text. Curly quotes inside a string are left alone.",
  fix: "safe",
  bad: block({ key: "“Tone”" }),
  good: block({}),
  *check({ blocks, source }) {
    for (const { curlyStrings } of parsedBlocks(blocks)) {
      const [first] = curlyStrings;
      if (!first) continue;
      yield {
        span: first,
        message: `This block has curly quotes around ${plural(curlyStrings.length, "string")}. Use straight quotes.`,
        fixes: () => [
          {
            title: "Straighten the quotes",
            safety: curlyStrings.some((string) => opensWithQuotation(source.slice(string))) ? "choice" : "safe",
            edits: curlyStrings.flatMap((string) => straighten(source, string)),
          },
        ],
      };
    }
  },
};

/** In `“Pro” plan"` the first mark is part of the text, and the opening quote is missing. */
function opensWithQuotation(written: string): boolean {
  return /^(?:“[^“”]*”|„[^„“]*“|«[^«»]*»)./s.test(written);
}

function straighten(source: Source, string: Text): Edit[] {
  const content = contentOf(source, string);
  const inner = [...source.slice(content).matchAll(/\\.|"/g)].filter((match) => match[0] === '"');
  return [
    replace({ start: string.start, end: content.start }, '"'),
    ...inner.map((match) => insert(content.start + match.index, "\\")),
    ...(content.end < string.end ? [replace({ start: content.end, end: string.end }, '"')] : []),
  ];
}
