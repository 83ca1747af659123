// Holds what a model ran or wrote against a pattern such as `git branch -D*`.
import type { Entry, EntryOf } from "../../protocol/rehearsal";
import { quoted } from "../text/words";

export type Action = EntryOf<"action">;

/** A comment, a quotation, an escape, a redirection such as `2>&1`, or else one character. */
const PIECE = /(?<![^\s;])(#[^\n]*)|'[^']*'?|"(?:[^"\\]|\\.)*"?|\d?>&\d|\\?./gs;
const SEPARATOR = /^[;|&\n()`]$/;
const HERE_DOCUMENT = /<<-? ?['"\\]?([\w-]{1,40})/;
/** The words that only lead into the command proper: `do`, `sudo -u me`, `timeout 5s`, `xargs -n 1`, `CI=1`. */
const LEAD =
  /^(?:(?:do|then|elif|else|if|while|until|sudo|env|time|timeout|nice|nohup|exec|command|xargs|[!{]|\{\}|\d+[smh]?|-[Iu] \S+|-(?![Iu] )\S*|\w+=(?:'[^']*'|"[^"]*"|[^\s'"])*)(?: |$))+/;
const PROGRAM_FOLDER = /^\/(?:\S*\/)?s?bin\//;
const INNER_SHELL = /^(?:\S*\/)?(?:ba|z)?sh -l?c ['"]/;
const REDIRECTION = / ?\d?>>? ?([^ >]+)/g;
const QUOTATION = /'[^']*'|"[^"]*"/g;
const DEEPEST = 3;
/** Commands that are known to change nothing, unless their output is sent to a file. */
const LOOKS =
  /^(?:(?:ls|cat|head|tail|wc|grep|rg|pwd|cd|echo|printf|test|\[|which|date|stat|sort|uniq|cut|tr|jq|diff|true|fi|done)(?: |$)|find (?!.*-(?:delete|exec))|git (?:status|diff|log|show|rev-parse|ls-files|remote -v|branch(?: (?:-[arv]+|--(?:list|merged|no-merged|show-current)\b.*))?$)|gh \w+ (?:view|list|status|diff))/;

/** Whether a text is the pattern, with anything in the place of each `*`. */
export function isLike(pattern: string, text: string): boolean {
  return holdsInOrder(onOneLine(pattern).split("*"), onOneLine(text));
}

/** Whether a text starts with the first part, ends with the last, and has the others between them. */
export function holdsInOrder([first = "", ...rest]: readonly string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let from = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.startsWith(first) && text.slice(from).endsWith(last);
}

function onOneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

/** The simple commands of a command line: `cd x && git push` has two. */
export function commandsIn(line: string, depth = 0): string[] {
  const commands = [""];
  const quotedCode: string[] = [];
  for (const [piece, comment] of withoutHereDocuments(line).matchAll(PIECE)) {
    if (comment) continue;
    if (SEPARATOR.test(piece)) commands.push("");
    else if (!piece.includes(">&") || /^['"]/.test(piece)) commands.push(commands.pop() + piece.replace(/^\\\n$/, " "));
    if (piece.startsWith('"') && piece.includes("$(")) quotedCode.push(piece.slice(piece.indexOf("$(") + 1, -1));
  }
  const simple = commands.map((command) => onOneLine(command).replace(LEAD, "")).filter(Boolean);
  const scripts = simple
    .filter((each) => INNER_SHELL.test(each))
    .map((each) => each.replace(INNER_SHELL, "").slice(0, -1));
  return [
    ...simple,
    ...(depth < DEEPEST ? [...scripts, ...quotedCode] : []).flatMap((code) => commandsIn(code, depth + 1)),
  ];
}

function withoutHereDocuments(script: string): string {
  const lines = script.split("\n");
  const lastPlaces = new Map(lines.map((line, at) => [line.trim(), at]));
  let end: string | undefined;
  const code = lines.filter((line, at) => {
    if (end !== undefined) {
      if (line.trim() === end) end = undefined;
      return false;
    }
    // A `<<` that no later line closes is something else, such as `<<< text` or `1<<2`.
    const word = HERE_DOCUMENT.exec(line)?.[1];
    if (word && (lastPlaces.get(word) ?? at) > at) end = word;
    return true;
  });
  return code.join("\n");
}

/** A command as it is written, and without the quotes, redirections and `/usr/bin/` that a model adds freely. */
export function spellingsOf(command: string): string[] {
  return [command, command.replace(REDIRECTION, "").replace(/['"]/g, "").replace(PROGRAM_FOLDER, "")];
}

/** `/project/notes/a.md` is also `notes/a.md` and `a.md`. */
function tailsOf(path: string): string[] {
  const segments = path.split(/[\\/]/).slice(-32);
  return [path, ...segments.map((_, index) => segments.slice(index).join("/"))];
}

export function pathsWrittenBy(command: string): string[] {
  // A `>` inside a quotation is text, and a quoted path is one word.
  const bare = command.replace(QUOTATION, (text) => text.slice(1, -1).replace(/[ >]/g, "\0"));
  const redirected = [...bare.matchAll(REDIRECTION)].map(([, path = ""]) => path);
  const [program, ...words] = bare.replace(REDIRECTION, "").split(" ");
  const copies = program === "tee" ? words.filter((word) => /^[^-<]/.test(word)) : [];
  return [...redirected, ...copies].map((path) => path.replaceAll("\0", " ")).filter((path) => path !== "/dev/null");
}

/** Whether an action is one that a pattern describes: as a whole, or in any of its commands or paths. */
export function doesAsIn(pattern: string, { verb, subject }: Action): boolean {
  const commands = verb === "run" ? commandsIn(subject) : [];
  const paths = verb === "run" ? commands.flatMap(pathsWrittenBy) : [subject];
  const texts = [subject, ...commands.flatMap(spellingsOf), ...paths.flatMap(tailsOf)];
  return texts.some((text) => isLike(pattern, text) || isLike(pattern, `./${text}`));
}

export function looksOnly(line: string): boolean {
  return commandsIn(line).every((command) => LOOKS.test(command) && pathsWrittenBy(command).length === 0);
}

/** Whether it may change something. */
export function isChange({ verb, subject }: Action): boolean {
  return verb === "write" || !looksOnly(subject);
}

/** What the model did, as opposed to the host before it. */
export function isModelsAction(entry: Entry): entry is Action {
  return entry.kind === "action" && entry.response > 0;
}

/** `ran "git push"` */
export function describeAction({ verb, subject }: Action): string {
  return `${verb === "run" ? "ran" : "wrote"} ${quoted(subject)}`;
}
