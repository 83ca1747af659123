// The command line gives CI and hooks the same findings as the editor. It parses arguments and prints; the core does
// the rest.

import { join } from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { description, version } from "../../package.json";
import { CONVERSIONS, TARGET_IDS, type TargetId } from "../core/service";
import { DEFAULT_RUNS } from "../protocol/scenario-runs";
import { messageOf } from "../protocol/wording";
import { type CheckOptions, REPORTERS, runCheck } from "./commands/check";
import { runConvert } from "./commands/convert";
import { runExplain } from "./commands/explain";
import { runFormat } from "./commands/format";
import { runHook } from "./commands/hook";
import { type PackOptions, runPack } from "./commands/pack";
import { type PortOptions, runPort } from "./commands/port";
import { type RehearseOptions, runRehearse } from "./commands/rehearse";
import { runTests, type TestOptions } from "./commands/test";
import { complain, EXIT, UsageError } from "./terminal";

const PATHS = ["[paths...]", "files or folders (default: the current folder)"] as const;

function formatOption(formats: string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default("pretty");
}

function targetOption(): Option {
  const help = `a host that the skills must work on, in place of the config's; repeat it for more: ${TARGET_IDS.join(", ")}`;
  return new Option("--target <host>", help).argParser((value: string, earlier: TargetId[] = []) => {
    const id = TARGET_IDS.find((each) => each === value);
    if (!id) throw new InvalidArgumentError(`Allowed choices are ${TARGET_IDS.join(", ")}.`);
    return [...earlier, id];
  });
}

function parseCount(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(value);
}

function upTo(most: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

/** The exit code is set, never forced with `process.exit`, which would cut piped output short. */
async function finish(code: number | Promise<number>): Promise<void> {
  const result = await code;
  process.exitCode ||= result;
}

const program = new Command("skill-intake")
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({
    outputError: (text) =>
      complain(
        text
          .replace(/^error: /, "")
          .trim()
          .replaceAll("\n", " "),
      ),
  });

program
  .command("check")
  .description("report mistakes in skills and their questions")
  .argument(...PATHS)
  .option("--fix", "apply the safe fixes")
  .option("--unsafe-fixes", "also apply the fixes that may change wording (implies --fix)")
  .addOption(formatOption(Object.keys(REPORTERS)))
  .addOption(targetOption())
  .option("--max-warnings <count>", "fail if there are more warnings than this", parseCount)
  .option("--quiet", "list errors only, and print nothing if there are none")
  .option("--baseline <file>", "hide the findings that this file records")
  .option("--update-baseline", "record today's findings in the file that --baseline names")
  .action((paths: string[], options: CheckOptions) => finish(runCheck(paths, options)));

program
  .command("test")
  .description("answer every question automatically, and check what the skill receives")
  .argument(...PATHS)
  .addOption(formatOption(["pretty", "json"]))
  .addOption(targetOption())
  .action((paths: string[], options: TestOptions) => finish(runTests(paths, options)));

program
  .command("rehearse")
  .description("have a model play each skill's scenarios, and check that it asks, waits and respects the answer")
  .argument(...PATHS)
  .requiredOption("--model <name>", "the model, as its provider names it")
  .requiredOption(
    "--base-url <url>",
    "the provider's address for chat completions; the key goes in SKILL_INTAKE_API_KEY",
  )
  .addOption(new Option("--target <host>", "the host to play (default: one that suits the skill)").choices(TARGET_IDS))
  .option("--runs <count>", "how often each scenario is run", upTo(100), DEFAULT_RUNS)
  .option("--timeout <seconds>", "how long one request may take", upTo(600), 120)
  .option("--transcripts <folder>", "where to keep the runs that did not pass (default: a temporary folder)")
  .addOption(formatOption(["pretty", "json"]))
  .action((paths: string[], options: RehearseOptions) => finish(runRehearse(paths, options)));

program
  .command("format")
  .description("lay out widget blocks")
  .argument(...PATHS)
  .option("--check", "change nothing, and fail if a file would change")
  .action((paths: string[], options: { check?: boolean }) => finish(runFormat(paths, options)));

program
  .command("convert")
  .description("print a file's questions for another host")
  .argument("<file>", "a SKILL.md or another Markdown file")
  .addOption(
    new Option("--to <target>", "what to write").choices(CONVERSIONS.map(({ id }) => id)).makeOptionMandatory(),
  )
  .action((file: string, options: { to: string }) => finish(runConvert(file, options)));

program
  .command("port")
  .description("write a copy of each skill for another host")
  .argument("<paths...>", "skills, or folders of them")
  .addOption(new Option("--to <host>", "the host that the copies are for").choices(TARGET_IDS).makeOptionMandatory())
  .requiredOption("--out <folder>", "where to write them, each in a folder of its name")
  .option("--check", "write nothing, and fail if a copy is out of date")
  .action((paths: string[], options: PortOptions) => finish(runPort(paths, options)));

program
  .command("pack")
  .description("check a skill for claude.ai, and write the zip to upload")
  .argument("<skill>", "a skill's folder, or its SKILL.md")
  .option("--out <file>", "where to write it (default: NAME.zip in the current folder)")
  .option("--force", "replace that file if it exists")
  .option("--port", "port the zip's copy of the skill to claude.ai first")
  .action((skill: string, options: PackOptions) => finish(runPack(skill, options)));

program
  .command("explain")
  .description("describe a rule, list them all, or say why a line was or was not read as a question")
  .argument("[rule|file:line]", "a rule id, or a place in a file")
  .action((rule?: string) => finish(runExplain(rule)));

program
  .command("hook")
  .description("check the file that Claude Code has just written, as its PostToolUse hook")
  // Commander would end with exit code 2, which a hook must not.
  .allowUnknownOption()
  .allowExcessArguments()
  .action((_options: unknown, { args }: Command) => finish(runHook(args)));

program
  .command("lsp")
  .description("run the language server")
  .requiredOption("--stdio", "speak LSP over standard input and output")
  .addOption(new Option("--clientProcessId <pid>", "exit when this process does").hideHelp())
  .action(() => void require(join(__dirname, "server.js")));

// A reader that stops early, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  complain(`cannot print: ${error.message}`);
  process.exitCode = EXIT.couldNotRun;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError))
    complain(error instanceof UsageError ? error.message : `internal error: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotRun;
});
