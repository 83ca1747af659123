import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { rehearse, type TargetId } from "../../core/service";
import { reasonOf } from "../../platform/node-files";
import { checkSize, Interruption, MOST_TURNS } from "../../protocol/interruptions";
import { printable } from "../../protocol/printable";
import type { RehearsalPlan } from "../../protocol/rehearsal";
import type { Outcome, Scenario } from "../../protocol/scenario";
import { type Chat, describeRuns, describeSending, playOut, type Tally, tally } from "../../protocol/scenario-runs";
import { transcriptOf } from "../../protocol/transcript";
import { plural } from "../../protocol/wording";
import type { openChat, Provider } from "../provider";
import { findSuites, type Suite } from "../suites";
import { asJson, colours, complain, EXIT, print, UsageError } from "../terminal";

export interface RehearseOptions {
  model: string;
  baseUrl: string;
  target?: TargetId;
  runs: number;
  timeout: number;
  transcripts?: string;
  format: "pretty" | "json";
}

type Result = Tally & { path: string; name: string; transcripts: string[] };

const KEY = "SKILL_INTAKE_API_KEY";
/** A shorter one is a local server's "x" or "none", and would be found in any text. */
const SHORTEST_SECRET = 8;
const LABELS = {
  passed: colours.green("PASS"),
  failed: colours.red("FAIL"),
  inconclusive: colours.yellow("INCONCLUSIVE"),
};

export async function runRehearse(paths: string[], options: RehearseOptions): Promise<number> {
  const provider = providerOf(options);
  const suites = await findSuites(paths, options.target);
  if (!suites) return EXIT.couldNotRun;
  announce(suites, options);

  const runner = new Runner(provider, options);
  const results: Result[] = [];
  for (const suite of suites) {
    for (const scenario of suite.scenarios) {
      const result = await runner.run(suite, scenario);
      results.push(result);
      if (options.format === "pretty") print(describeResult(result));
    }
  }
  const count = (wanted: Outcome["status"]): number => results.filter(({ status }) => status === wanted).length;
  const summary = `\n${count("passed")} passed, ${count("failed")} failed, ${count("inconclusive")} inconclusive`;
  print(options.format === "json" ? asJson({ scenarios: results }) : summary);
  if (count("failed") > 0) return EXIT.failed;
  return count("inconclusive") > 0 ? EXIT.couldNotRun : EXIT.ok;
}

/** The address comes from a flag and the key from the environment, so no file of a repository can redirect either. */
function providerOf({ baseUrl, model, timeout }: RehearseOptions): Provider {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError("--base-url must start with https:// or http://, as in http://localhost:8080/v1.");
  if (url.username || url.password || url.search)
    throw new UsageError(`--base-url must hold no password and no query. The key goes in ${KEY}.`);
  const key = process.env[KEY]?.trim();
  if (!key)
    throw new UsageError(`set ${KEY} to the provider's key. For a local server that needs no key, set it to "none".`);
  if (/[^!-~]/.test(key)) throw new UsageError(`${KEY} holds a space or another character that no key has.`);
  return { baseUrl, model, key, timeout };
}

/** Progress goes to standard error, where it does not mix with JSON. */
function tell(line: string): void {
  process.stderr.write(`${colours.dim(printable(line))}\n`);
}

function announce(suites: readonly Suite[], { model, baseUrl, runs }: RehearseOptions): void {
  const count = suites.flatMap(({ scenarios }) => scenarios).length;
  tell(
    `Sending to ${model} at ${baseUrl}: ${plural(count, "scenario")}, ${plural(runs, "run")} each, at most ${count * runs * MOST_TURNS} requests. Nothing is run or written.`,
  );
  for (const { path, plan } of suites) tell(`  ${path}, ${describeSending(plan.disclosure)}`);
}

class Runner {
  /** Once the provider has failed, nothing more is sent. */
  private hasStopped = false;
  private folder: string | undefined;
  private kept = 0;

  constructor(
    private readonly provider: Provider,
    private readonly options: RehearseOptions,
  ) {}

  async run({ path, plan }: Suite, scenario: Scenario): Promise<Result> {
    const { runs, model } = this.options;
    const outcomes: Outcome[] = [];
    const transcripts: string[] = [];
    while (outcomes.length < runs && !this.hasStopped) {
      tell(`Run ${outcomes.length + 1} of ${runs}: ${plan.name}, ${scenario.name}`);
      try {
        const played = await playOut(
          (moves) => rehearse(plan, scenario, moves),
          this.chatFor(plan),
          new AbortController().signal,
        );
        outcomes.push(played.outcome);
        if (played.outcome.status === "passed") continue;
        const text = transcriptOf(`${path}, "${scenario.name}",`, { ...played, model, target: plan.disclosure.target });
        transcripts.push(...this.keep(`${plan.name} ${scenario.name} run ${outcomes.length}`, text));
        if (played.interruption) throw played.interruption;
      } catch (error) {
        if (!(error instanceof Interruption)) throw error;
        complain(`${this.provider.baseUrl}: ${error.message}`);
        // One skill's length says nothing of the next.
        this.hasStopped = error.cause !== "too-large";
        break;
      }
    }
    return { path, name: scenario.name, ...tally(outcomes, runs), transcripts };
  }

  private chatFor({ tools }: RehearsalPlan): Chat {
    const library: { openChat: typeof openChat } = require(join(__dirname, "provider.js"));
    const send = library.openChat(this.provider, tools);
    const { key } = this.provider;
    return async (news) => {
      const response = await send(news);
      if ("cause" in response) throw new Interruption(response.cause, response.detail);
      checkSize(response);
      return key.length < SHORTEST_SECRET ? response : JSON.parse(JSON.stringify(response).replaceAll(key, "[key]"));
    };
  }

  /** Returns the file's path, or none if it could not be written. */
  private keep(title: string, text: string): string[] {
    const name = `${++this.kept}-${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(-60)}.txt`;
    try {
      this.folder ??= this.options.transcripts ?? mkdtempSync(join(tmpdir(), "skill-intake-"));
      const path = join(this.folder, name);
      mkdirSync(dirname(resolve(path)), { recursive: true });
      writeFileSync(path, text);
      return [path];
    } catch (error) {
      complain(`cannot keep the transcript ${name}: ${reasonOf(error)}`);
      return [];
    }
  }
}

function describeResult(result: Result): string {
  const { status, path, name, failures, transcripts } = result;
  const details = [
    ...failures.map(({ check, message }) => `${check}: ${message}`),
    ...transcripts.map((file) => `Transcript: ${file}`),
  ];
  const head = `${LABELS[status]} ${printable(`${path}: ${name}`)} (${describeRuns(result)})`;
  return [head, ...details.map((line) => `  ${printable(line)}`)].join("\n");
}
