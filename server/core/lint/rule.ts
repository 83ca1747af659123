import type { Severity } from "../../protocol/form";
import type { LoadFault } from "../hosts/loading";
import type { TargetId } from "../hosts/targets";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import type { ListEntry } from "../model/list-entry";
import type { Placement } from "../model/placement";
import type { Skill, SkillFix } from "../model/skill";
import type { Suppression } from "../model/suppressions";
import type { Symbols } from "../model/symbols";
import type { Fix } from "../text/edit";
import type { Span } from "../text/span";
import type { Levels } from "./levels";

export interface Finding {
  span: Span;
  /** What is wrong, and what to do. */
  message: string;
  /** Overrides the rule's level, where that depends on the host. */
  severity?: Severity;
  /** It is a fault in loading, so the targets decide its level, and its message gains what each of them does. */
  loadFaults?: readonly LoadFault[];
  related?: { span: Span; message: string };
  /** VS Code reports this itself where it knows the file as a skill. */
  isKnownToVsCode?: boolean;
  /** Computed only when asked for. The preferred fix comes first. */
  fixes?: () => SkillFix[];
}

/** What a check knows beyond the file itself. The workspace loads it first, so that rules stay synchronous and pure. */
export interface Surroundings {
  levels?: Levels;
  /** The skill that owns the file. */
  skill?: Skill;
  /** The file is a SKILL.md inside another skill's folder, and so a page of that skill. */
  isSubDocument?: boolean;
  /** The path of another skill with the same name, from the skills folder or plugin that has both. */
  namesake?: string;
  /** The skills that a host lists with it. Only Works on is given them. */
  skillList?: readonly ListEntry[];
  /** The targets that the author named. Without them, `targetsOf` infers some. */
  targets?: readonly TargetId[];
  /** Its export was refused, so it is held to the upload's limits whatever its targets. */
  isForUpload?: boolean;
  placement?: Placement;
}

/** The surroundings, and what the rules that ran before have left behind. */
export interface RuleContext extends Surroundings {
  symbols: Symbols;
  ruleIds: readonly string[];
  /** Whether this comment has hidden a finding of the rule, or might in a run that can check the rule. */
  isNeeded(suppression: Suppression, rule: string | undefined): boolean;
}

/** A stretch of a skill's body, or a whole file if it has frontmatter or is given as an object. */
export type Example =
  string | (Partial<SourceFile> & { surroundings?: Surroundings } & ({ shown: string } | { text: string }));

/** Everything that is true of a rule stands here, so that no other file keeps a list of rule ids. */
export interface Rule<Id extends string = string> {
  id: Id;
  level: Severity;
  /** One line, for lists. */
  summary: string;
  /** Why it matters, in Markdown. */
  explanation: string;
  /** The safest kind of fix that it can offer. Fix-all asks only the rules that can have one for it. */
  fix?: Fix["safety"];
  /** False where a comment cannot help: the file is not read, or the comment is itself the finding. */
  canBeIgnored?: boolean;
  /** It is seen only in a file's bytes, so an editor cannot tell whether a comment about it is needed. */
  needsBytes?: boolean;
  /** After its error part of the file is unread, and other findings may come back once that is mended. */
  leavesUnread?: boolean;
  /** Its error means that none of the file was read. */
  stopsReading?: boolean;
  /** It cannot judge a file until another fault is mended, so a fix may uncover its findings without causing them. */
  waitsForOthers?: boolean;
  /** What it marks can go, so an editor fades it. */
  marksUnnecessary?: boolean;
  /** Its findings fail `test` at any level. In a skill that asks, every error does. */
  failsTest?: boolean;
  bad: Example;
  good: Example;
  check(document: Document, context: RuleContext): Iterable<Finding>;
}
