import * as vscode from "vscode";
import type { Form, Observation, Report } from "../../server/protocol/form";
import type { TestPlan } from "../../server/protocol/requests";
import { asNotice, messageOf } from "../../server/protocol/wording";
import type { Target } from "../editor";
import { type FromTest, fromTestSchema, type ToTest } from "../messages";
import type { Server } from "../server";
import { createPanel, hostPage } from "./page-host";
import { TestSubject } from "./test-subject";

const TEST_VIEW = "skillIntake.test";

type Ending = Omit<Observation, "presentations">;

/** One presentation of the questions, one submission and one report. */
interface Run {
  number: number;
  plan: TestPlan;
  presentations: string[][];
  ending?: Ending;
  report?: Report;
}

/** Puts a test's questions in front of a person, records what really happens, and has the server judge it. */
export class TestPanel {
  private static current: TestPanel | undefined;
  private readonly panel: vscode.WebviewPanel;
  private readonly post: (message: ToTest) => void;
  private readonly title: string;
  private run: Run;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Tests the block or call at `target`, or else the built-in questions. */
  static async open(extensionUri: vscode.Uri, server: Server, target?: Target): Promise<void> {
    const subject = target && new TestSubject(server, target);
    try {
      new TestPanel(extensionUri, server, subject, await planFor(server, subject));
    } catch (error) {
      subject?.dispose();
      throw error;
    }
  }

  private constructor(
    extensionUri: vscode.Uri,
    private readonly server: Server,
    private readonly subject: TestSubject | undefined,
    plan: TestPlan,
  ) {
    const column =
      TestPanel.current?.panel.viewColumn ??
      (vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
    this.title = subject ? `Skill Test: ${subject.name}` : "Self-Test";
    this.panel = createPanel(TEST_VIEW, this.title, false, column);
    this.post = hostPage(this.panel, extensionUri, {
      page: "test",
      schema: fromTestSchema,
      ready: () => {
        // A page that was reloaded, as when it moves to another window, starts the test afresh.
        if (!this.run.ending) this.run.presentations = [];
        this.show();
      },
      reveal: (range, uri) => subject?.reveal(range, uri),
      receive: (message) => this.receive(message),
    });
    TestPanel.current?.panel.dispose();
    TestPanel.current = this;
    this.panel.onDidDispose(() => {
      clearTimeout(this.timer);
      subject?.dispose();
      if (TestPanel.current === this) TestPanel.current = undefined;
    });
    this.run = this.begin(1, plan);
  }

  private begin(number: number, plan: TestPlan): Run {
    const run: Run = { number, plan, presentations: [] };
    clearTimeout(this.timer);
    if ("report" in plan) this.conclude(run, plan.report);
    else {
      const seconds = vscode.workspace.getConfiguration("skillIntake").get("test.drawTimeout", 20);
      const fault = `The page did not draw the questions within ${seconds} s.`;
      this.timer = setTimeout(() => void this.finish({ fault }), seconds * 1000);
    }
    return run;
  }

  private show(): void {
    const { number, plan, ending, report } = this.run;
    const asked = "form" in plan && !ending?.fault ? plan : {};
    this.post({ title: this.title, run: number, ...asked, selections: ending?.selections, report });
  }

  private async receive(message: FromTest): Promise<void> {
    if (message.type === "drawn") {
      clearTimeout(this.timer);
      this.run.presentations.push(message.questions);
    } else if (message.type === "submit") {
      await this.finish({ selections: message.selections });
    } else {
      const plan = await planFor(this.server, this.subject);
      this.run = this.begin(this.run.number + 1, plan);
      this.show();
    }
  }

  private async finish(ending: Ending): Promise<void> {
    const { run } = this;
    if (run.ending || !("form" in run.plan)) return;
    run.ending = ending;
    this.show();
    const observation = { presentations: [...run.presentations], ...ending };
    const unjudged = (error: unknown): Report => ({
      outcome: "failed",
      headline: `${this.subject ? "Skill test" : "Self-test"} FAILED.`,
      lines: [messageOf(error)],
    });
    const report = await this.judge(run.plan.form, observation).catch(unjudged);
    this.conclude(run, report);
    this.show();
    // A page that never drew cannot show its own failure.
    if (ending.fault) void vscode.window.showErrorMessage(asNotice(`${report.headline} ${ending.fault}`));
  }

  private async judge(asked: Form, observation: Observation): Promise<Report> {
    // The author may have edited the skill while its cards were on show.
    const now = await planFor(this.server, this.subject);
    if ("report" in now) return now.report;
    if (wordingOf(now.form) !== wordingOf(asked)) throw new Error("The questions changed during the test.");
    return this.server.request("skillIntake/judgeTest", { form: now.form, observation, isSelfTest: !this.subject });
  }

  private conclude(run: Run, report: Report): void {
    run.report = report;
    this.server.log([report.headline, ...report.lines].join("\n"));
  }
}

async function planFor(server: Server, subject: TestSubject | undefined): Promise<TestPlan> {
  const plan = await (subject ? subject.plan() : server.request("skillIntake/planSelfTest", {}));
  if (!plan) throw new Error(`${subject?.name} is not a skill, or one of a skill's files.`);
  return plan;
}

function wordingOf({ cards }: Form): string {
  return JSON.stringify(cards.map(({ key, question, control, options }) => [key, question, control, options]));
}
