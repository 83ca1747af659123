// The list of all rules, in the order in which they run and are documented. Each rule is one file, with its own docs
// and examples.

import type { Rule } from "../rule";
import { brokenLink } from "./file/broken-link";
import { byteOrderMark } from "./file/byte-order-mark";
import { danglingSkill } from "./file/dangling-skill";
import { duplicateName } from "./file/duplicate-name";
import { inputTooLarge } from "./file/input-too-large";
import { invalidDescription } from "./file/invalid-description";
import { invalidFrontmatter } from "./file/invalid-frontmatter";
import { invalidName } from "./file/invalid-name";
import { missingFile } from "./file/missing-file";
import { nameMismatch } from "./file/name-mismatch";
import { nestedSkill } from "./file/nested-skill";
import { truncatedValue } from "./file/truncated-value";
import { unclosedComment } from "./file/unclosed-comment";
import { unsupportedEncoding } from "./file/unsupported-encoding";
import { unusedSuppression } from "./file/unused-suppression";
import { uploadRefused } from "./file/upload-refused";
import { wrongFileName } from "./file/wrong-file-name";
import { directToolCall } from "./flow/direct-tool-call";
import { missingQuestions } from "./flow/missing-questions";
import { missingStepZero } from "./flow/missing-step-zero";
import { multipleBlocks } from "./flow/multiple-blocks";
import { repeatedStepZero } from "./flow/repeated-step-zero";
import { unknownAnswerKey } from "./flow/unknown-answer-key";
import { unknownAnswerValue } from "./flow/unknown-answer-value";
import { unknownOption } from "./flow/unknown-option";
import { unusedAnswer } from "./flow/unused-answer";
import { argumentInCode } from "./hosts/argument-in-code";
import { hostSpecific } from "./hosts/host-specific";
import { questionToolUnavailable } from "./hosts/question-tool-unavailable";
import { ambiguousPayload } from "./questions/ambiguous-payload";
import { dependentQuestion } from "./questions/dependent-question";
import { duplicateKey } from "./questions/duplicate-key";
import { duplicateOption } from "./questions/duplicate-option";
import { duplicateQuestion } from "./questions/duplicate-question";
import { emptyText } from "./questions/empty-text";
import { incompleteQuestion } from "./questions/incomplete-question";
import { longHeader } from "./questions/long-header";
import { longOption } from "./questions/long-option";
import { menuWithoutTool } from "./questions/menu-without-tool";
import { redundantOther } from "./questions/redundant-other";
import { sentenceKey } from "./questions/sentence-key";
import { tooFewOptions } from "./questions/too-few-options";
import { tooManyOptions } from "./questions/too-many-options";
import { tooManyQuestions } from "./questions/too-many-questions";
import { unsupportedType } from "./questions/unsupported-type";
import { vagueKey } from "./questions/vague-key";
import { curlyQuotes } from "./syntax/curly-quotes";
import { duplicateField } from "./syntax/duplicate-field";
import { missingField } from "./syntax/missing-field";
import { syntaxError } from "./syntax/syntax-error";
import { unknownField } from "./syntax/unknown-field";
import { wrongValueType } from "./syntax/wrong-value-type";

/** In the order they run. `unused-suppression` must follow every rule that a comment can cover. */
const IN_ORDER = [
  syntaxError,
  curlyQuotes,
  missingField,
  unknownField,
  duplicateField,
  wrongValueType,
  unsupportedType,
  emptyText,
  tooFewOptions,
  tooManyOptions,
  duplicateKey,
  duplicateOption,
  duplicateQuestion,
  ambiguousPayload,
  longOption,
  sentenceKey,
  vagueKey,
  incompleteQuestion,
  dependentQuestion,
  tooManyQuestions,
  longHeader,
  redundantOther,
  menuWithoutTool,
  multipleBlocks,
  missingStepZero,
  repeatedStepZero,
  missingQuestions,
  directToolCall,
  unknownAnswerKey,
  unknownAnswerValue,
  unknownOption,
  unusedAnswer,
  questionToolUnavailable,
  hostSpecific,
  argumentInCode,
  invalidFrontmatter,
  byteOrderMark,
  unsupportedEncoding,
  invalidName,
  invalidDescription,
  truncatedValue,
  nameMismatch,
  duplicateName,
  danglingSkill,
  wrongFileName,
  nestedSkill,
  uploadRefused,
  brokenLink,
  missingFile,
  unclosedComment,
  inputTooLarge,
  unusedSuppression,
] as const;

export type RuleId = (typeof IN_ORDER)[number]["id"];

export const RULES: readonly Rule<RuleId>[] = IN_ORDER;
export const RULE_IDS: readonly RuleId[] = RULES.map(({ id }) => id);

const BY_ID = new Map<string, Rule<RuleId>>(RULES.map((rule) => [rule.id, rule]));

export function ruleById(id: string): Rule<RuleId> | undefined {
  return BY_ID.get(id);
}
