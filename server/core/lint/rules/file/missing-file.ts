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
/** "The `baskets` skill's `scripts/a.py`", whether or not that skill is installed here. */
const OWNER_BEFORE =
  /(?:`|(?<!\b(?:this|the|current) )\bskill)['’]s (?:own )?`$|\bskill \(?(?:see |at )?`$(?<!\b(?:this|the) skill.{2,7})/i;
const OWNER_AFTER = /^` \(?(?:in|of|from) (?:the )?(?!this |the |current )[`*]{0,2}[\w:-]+[`*]{0,2} skill\b/i;
/** A fence that shows a file, a diagram or what a program printed. */
const SHOWS = /^(?:md|markdown|json[lc5]?|diff|log|output|tree|mermaid|csv)$/i;
const DIAGRAM = /[\u2500-\u257F]|[|+`\\]-- /;
/** In a fence with no language of code, only a line that reads as a command or an order uses its path. */
const PLAIN = /^(?:|te?xt|plain(?:text)?|console)$/i;
const COMMAND =
  /^[\s$>]*(?:\.\/)?$|(?:^|[\s"'(|])(?:run|execute|read|see|load|use|follow|source|cat|python3?|node|bun|deno|npx|tsx|uv|ruby|perl|pwsh|bash|z?sh)\b/i;
/** `scripts/a.py:15` is a place in a report. */
const LINE_NUMBER = /^(?::\d|", line \d|\(\d+,)/;
const NEAR = 400;
const MOST_USES = 20;
/** How far up a project's root can be: `.claude/skills/NAME` is three. */
const LEVELS_UP = [1, 2, 3, 4].map((count) => Array<string>(count).fill(".."));

export const missingFile: Rule<"missing-file"> = {
  id: "missing-file",
  level: "warning",
  summary: "A path in code names a file that the skill's own folder lacks.",
  explanation:
    "A model runs or reads the path as written. Only paths under `scripts/`, `references/` or `assets/` are checked, and only where the skill has that folder. Examples, diagrams, sample output, files that the skill creates, and files of another skill or of the project around it are left alone. The examples have a `scripts/draft.py`.",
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
      if (isInCode(markdown, { start: index, end: index + path.length }))
        addTo(uses, path, { start: index, end: index + path.length });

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

/** Whether a path is there for the model to run or read. */
function isInCode(markdown: Markdown, { start, end }: Span): boolean {
  const { source } = markdown;
  const fence = markdown.fenceAt(start);
  if (!fence) return markdown.isInlineCode(start);
  const before = source.text.slice(Math.max(source.lineStart(start), start - NEAR), start);
  if (SHOWS.test(fence.language) || DIAGRAM.test(before) || LINE_NUMBER.test(source.text.slice(end, end + 10)))
    return false;
  return !PLAIN.test(fence.language) || COMMAND.test(before);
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
      isOutput ||
      IS_EXAMPLE.test(before) ||
      [IS_ELSEWHERE, MAY_BE_ABSENT].some((sign) => sign.test(before + after)) ||
      OWNER_BEFORE.test(before) ||
      OWNER_AFTER.test(after)
    );
  };
  const homes = [...LEVELS_UP, ...uses.slice(0, MOST_USES).flatMap((span) => foldersNamedNear(markdown, folder, span))];
  return uses.some(isExplained) || homes.some((home) => follow(folder, [...home, ...path.split("/")], sameButForCase));
}

/** The skills beside this one, and its own subfolders, that the text around a path names: it may be theirs. */
function foldersNamedNear({ source }: Markdown, folder: Folder, { start, end }: Span): string[][] {
  const near = source.text.slice(Math.max(0, start - NEAR), Math.min(source.lineEnd(end), end + NEAR));
  const words = new Set(near.toLowerCase().match(/[\p{L}\p{N}_-]+/gu));
  const namedIn = (parent: string[]): string[][] =>
    (folder.list(parent) ?? []).filter((name) => words.has(name.toLowerCase())).map((name) => [...parent, name]);
  return [...namedIn([]), ...namedIn([".."])];
}
