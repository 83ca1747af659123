// The contract between the extension and the server. It is the only part of the server that the extension may import.

import type { Exported } from "./export";
import type { Form, Observation, Problem, Reply, Report, Selections } from "./form";
import type { Position, Range } from "./geometry";
import type { Ported } from "./port";
import type { PreviewModel } from "./preview";
import type { RehearsalRequests } from "./rehearsal";
import type { Scenarios } from "./scenario";
import type { WorksOn } from "./works-on";

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface FileProblem extends Problem {
  related?: { message: string; range: Range };
  /** VS Code reports this itself, while a file that it knows as a skill is on show. */
  isKnownToVsCode?: boolean;
}

export interface TestFailure {
  message: string;
  question?: string;
  expected?: string;
  actual?: string;
  range: Range;
  /** The file of that place, if it is not the one that was tested. */
  uri?: string;
}

export interface TestResult {
  status: "passed" | "failed" | "skipped";
  /** Why it was skipped, or what a run could not cover. */
  reason?: string;
  questions: number;
  /** How many times a form was filled in. */
  submissions: number;
  failures: TestFailure[];
  /** For a SKILL.md, a row for each host. */
  worksOn?: WorksOn[];
  /** Where a skill's questions are not all in its main file: each file that the verdict covers. */
  files?: FileResult[];
}

export type FileResult = TestResult & InFile;

/** A skill's questions, as the Test Explorer lists them. */
export interface TestTarget {
  /** Its main file. */
  uri: string;
  name?: string;
  questions: number;
  range: Range;
  /** Those that have something to test, in load order. `path` is from the main file's folder. */
  files: { uri: string; path: string; questions: number; range: Range }[];
  scenarios?: Scenarios;
}

export interface Conversion {
  text: string;
  language: "markdown" | "json" | "plaintext";
  losses: string[];
  /** Those of the losses that take an option away. An editor asks before it goes on. */
  lostOptions: string[];
}

export interface ConversionScope {
  isWhole: boolean;
  questions: number;
  files: number;
}

/** A conversion as edits to a skill's files. */
export interface Rewrite {
  files: {
    uri: string;
    /** Absent where the saved file was read. */
    version?: number;
    edits: TextEdit[];
    /** In the edited text: what the author is to fill in. Those with one number are one text. */
    tabStops: { range: Range; number: number; text: string }[];
  }[];
  losses: string[];
  /** It is one of the refactorings that have a name: a call to its own tool, or a widget question. */
  isRefactoring: boolean;
}

/** A form to put in front of a person, or the report on why there can be none. */
export type TestPlan = { form: Form; announcement: string } | { report: Report };

export interface CheckSummary {
  files: number;
  /** Hints are not counted. */
  problems: number;
}

type Nothing = Record<string, never>;

interface InFile {
  uri: string;
}

/** The requests that the server takes beyond LSP. A `null` result means that the file is not a skill's. */
export interface Requests extends RehearsalRequests {
  /** `main` is the skill on show, which keeps a file that several skills load. */
  "skillIntake/preview": [InFile & { main?: string }, PreviewModel | null];
  "skillIntake/submit": [InFile & { form: number; selections: Selections }, Reply | null];
  "skillIntake/planSelfTest": [Nothing, TestPlan];
  "skillIntake/planSkillTest": [InFile & { position: Position }, TestPlan | null];
  "skillIntake/judgeTest": [{ form: Form; observation: Observation; isSelfTest: boolean }, Report];
  /** A side file gives its skill's row, or with `skipsSides`, none. */
  "skillIntake/testTarget": [InFile & { skipsSides?: boolean }, TestTarget | null];
  "skillIntake/runTest": [InFile, TestResult | null];
  "skillIntake/findFiles": [{ folders: string[] }, string[]];
  /** Checks every saved file in the folders. Their findings come as `skillIntake/findings`, then and whenever they change. */
  "skillIntake/checkWorkspace": [{ folders: string[] }, CheckSummary];
  "skillIntake/checkFile": [InFile, FileProblem[]];
  "skillIntake/addIntake": [InFile, TextEdit[]];
  /** `uri` is the file to edit, and `snippet.position` holds after the edits. A first block or a whole skill has no snippet. */
  "skillIntake/addQuestion": [
    InFile & { position: Position },
    (InFile & { version?: number; edits: TextEdit[]; snippet?: { text: string; position: Position } }) | null,
  ];
  /** `position` is that of a place where no question was read. */
  "skillIntake/markQuestion": [InFile & { position: Position }, TextEdit[]];
  "skillIntake/addCall": [InFile, TextEdit[]];
  "skillIntake/worksOn": [InFile, WorksOn[] | null];
  /** `folder` is where to make a config if there is none. `edits` are to the saved config, which may not exist yet. */
  "skillIntake/addTarget": [
    InFile & { host: string; folder?: string },
    { config: string; edits: TextEdit[]; name: string; isForAll: boolean } | { refusal: string },
  ];
  /** Only what is written for a host can take the place of a skill's questions. */
  "skillIntake/conversions": [Nothing, { id: string; title: string; isHost: boolean }[]];
  /** What a conversion at this place can take in: the call there, the whole skill, or either. */
  "skillIntake/conversionScopes": [InFile & { position: Position }, ConversionScope[]];
  "skillIntake/convert": [InFile & { position: Position; to: string }, Conversion | { refusal: string }];
  "skillIntake/convertInPlace": [
    InFile & { position: Position; to: string; isWhole: boolean },
    Rewrite | { refusal: string },
  ];
  /** `uri` is where its SKILL.md will be, which decides the tool that it asks with. */
  "skillIntake/newSkill": [{ name: string; uri?: string }, { text: string } | { refusal: string }];
  /** The folder of the skill that owns a file. */
  "skillIntake/skillFolder": [InFile, string | null];
  /** `uri` is a skill's folder, and `out` where the zip will be written. The zip is in base64. */
  "skillIntake/export": [InFile & { out?: string; isPorted?: boolean }, Exported<string>];
  /** `uri` is a skill's folder, and `out` the folder that its copy goes into. It writes nothing. Bytes are in base64. */
  "skillIntake/port": [InFile & { to: string; out: string }, Ported<string>];
  /** The edits are to the first of the skill's files that asks. */
  "skillIntake/addFallback": [InFile, (InFile & { version?: number; edits: TextEdit[] }) | null];
  "skillIntake/rules": [Nothing, { id: string; summary: string }[]];
  "skillIntake/explain": [{ rule: string }, string | null];
}

/** What the server sends beyond LSP, and only after `skillIntake/checkWorkspace`. */
export interface Notifications {
  "skillIntake/findings": InFile & { problems: FileProblem[] };
  /** The server has taken in these changes on disk. A request made before this may be answered from the old text. */
  "skillIntake/filesChanged": { uris: string[] };
  "skillIntake/checkProgress": { checked: number; total: number };
}

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M][0];
export type Result<M extends Method> = Requests[M][1];

export interface InitializationOptions {
  /** Set by the VS Code extension, which has the commands below and a host that checks some frontmatter itself. */
  isExtension?: boolean;
  /** The client answers the `FileRequests`, so the server can work on files that are not on its disk. */
  servesFiles?: boolean;
}

export const COMMANDS = {
  openPreview: "skillIntake.openPreview",
  togglePreviewLock: "skillIntake.togglePreviewLock",
  runSelfTest: "skillIntake.runSelfTest",
  testSkill: "skillIntake.testSkill",
  rehearse: "skillIntake.rehearse",
  newSkill: "skillIntake.newSkill",
  addQuestion: "skillIntake.addQuestion",
  addIntake: "skillIntake.addIntake",
  addTarget: "skillIntake.addTarget",
  convert: "skillIntake.convert",
  port: "skillIntake.port",
  exportSkill: "skillIntake.exportSkill",
  checkWorkspace: "skillIntake.checkWorkspace",
  explainRule: "skillIntake.explainRule",
  restartServer: "skillIntake.restartServer",
} as const;

export const SOURCE = "skill-intake";
export const SKILL_FILE = "SKILL.md";
export const CONFIG_FILE = ".skill-intake.json";
/** The URI scheme under which the extension serves a rule's explanation. */
export const RULE_SCHEME = "skill-intake-rule";

export function isSkillFileName(name: string): boolean {
  return name.toLowerCase() === SKILL_FILE.toLowerCase();
}

export function isMarkdownFileName(name: string): boolean {
  return /\.(?:md|markdown)$/i.test(name);
}
