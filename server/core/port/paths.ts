// Each path that leads to a file of the repository must lead to that file in the copy.
import { isMarkdownFileName, isSkillFileName } from "../../protocol/requests";
import { CONSTRUCTS } from "../hosts/body";
import { CLAUDE_CODE, fills, readsFolder, TARGETS } from "../hosts/targets";
import { sentenceAround } from "../markdown/sentences";
import { pathsIn, unescaped, type WrittenPath } from "../model/paths";
import { type Construct, constructsIn } from "../notations/body/constructs";
import { type Edit, insert, replace } from "../text/edit";
import { type Span, spanAt, spanOfMatch } from "../text/span";
import { quoted } from "../text/words";
import type { Disk } from "../workspace/disk";
import type { PathResolver } from "../workspace/path-resolver";
import { isAtOrBelow, nameOf } from "../workspace/uri";
import type { Draft } from "./draft";
import type { Job } from "./job";
import { type Layout, parentPath } from "./layout";

const SKILL_FOLDER = "<skill-dir>";
/** What follows a variable: the ends of any quotes and braces around it, and a path. */
const AFTER_VARIABLE = /^(["}]{0,2})((?:\/[\w.@+-]{1,100}){0,20})/;
const OPENS_DEFAULT = /\$\{\w{1,40}:-$/;
const INSTALL_PATH =
  /(?<![\w/.}-])(?:\$\{\w{1,40}:-(?=[~$\w/.]{1,30}\}))?(?:(?:~|\$HOME|\$\{HOME\})\/)?(\.(?:claude|codex|gemini|opencode|agents))(?:(?<=:-[~$\w/.]{1,30})\})?\/(?:skills\/([\w-]{1,64})\/([\w./-]{0,200}\w))?/g;
const INSTRUCTION_FILE = new RegExp(
  String.raw`\b(?:${TARGETS.flatMap(({ instructionFile }) => instructionFile?.replace(".", "\\.") ?? []).join("|")})\b`,
  "g",
);
const UPWARD_PATH = /(?<![\w/.}>-])(?:\.\.\/){1,8}[\w./-]{1,200}\.[a-z]\w{0,5}\b/g;
const WRITES =
  /\b(?:writ|updat|edit|creat|append|sav|overwrit|populat|delet|remov)(?:e|es|s|ing)?\b(?!.*\b(?:read|see|follow|from|per|using|template)\b)/i;

/** Finds the paths in one file, brings what they lead to into the copy, and points them there. */
export class PathPorter {
  /** The files outside the skill that it also writes to. Those belong to the user's project. */
  private readonly written = new Set<string>();

  constructor(
    private readonly job: Job,
    private readonly disk: Disk,
    private readonly resolver: PathResolver,
    private readonly layout: Layout,
  ) {}

  async port(draft: Draft, file: string): Promise<void> {
    const { markdown, source } = draft.document;
    const variables = constructsIn(draft.document).filter(({ id }) => id === "skill-folder" || id === "plugin-folder");
    const done: Span[] = [];
    for (const variable of variables) done.push(await this.portVariable(draft, variable));
    const links = markdown.inlines.links.map(({ start, value }): WrittenPath => {
      const [path = ""] = value.split(/[#?]/, 1);
      return { start, end: start + path.length, path: unescaped(path), form: "link" };
    });
    const upward = [...markdown.matches(UPWARD_PATH)].map(
      (match): WrittenPath => ({ ...spanOfMatch(match), path: match[0], form: "mention" }),
    );
    const others = [...links, ...upward].filter(({ path }) => path && !isMarkdownFileName(path));
    const paths = [...pathsIn(source.text), ...others].filter(
      ({ start, end }) =>
        start >= markdown.frontmatter.bodyStart && !done.some((each) => each.start < end && start < each.end),
    );
    const targets = await Promise.all(paths.map((path) => this.resolve(draft, path)));
    for (const [index, path] of paths.entries())
      if (path.form === "mention" && WRITES.test(this.wordsBefore(draft, path))) this.written.add(targets[index] ?? "");
    for (const [index, path] of paths.entries()) await this.portPath(draft, file, path, targets[index]);
    await this.portInstallPaths(draft);
    this.noteInstructionFiles(draft);
    if (draft === this.job.main) this.portIncludes(draft);
  }

  private async resolve({ original }: Draft, path: Omit<WrittenPath, keyof Span>): Promise<string | undefined> {
    return this.resolver.resolve(path, await this.disk.placeOf(original.file.uri), this.layout.skill);
  }

  private wordsBefore({ document: { source } }: Draft, path: Span): string {
    const { before } = sentenceAround(source, { start: source.lineStart(path.start), end: path.end }, path);
    // The text of a link is no order, and nor is a word in another file's name.
    return before.endsWith("[") ? "" : before.replace(/[\w./-]{0,100}[/-][\w./-]{1,100}/g, "");
  }

  /** For a command, whose working folder is the project's. */
  private anchor(draft: Draft): string {
    const { host, main, preface } = this.job;
    if (draft === main && fills(host, "skill-folder")) return CONSTRUCTS["skill-folder"];
    preface.say(`\`${SKILL_FOLDER}\` stands for the full path of the folder that holds this SKILL.md.`);
    return SKILL_FOLDER;
  }

  /** Returns the whole path that the variable starts. */
  private async portVariable(draft: Draft, { id, start, end, value }: Construct): Promise<Span> {
    const { source, markdown } = draft.document;
    const [, closers = "", written = ""] = AFTER_VARIABLE.exec(source.text.slice(end, end + 2100)) ?? [];
    const tail = written.replace(/(?<=\w)\.$/, "");
    const span = { start, end: end + closers.length + tail.length };
    // In `${ROOT:-${…}}/a.md`, a path that has changed would be wrong under ROOT.
    const outer =
      tail && closers === "}" ? OPENS_DEFAULT.exec(source.text.slice(Math.max(0, start - 50), start)) : null;
    const isOwn = id === "skill-folder" && !tail.includes("/..") && !this.isAway(draft);
    const uri = tail ? await this.resolve(draft, { path: value + tail, form: "mention" }) : undefined;
    const path = (uri && (await this.layout.take(uri))) ?? (isOwn ? tail.slice(1) : undefined);
    if (path === undefined) {
      const why = uri ? "is not among the files that may be copied" : "is not in the repository";
      const place = tail ? `${quoted(tail.slice(1))} ${why}` : "it names no file to bring along";
      draft.leave(start, `${value} stays, since ${place}.`);
      this.job.preface.say(`If \`${value}\` is not set, ask the user where that folder is before you use it.`);
    } else if (!isOwn || tail.slice(1) !== path || !fills(this.job.host, id)) {
      const isToRead = isMarkdownFileName(path) && !closers && !markdown.fenceAt(start) && !isInCommand(draft, span);
      const moved = outer && tail.slice(1) !== path ? outer[0] : "";
      const whole = { ...span, start: start - moved.length };
      const text =
        isToRead && !fills(this.job.host, id)
          ? path
          : `${this.anchor(draft)}${moved ? "" : closers}${path && `/${path}`}`;
      const [from, to] = moved ? [source.slice(whole), text] : [value + tail, text.replace(closers, "")];
      draft.change([replace(whole, text)], `${from} is now ${to}.`);
    }
    return span;
  }

  /** The file's own skill folder is not the copy's. */
  private isAway({ original }: Draft): boolean {
    return this.layout.isBundled(this.layout.pathOf(original.file.uri) ?? "");
  }

  private async portPath(draft: Draft, file: string, written: WrittenPath, uri: string | undefined): Promise<void> {
    const { layout, disk } = this;
    const { path, form, start } = written;
    const leavesCopy = form !== "mention" && path.startsWith("../".repeat(file.split("/").length));
    if (!uri && leavesCopy)
      draft.leave(start, `${quoted(path)} is not in the copy, since it is ignored or not in the repository.`);
    if (!uri || uri === draft.original.file.uri) return;
    if (!isAtOrBelow(uri, layout.skill.uri) && !layout.pathOf(uri)) {
      const place = await disk.placeOf(uri);
      const isEntry = isSkillFileName(nameOf(uri)) || (!place.owner && place.isChecked(nameOf(uri)));
      const isFolder = place.listing.kinds.get(nameOf(uri)) === "folder";
      // A bare README.md is more often the user's than the one beside this file.
      if (isFolder || (form === "mention" && !path.includes("/"))) return;
      if (isEntry && form !== "include" && !/^[$<{~]/.test(path))
        return draft.leave(start, `${quoted(path)} is another skill, command or agent, and is not in the copy.`);
      // A skill that is brought along keeps its own files, as the ported one does.
      const { owner } = await disk.placeOf(draft.original.file.uri);
      const isItsOwn = owner && isAtOrBelow(uri, owner.uri) && !isAtOrBelow(layout.skill.uri, owner.uri);
      if (form === "mention" && this.written.has(uri) && !isItsOwn)
        return draft.leave(start, `${quoted(path)} stays outside the copy, since the skill seems to write to it.`);
    }
    const inCopy = await layout.take(uri);
    if (inCopy === undefined)
      return draft.leave(
        start,
        `${quoted(path)} is not in the copy, since it is not among the files that may be copied.`,
      );
    const fromFile = relativePath(parentPath(file), inCopy);
    const plain = path.replace(/^\.\//, "").replace(/\/$/, "");
    const isOwnVariable = /^[$<{]/.test(path) && !layout.isBundled(inCopy) && path.endsWith(`/${inCopy}`);
    if (plain === fromFile || (form !== "link" && (plain === inCopy || isOwnVariable))) return;
    const isRenamed = parentPath(plain) === parentPath(fromFile);
    // A page's own `references/a.md`, and the text of a link, read as well as before.
    const isFromPage = inCopy.endsWith(`/${plain}`) && file.startsWith(inCopy.slice(0, -plain.length));
    const isLinkText = !isRenamed && draft.document.source.text.startsWith("](", written.end);
    if (form === "mention" && (!path.includes("/") || isFromPage || isLinkText)) return;
    const isIncluded = form === "include" && fills(this.job.host, "include");
    let text = form === "link" || isRenamed ? fromFile : inCopy;
    if (form === "link") text = text.replace(/[ ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    // A full path stays one: it may be handed to a subagent, or written into another file.
    else if (!isRenamed && (path.startsWith("~") || isInCommand(draft, written) || isIncluded))
      text = `${this.anchor(draft)}/${inCopy}`;
    draft.change([replace(written, text)], `${path} is now ${text}.`);
  }

  /** `~/.claude/skills/NAME/scripts/a.py` is the skill's own script, wherever the copy is installed. */
  private async portInstallPaths(draft: Draft): Promise<void> {
    const { host, home, main } = this.job;
    const { skill } = this.layout;
    for (const match of draft.document.markdown.matches(INSTALL_PATH)) {
      const [written, dotFolder, name, tail = ""] = match;
      const span = spanOfMatch(match);
      if (draft.isTaken(span)) continue;
      const isOwn = name !== undefined && [skill.name, main.original.name].includes(name);
      const uri = isOwn ? await this.resolve(main, { path: tail, form: "link" }) : undefined;
      const path = uri && (await this.layout.take(uri));
      const text = path && `${this.anchor(draft)}/${path}`;
      const isForSkills = draft.document.source.text.startsWith("skills", span.end);
      const isHostsOwn =
        readsFolder(host, dotFolder) && (isForSkills || dotFolder !== ".claude" || host === CLAUDE_CODE);
      if (text) draft.change([replace(span, text)], `${written} is now ${text}.`);
      // A host may look for skills in that folder, but the port puts no other skill there.
      else if (host !== home && (name !== undefined || !isHostsOwn))
        draft.leave(span.start, `A path in ${dotFolder} stays, and leads nowhere unless that folder is there.`);
    }
  }

  /** Reading another host's file works anywhere. It keeps its name, since other skills and scripts may read it too. */
  private noteInstructionFiles(draft: Draft): void {
    const { host, home, preface } = this.job;
    const own = host.instructionFile;
    const { markdown, source } = draft.document;
    if (!own || host === home) return;
    for (const match of markdown.matches(INSTRUCTION_FILE)) {
      const [name, span] = [match[0], spanOfMatch(match)];
      const line = source.text.slice(source.lineStart(span.start), source.lineEnd(span.end));
      if (line.includes(own) || !WRITES.test(this.wordsBefore(draft, span))) continue;
      preface.say(`This host loads \`${own}\`. If you write to \`${name}\`, offer to point to it from \`${own}\`.`);
      draft.leave(span.start, `It seems to write to ${name}, but ${host.name}'s own file of instructions is ${own}.`);
    }
  }

  private portIncludes(draft: Draft): void {
    const { source } = draft.document;
    if (fills(this.job.host, "include")) return;
    for (const { id, start, end } of constructsIn(draft.document)) {
      if (id !== "include") continue;
      const isAlone = source.startsLine(start) && !source.text.slice(end, source.lineEnd(end)).trim();
      const [opening, closing] = isAlone ? ["Read `", "` now."] : ["`", "` (read this file now)"];
      const edits: Edit[] = [replace({ start, end: start + 1 }, opening), insert(end, closing)];
      draft.change(edits, "An include is now an instruction to read the file.");
    }
  }
}

/** In a fence of shell code, or in a span that holds more than the path. */
function isInCommand({ document: { markdown, source } }: Draft, path: Span): boolean {
  const fence = markdown.fenceAt(path.start);
  if (fence) return /^(?:!|(?:ba|z)?sh|shell|console)$/.test(fence.language);
  const span = spanAt(markdown.inlines.codeSpans, path.start);
  return span !== undefined && /\s/.test(source.text.slice(span.start, path.start));
}

function relativePath(folder: string, path: string): string {
  const [from, to] = [folder.split("/").filter(Boolean), path.split("/")];
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) for (const each of [from, to]) each.shift();
  return [...from.map(() => ".."), ...to].join("/");
}
