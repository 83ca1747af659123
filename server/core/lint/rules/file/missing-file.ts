import type { Markdown } from "../../../markdown/markdown";
import { sentenceAround } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import type { Folder } from "../../../model/file";
import { type Fix, offer, replace } from "../../../text/edit";
import { addTo } from "../../../text/groups";
import { intendedBy, nearest } from "../../../text/nearest";
import { type Span, spanAt } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { follow, sameButForCase } from "./follow";

const OWN_FOLDERS = ["scripts", "references", "assets"];
/** How skills spell their own folder: `${CLAUDE_SKILL_DIR}/`, `{baseDir}/`, `<skill-dir>/`. */
const SKILL_FOLDER = `(?<![\\w-])(?:claude_)?(?:skill|base)[_-]?(?:dir|root|path)[}>"]*/`;
const PATH_START = String.raw`(?<=(?:^|[\s\x60"'(=@])(?:\./)?|${SKILL_FOLDER})`;
const FILE_PATH = String.raw`(?:${OWN_FOLDERS.join("|")})(?:/[\p{L}\p{N}_.-]+)+\.[a-z]\w*`;
/** A path that goes on is a pattern, or a longer name. */
const PATH_END = String.raw`(?![\p{L}\p{N}_/*{<$\[-]|\.[\w{<$*])`;
const OWN_PATH = new RegExp(PATH_START + FILE_PATH + PATH_END, "gimu");

const PLACEHOLDER = /\.\.|\b(?:foo|bar|x+|n+|name|file(?:name)?|example|my|your|some|yyyy)\b/i;
const IS_EXAMPLE = /\b(?:examples?|e\.g|such as|for instance|like)\b/i;
const WRITES = /\b(?:creat|writ|sav|generat|produc|output|add|append|touch|copy|cp\b|mv\b|tee\b|stor|export|download)/i;
const READS = /^.*\b(?:run|execute|read|see|load|use|using|with|via|from|python3?|node|bash|sh)\b/is;
const REDIRECTS = /(?:>|-o|--out\w*[ =])\s*\S*$/;
const IS_ELSEWHERE =
  /\b(?:project|repo|repository|user|plugin)(?:['’]s| root|-local|-level)|\bin (?:the|your) (?:project|repo)|\bcd /i;
const MAY_BE_ABSENT = /\bif\b.*\b(?:exists?|present)\b|\b(?:removed|deleted|optional|would|could|might)\b/is;
/** How far up a project's root can be: `.claude/skills/NAME` is three. */
const LEVELS_UP = [1, 2, 3, 4].map((count) => Array<string>(count).fill(".."));

export const missingFile: Rule<"missing-file"> = {
  id: "missing-file",
  level: "warning",
  summary: "A path in code names a file that the skill's own folder lacks.",
  explanation:
    "A model runs or reads the path as written. Only paths under `scripts/`, `references/` or `assets/` are checked, and only where the skill has that folder. Examples, files that the skill creates, and files of the project around it are left alone. The examples have a `scripts/draft.py`.",
  fix: "unsafe",
  bad: "Run `scripts/Draft.py`.",
  good: "Run `scripts/draft.py`.",
  *check(document) {
    const { role, file, markdown, sets } = document;
    const { folder } = file;
    const names = role === "skill" ? (folder?.list([]) ?? []) : [];
    if (!folder || !names.some((name) => OWN_FOLDERS.includes(name.toLowerCase()))) return;
    const uses = new Map<string, Span[]>();
    for (const { index, 0: path } of markdown.matches(OWN_PATH, sets))
      if (isInCode(markdown, index)) addTo(uses, path, { start: index, end: index + path.length });

    for (const [path, spans] of uses) {
      const [span] = spans;
      const segments = path.split("/");
      const found = follow(folder, segments, sameButForCase)?.join("/");
      if (!span || found?.normalize() === path.normalize()) continue;
      const changeTo = (text: string | undefined, safety: Fix["safety"]): Fix[] =>
        text
          ? offer(
              `Change to ${quoted(text)}`,
              safety,
              spans.map((each) => replace(each, text)),
            )
          : [];
      if (found) {
        const message = `The file is ${quoted(found)}. This path fails where file names are case-sensitive.`;
        yield { span, message, fixes: () => changeTo(found, "unsafe") };
      } else if (folder.list(segments.slice(0, 1)) && !isExcused(document, folder, path, spans)) {
        const message = `This skill has no file ${quoted(path)}. Add it, or correct the path.`;
        const guess = (name: string, among: readonly string[]): string | undefined =>
          name === segments.at(-1)
            ? nearest(
                name,
                among.filter((each) => each.includes(".")),
              )
            : intendedBy(name, among);
        yield { span, message, fixes: () => changeTo(follow(folder, segments, guess)?.join("/"), "choice") };
      }
    }
  },
};

/** A Markdown fence shows another file, whose paths are its own. */
function isInCode(markdown: Markdown, offset: number): boolean {
  const fence = markdown.fenceAt(offset);
  return fence ? !/^(?:md|markdown)$/i.test(fence.language) : markdown.isInlineCode(offset);
}

/** Whether the skill may be right to name a file that it does not have. */
function isExcused({ markdown, source }: Document, folder: Folder, path: string, uses: readonly Span[]): boolean {
  // A link to the same file has a finding of its own.
  if (PLACEHOLDER.test(path) || markdown.inlines.links.some(({ value }) => value.endsWith(path))) return true;
  const isExplained = (span: Span): boolean => {
    const line = { start: source.lineStart(span.start), end: source.lineEnd(span.end) };
    const leaf = spanAt(markdown.leaves, span.start);
    const isRow = source.slice(line).trimStart().startsWith("|");
    const { before, after } = sentenceAround(source, leaf?.kind === "paragraph" && !isRow ? leaf : line, span);
    // The last verb before the path is the one that acts on it.
    const isOutput = WRITES.test(before.replace(READS, "")) || REDIRECTS.test(before);
    return (
      isOutput || IS_EXAMPLE.test(before) || [IS_ELSEWHERE, MAY_BE_ABSENT].some((sign) => sign.test(before + after))
    );
  };
  return uses.some(isExplained) || LEVELS_UP.some((up) => follow(folder, [...up, ...path.split("/")], sameButForCase));
}
