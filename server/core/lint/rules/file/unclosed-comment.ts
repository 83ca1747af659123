import { COMMENT_CLOSER, closerPlace, IGNORE_NEXT } from "../../../syntax/html-comment";
import { replace } from "../../../text/edit";
import { spanAt } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
export const unclosedComment: Rule<"unclosed-comment"> = {
  id: "unclosed-comment",
  level: "warning",
  summary: "A comment is never closed, or the closer of an ignore comment is mistyped.",
  explanation:
    "Markdown treats everything up to the next `-->` as part of the comment, so that text disappears when the skill is rendered. Skill Intake ends the comment at the end of its line, and still checks the rest.",
  fix: "choice",
  canBeIgnored: false,
  bad: "<!-- Keep this short ->",
  good: "<!-- Keep this short -->",
  *check({ file, markdown, source, sets }) {
    for (const comment of markdown.inlines.comments) {
      // Among the questions it is a syntax error.
      if (!comment.isUnclosed || spanAt(sets, comment.start)) continue;
      // Commands, agents and prompt files get the question rules only, and an ignore comment bears on those.
      if (file.kind && !source.slice(comment).includes(IGNORE_NEXT)) continue;
      const place = closerPlace(source.text, comment);
      const wrong = source.slice(place);
      const edits = [replace(place, wrong ? COMMENT_CLOSER : ` ${COMMENT_CLOSER}`)];
      yield {
        span: wrong ? place : { start: comment.start, end: comment.start + "<!--".length },
        message: wrong
          ? `${quoted(wrong)} does not close a comment, so Markdown hides the text after it. Write ${COMMENT_CLOSER}.`
          : `This comment is not closed, so Markdown hides the text after it. Add ${COMMENT_CLOSER} at its end.`,
        fixes: () => [{ title: "Close the comment on this line", safety: "choice", edits }],
      };
    }
  },
};
