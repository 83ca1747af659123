import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import * as z from "zod/mini";
import { type Diagnostic, INTERNAL_ERROR, type Source } from "../../core/service";
import { toUri } from "../../platform/node-files";
import { printable } from "../../protocol/printable";
import { messageOf, plural } from "../../protocol/wording";
import { localService } from "../inputs";
import { locate } from "../reporters/reporter";
import { complain, EXIT, print } from "../terminal";

const EVENT = "PostToolUse";
/** Other tools name a file too, such as Read. */
const WRITING_TOOL = /^(?:Write|Edit|MultiEdit)$/;
/** Each line costs the model context, and it hears of the rest after its next edit. */
const MOST_SHOWN = 20;

const eventSchema = z.object({
  hook_event_name: z._default(z.string(), EVENT),
  tool_name: z._default(z.string(), "Write"),
  tool_input: z.optional(z.object({ file_path: z.optional(z.string()) })),
  cwd: z._default(z.string(), "."),
});

/** Claude Code takes exit code 2 for a verdict on the edit, so the hook ends with 0 whatever happens. */
export async function runHook(args: readonly string[]): Promise<number> {
  const event = process.stdin.isTTY ? undefined : eventSchema.safeParse(await json(process.stdin).catch(() => {})).data;
  if (!event) {
    complain(`hook reads Claude Code's ${EVENT} event, as JSON, from standard input. To check a file, use check.`);
    return EXIT.ok;
  }
  const file = event.tool_input?.file_path;
  if (!file || event.hook_event_name !== EVENT || !WRITING_TOOL.test(event.tool_name)) return EXIT.ok;
  try {
    if (args.length > 0) throw new Error(`hook takes no arguments, and was given ${args.join(" ")}`);
    const additionalContext = await reportOn(resolve(event.cwd, file));
    if (additionalContext) print(JSON.stringify({ hookSpecificOutput: { hookEventName: EVENT, additionalContext } }));
  } catch (error) {
    // This field goes to the user, and not to the model.
    print(JSON.stringify({ systemMessage: printable(`Skill Intake did not check ${file}: ${messageOf(error)}`) }));
  }
  return EXIT.ok;
}

/** The errors and warnings of a file, if it is one that `check` would read and has any. */
async function reportOn(path: string): Promise<string | undefined> {
  const service = localService();
  const uri = toUri(path);
  if (!(await service.isOurs(uri))) return undefined;
  const { files, unreadable, configErrors } = await service.find([uri]);
  for (const error of configErrors) throw error;
  for (const { reason } of unreadable) throw new Error(reason);
  const [found] = files;
  if (!found) return undefined;

  const analysis = await service.load(found);
  const diagnostics = await analysis.diagnostics();
  for (const { rule, message } of diagnostics) if (rule === INTERNAL_ERROR) throw new Error(message);
  const problems = ["error", "warning"].flatMap((level) => diagnostics.filter(({ severity }) => severity === level));
  if (problems.length === 0) return undefined;
  return [
    `Skill Intake found ${plural(problems.length, "problem")} in ${printable(path)}, to fix before you finish:`,
    ...problems.slice(0, MOST_SHOWN).map((problem) => describe(analysis.document.source, problem)),
    ...(problems.length > MOST_SHOWN ? [`and ${problems.length - MOST_SHOWN} more.`] : []),
  ].join("\n");
}

function describe(source: Source, { span, severity, rule, message }: Diagnostic): string {
  const { line, column } = locate(source, span);
  return `Line ${line}, column ${column}: ${severity} ${rule}: ${printable(message)}`;
}
