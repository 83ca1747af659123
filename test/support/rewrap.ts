/** A word that would start a list, a heading or a quote if a line began with it. Formatters keep it off that place. */
const STARTS_BLOCK = /^(?:[-+*>|=]+|#+|\d+[.)]|[`~]{3}.*|<.*)$/;

/** Wraps the long lines of paragraphs and list items, as an editor's "rewrap" does. */
export function rewrapped(text, width) {
  let isInFence = false;
  const [head = ""] = /^---\n.*?\n---\n/s.exec(text) ?? [];
  const lines = text
    .slice(head.length)
    .split("\n")
    .map((line) => {
      if (/^[\s>]*(?:```|~~~)/.test(line)) isInFence = !isInFence;
      const [lead] = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?/.exec(line);
      if (isInFence || /^[\s>]*[#|<]/.test(line) || line.length <= width) return line;
      const [first, ...words] = line.slice(lead.length).split(" ");
      const parts = [lead + first];
      for (const word of words) {
        if (!word || parts.at(-1).length + 1 + word.length <= width || STARTS_BLOCK.test(word))
          parts[parts.length - 1] += ` ${word}`;
        else parts.push(lead.replace(/[^\s>]/g, " ") + word);
      }
      return parts.join("\n");
    });
  return head + lines.join("\n");
}

export function withBullets(text, bullet) {
  return text.replace(/^([ >]*)- /gm, `$1${bullet} `);
}
