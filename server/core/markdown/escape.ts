/** An author's text as Markdown that shows exactly those characters: no link, image, icon or HTML. */
export function asMarkdownText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replace(/\s+/g, " ");
}

/** A fence longer than any run of backticks in the code. */
export function asCodeBlock(code: string, language = "text"): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}
