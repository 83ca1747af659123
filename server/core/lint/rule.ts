import type { Severity } from "../../protocol/form";
import type { Document } from "../model/document";
import type { SourceFile } from "../model/file";
import type { Suppression } from "../model/suppressions";
import type { Fix } from "../text/edit";
import type { Span } from "../text/span";

export interface Finding {
  span: Span;
  /** What is wrong, and what to do. */
  message: string;
  /** Overrides the rule's level, where that depends on the host. */
  severity?: Severity;
  related?: { span: Span; message: string };
  /** VS Code reports this itself where it knows the file as a skill. */
  isKnownToVsCode?: boolean;
  /** Computed only when asked for. The preferred fix comes first. */
  fixes?: () => Fix[];
}

/** What the rules that ran before have left behind. */
export interface RuleContext {
  ruleIds: readonly string[];
  /** Whether this comment has hidden a finding of the rule, or might in a run that can check the rule. */
  isNeeded(suppression: Suppression, rule: string | undefined): boolean;
}

/** A stretch of a skill's body, or a whole file if it has frontmatter or is given as an object. */
export type Example = string | (Partial<SourceFile> & { shown: string });

export interface Rule {
  id: string;
  level: Severity;
  /** One line, for lists. */
  summary: string;
  /** Why it matters, in Markdown. */
  explanation: string;
  /** The safest kind of fix that it can offer. Fix-all asks only the rules that can have one for it. */
  fix?: Fix["safety"];
  bad: Example;
  good: Example;
  check(document: Document, context: RuleContext): Iterable<Finding>;
}
