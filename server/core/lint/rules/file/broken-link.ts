import { type Fix, replace } from "../../../text/edit";
import { intendedBy } from "../../../text/nearest";
import { spanAt } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { follow, sameButForCase } from "./follow";

/** A URL, an anchor, an absolute path, or a pattern that is filled in later. */
const NOT_RELATIVE = /^(?:[a-z][\w+.-]*:|[#/~?@\\]|www\.)|[{}<>$*|[\]…]|\.\.\./i;

export const brokenLink: Rule<"broken-link"> = {
  id: "broken-link",
  level: "warning",
  summary: "A relative link leads to no file, or has the wrong letter case.",
  explanation:
    "A model follows links to read the rest of a skill. A link in the wrong case works on macOS and fails on Linux. URLs, placeholders and links in code are not checked. The examples have a `style.md` beside them.",
  fix: "unsafe",
  bad: "Follow the [style guide](Style.md).",
  good: "Follow the [style guide](style.md).",
  *check({ file: { folder }, role, markdown, sets }) {
    if (role !== "skill" || !folder) return;
    const sound = new Set<string>();
    for (const link of markdown.inlines.links) {
      if (sound.has(link.value) || NOT_RELATIVE.test(link.value) || spanAt(sets, link.start)) continue;
      const [path = ""] = link.value.split(/[#?]/, 1);
      const span = { start: link.start, end: link.start + path.length };
      const wanted = path.split("/").map(decode);
      const found = follow(folder, wanted, sameButForCase);
      const changeTo = (segments: string[], safety: Fix["safety"]): Fix => {
        const written = path.split("/");
        const text = segments
          .map((name, index) => (name === wanted[index] ? written[index] : encode(name, path)))
          .join("/");
        return { title: `Change to ${quoted(text)}`, safety, edits: [replace(span, text)] };
      };
      if (found && found.join("/").normalize() !== wanted.join("/").normalize()) {
        const message = `The file is ${quoted(found.join("/"))}. This link fails where file names are case-sensitive.`;
        yield {
          span,
          message,
          isKnownToVsCode: link.isPlain && !folder.ignoresCase,
          fixes: () => [changeTo(found, "unsafe")],
        };
      } else if (!found && /[./]/.test(path)) {
        // A bare word, as in [text](url), is a placeholder far more often than a file.
        const fixes = (): Fix[] =>
          [follow(folder, wanted, intendedBy)].flatMap((guess) => (guess ? changeTo(guess, "choice") : []));
        yield {
          span,
          message: `There is no file ${quoted(path)}. Add it, or correct the link.`,
          isKnownToVsCode: link.isPlain,
          fixes,
        };
      } else sound.add(link.value);
    }
  },
};

/** Encodes what could mean something in a URL or in Markdown. A space stays where the author's `path` has one too. */
function encode(name: string, path: string): string {
  const encoded = name
    .replace(/[\s"#$%&:<>?@[\\\]^`{|}]/g, encodeURIComponent)
    .replace(/[()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return path.includes(" ") ? encoded.replaceAll("%20", " ") : encoded;
}

function decode(segment: string): string {
  const unescaped = segment.replace(/\\(?=[-_()&!+~'])|(?<=&)amp;/g, "");
  try {
    return decodeURIComponent(unescaped);
  } catch {
    return unescaped;
  }
}
