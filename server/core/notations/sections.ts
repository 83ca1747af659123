// Where new Markdown goes in a file.

import { type Document, headingsOf } from "../model/document";
import { type Edit, insert } from "../text/edit";
import { spanAt } from "../text/span";

/** Inserts Markdown at the start of a line or at the end of the file, with a blank line on each side. */
export function insertSection({ source }: Document, offset: number, section: string): Edit {
  const before = source.text.slice(Math.max(0, offset - 4), offset).replaceAll("\r", "");
  const lead = before === "" || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const isBlankAfter = offset === source.text.length || source.lineEnd(offset) === offset;
  return insert(offset, `${lead}${section}\n${isBlankAfter ? "" : "\n"}`.replaceAll("\n", source.eolAt(offset)));
}

/** The start of the first section after `offset`, which is where an intake's own sections go. */
function nextSection(document: Document, offset: number): number {
  const { source, markdown } = document;
  const heading = headingsOf(document).find(
    ({ start, value }) => start >= offset && (offset > 0 || !/^#\s/.test(value)),
  );
  if (heading) return source.lineStart(heading.start);
  const openFence = spanAt(markdown.fences, source.text.trimEnd().length - 1);
  const isUnclosed = openFence && openFence.content.end === openFence.end && openFence.start >= offset;
  return isUnclosed ? source.lineStart(openFence.start) : source.text.length;
}

/** Adds a paragraph at the end of the section that holds `offset`, above any rule that closes it. */
export function appendToSection(document: Document, offset: number, paragraph: string): Edit {
  const end = nextSection(document, offset);
  const rule = /(?<=\n[ \t\r]*\n)(?:-{3,}|\*{3,})\s*$/.exec(document.source.text.slice(offset, end));
  return insertSection(document, rule ? offset + rule.index : end, paragraph);
}

/** Puts sections where a skill asks: above its first numbered step, or else above the first section past `after`. */
export function insertBeforeSteps(document: Document, sections: string, after = 0): Edit {
  const firstStep = headingsOf(document).find(({ value }) => /^[#\s*_]*step\s+\d/i.test(value));
  // Numbered steps may start only far down, after a question that is to move into the block.
  const isTooLate = document.calls.some(({ start }) => start < (firstStep?.start ?? 0));
  const offset = firstStep && !isTooLate ? document.source.lineStart(firstStep.start) : nextSection(document, after);
  return insertSection(document, offset, sections);
}
