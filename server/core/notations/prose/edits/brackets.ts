const CLOSERS: Partial<Record<string, string>> = {
  "**": "**",
  "*": "*",
  "{ ": " }",
  "`": "`",
  '"': '"',
  "“": "”",
  "«": "»",
  "「": "」",
  "(": ")",
  "（": "）",
  "[": "]",
};

/** What closes the quotes, brackets, backticks and bold that are still open at the end of a text. */
export function closingMarks(text: string): string {
  const awaited: string[] = [];
  for (const [mark] of text.matchAll(/\*\*|\*(?=\S)|(?<=\S)\*|\{ | \}|[`"“”«»「」()（）[\]]/g)) {
    const closer = CLOSERS[mark];
    if (mark === awaited.at(-1)) awaited.pop();
    else if (closer) awaited.push(closer);
  }
  const single = /^[^\p{L}]*'(?!.*'(?!\p{L}))/u.test(text) ? "'" : "";
  return awaited.reverse().join("") + single;
}

/** The quote that ends a text and opened before it, as where a question and its options are one quotation. */
export function danglingQuote(text: string): string {
  const isOdd = (text.match(/["“”]/g)?.length ?? 0) % 2 === 1;
  return (isOdd && /(?<!\d)["”]$/.exec(text)?.[0]) || "";
}
