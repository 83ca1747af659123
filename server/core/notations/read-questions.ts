// Reads a file section by section. A keystroke changes one section, so the next version takes over all the others.

import type { Host } from "../hosts/host";
import type { Markdown } from "../markdown/markdown";
import { readSections, type Section } from "../markdown/sections";
import type { Document } from "../model/document";
import type { QuestionSet } from "../model/question";
import { byStart, within } from "../text/span";
import { isAmbiguous, toolsInFrontmatter } from "./mentions";
import type { Judged } from "./prose/read";
import {
  type Anchor,
  anchorAt,
  EARLIER_CALL,
  fileScope,
  type Inherited,
  type Naming,
  namingIn,
  scopesOf,
} from "./prose/scope";
import { joinCalls } from "./prose/sets";
import { readSection, type SectionReading } from "./read-section";

/** One section of one version, with all that was read in it. */
interface Entry {
  section: Section;
  blocks: QuestionSet[];
  naming: Naming;
  scope: Inherited | undefined;
  reading: SectionReading;
}

/** Keeping them with the Markdown lets a `Document` stay free of the reader's own types. */
const ENTRIES = "section entries";

/** The `blocks`, and everything else that is asked through a question tool: in calls, and in prose. */
export function readQuestions(
  markdown: Markdown,
  blocks: readonly QuestionSet[],
  skillTools: readonly Host[],
): Pick<Document, "sections" | "sets" | "mentions" | "unread" | "menus" | "tools"> {
  const sections = readSections(markdown, blocks);
  const { reuse } = markdown;
  const named = sections.map((section) => {
    const own = within(blocks, section);
    const given = own.map(({ start, end }) => `${start - section.start}:${end - section.start}`).join();
    const naming = reuse.value(namingIn, section, given, () => namingIn(markdown, section, own));
    return { section, blocks: own, given, naming };
  });

  const namings = named.map(({ naming }) => naming);
  const inFile = fileScope(namings, toolsInFrontmatter(markdown));
  const inSkill: Inherited | undefined =
    skillTools.length > 0 ? { hosts: skillTools, from: "skill", isInCall: false, anchor: undefined } : undefined;
  const scopes = scopesOf(sections, namings, inFile ?? inSkill);
  const keys = new Map([...new Set(scopes)].map((scope) => [scope, keyOf(scope)]));
  const entries = named.map(({ section, blocks: own, given, naming }, index): Entry => {
    const scope = scopes[index];
    const reading = reuse.value(readSection, section, given + keys.get(scope), () => {
      const { sets, menus, dismissed } = readSection(markdown, section, naming, scope, own);
      return { sets, menus, dismissed };
    });
    markdown.source.budget.spend("blocks and calls", section.start, reading.sets.length);
    return { section, blocks: own, naming, scope, reading };
  });
  markdown.once(ENTRIES, () => entries);

  const sets = entries.flatMap(({ reading, scope }) =>
    reading.sets.map((set) => (set.sharedCall === EARLIER_CALL ? { ...set, sharedCall: scope?.anchor?.name } : set)),
  );
  return {
    sections,
    sets: joinCalls([...blocks, ...sets].sort(byStart)),
    mentions: namings.flatMap(({ meant }) => meant).filter((name) => !isAmbiguous(markdown, name)),
    unread: unreadAmong(entries),
    // A file that names a tool at all, if only to rule it out, has made its choice.
    menus:
      inFile || namings.some(({ names }) => names.length > 0) ? [] : entries.flatMap(({ reading }) => reading.menus),
    tools: inFile?.hosts ?? [],
  };
}

function keyOf(scope: Inherited | undefined): string {
  return scope
    ? [scope.from, scope.isInCall, scope.isInGuide, ...scope.hosts.map(({ id, tool }) => id + tool)].join()
    : "";
}

/** The places that tell the model to ask, and under which nothing was read. */
function unreadAmong(entries: readonly Entry[]): Document["unread"] {
  const answered = new Set<Anchor | undefined>();
  for (const { naming, scope, reading } of entries) {
    for (const set of [...reading.sets, ...reading.dismissed]) {
      const anchor = anchorAt(naming, set.end - 1);
      // A call that names its tool also answers the sentence that introduces it.
      const introduction =
        anchor && anchor.start <= set.start && !anchor.isFence
          ? undefined
          : anchorAt(naming, Math.min(anchor?.start ?? 0, set.start) - 1);
      answered.add(anchor).add(anchor?.isFence || !anchor ? (introduction ?? scope?.anchor) : undefined);
      if (!anchor) answered.add(anchorAt(naming, set.end + 2));
    }
  }
  return entries.flatMap(({ naming, scope }) =>
    naming.anchors
      .filter((anchor) => anchor.isOrder && !scope?.isInGuide && !answered.has(anchor))
      .map(({ name }) => name),
  );
}

/** Every place that was weighed in the section at `offset`. Only what was read is kept, so this weighs them again. */
export function judgedAround({ markdown }: Document, offset: number): Judged[] {
  const entry = markdown.once(ENTRIES, (): Entry[] => []).findLast(({ section }) => section.start <= offset);
  return entry ? readSection(markdown, entry.section, entry.naming, entry.scope, entry.blocks, true).judged : [];
}
