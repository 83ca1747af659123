import * as vscode from "vscode";
import type { Form, Observation, Report } from "../../server/protocol/form";
import type { TestPlan } from "../../server/protocol/requests";
import { asNotice } from "../../server/protocol/wording";
import type { FromPage, ToPage } from "../messages";
import type { Server } from "../server";
import { createPanel, hostPage } from "./page-host";

const TEST_VIEW = "skillIntake.test";

/** The skill under test. The self-test has none. */
interface Subject {
  name: string;
  planAgain(): Promise<TestPlan | null>;
}

/** Puts a test's questions in front of a person, records what really happens, and has the server judge it. */
export class TestPanel {
  private static current: TestPanel | undefined;
  private readonly panel: vscode.WebviewPanel;
  private readonly post: (message: ToPage) => void;
  private readonly presentations: string[][] = [];
  private readonly title: string;
  private timer: NodeJS.Timeout | undefined;
  private report: Report | undefined;
  private isOver = false;

  constructor(
    extensionUri: vscode.Uri,
    private readonly server: Server,
    private readonly plan: TestPlan,
    private readonly subject?: Subject,
  ) {
    const column =
      TestPanel.current?.panel.viewColumn ??
      (vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
    this.title = subject ? `Skill Test: ${subject.name}` : "Self-Test";
    this.panel = createPanel(TEST_VIEW, this.title, false, column);
    this.post = hostPage(this.panel, extensionUri, (message) => this.receive(message));
    TestPanel.current?.panel.dispose();
    TestPanel.current = this;
    this.panel.onDidDispose(() => {
      clearTimeout(this.timer);
      if (TestPanel.current === this) TestPanel.current = undefined;
    });

    if ("report" in plan) this.announce(plan.report);
    else {
      const seconds = vscode.workspace.getConfiguration("skillIntake").get("test.drawTimeout", 20);
      const fault = `The page did not draw the questions within ${seconds} s.`;
      this.timer = setTimeout(() => void this.finish({ fault }), seconds * 1000);
    }
  }

  private async receive(message: FromPage): Promise<void> {
    const { plan, title } = this;
    if (message.type === "ready") {
      // A page that was reloaded, as when it moves to another window, starts the test afresh.
      this.presentations.length = 0;
      const asks = "form" in plan && !this.isOver;
      this.post({
        type: "show",
        view: { state: "test", title, announcement: asks ? plan.announcement : "", form: asks ? plan.form : undefined },
      });
      if (this.report) this.post({ type: "report", report: this.report });
    } else if (message.type === "drawn") {
      clearTimeout(this.timer);
      this.presentations.push(message.questions);
    } else if (message.type === "submit") await this.finish({ selections: message.selections });
  }

  private async finish(ending: Omit<Observation, "presentations">): Promise<void> {
    if (this.isOver || !("form" in this.plan)) return;
    this.isOver = true;
    const unjudged = (error: Error): Report => ({
      outcome: "failed",
      headline: `${this.subject ? "Skill test" : "Self-test"} FAILED.`,
      lines: [error.message],
    });
    this.announce(await this.judge(this.plan.form, ending).catch(unjudged));
  }

  private async judge(form: Form, ending: Omit<Observation, "presentations">): Promise<Report> {
    // The author may have edited the skill while its cards were on show.
    const now = this.subject ? await this.subject.planAgain() : this.plan;
    if (now && "report" in now) return now.report;
    if (!now || wordingOf(now.form) !== wordingOf(form))
      throw new Error("The questions changed during the test. Run it again.");
    const observation = { presentations: this.presentations, ...ending };
    return this.server.request("skillIntake/judgeTest", { form, observation, isSelfTest: !this.subject });
  }

  private announce(report: Report): void {
    this.report = report;
    this.post({ type: "report", report });
    this.server.log([report.headline, ...report.lines].join("\n"));
    // A page that never drew cannot show its own failure.
    if (report.outcome === "failed" && "form" in this.plan)
      void vscode.window.showErrorMessage(asNotice(`${report.headline} ${report.lines[0]}`));
  }
}

function wordingOf({ cards }: Form): string {
  return JSON.stringify(cards.map(({ key, question, control, options }) => [key, question, control, options]));
}
