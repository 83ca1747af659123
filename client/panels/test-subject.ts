import type * as vscode from "vscode";
import type { Form } from "../../server/protocol/form";
import type { Position, Range } from "../../server/protocol/geometry";
import type { TestPlan } from "../../server/protocol/requests";
import { displayName, reveal, type Target } from "../editor";
import { type Identities, identify, NOTHING_KNOWN } from "../identity/identify";
import { contains, rangeAfter } from "../identity/places";
import type { Server } from "../server";
import { EditLog } from "./edit-log";

/** The block or call that Test This Skill is about. It stays the same one while its file is edited. */
export class TestSubject implements vscode.Disposable {
  readonly name: string;
  private readonly uri: vscode.Uri;
  private readonly log = new EditLog();
  private position: Position;
  private known: Identities = NOTHING_KNOWN;
  private formId: number | undefined;

  constructor(
    private readonly server: Server,
    { uri, position }: Target,
  ) {
    this.uri = uri;
    this.name = displayName(uri);
    this.position = position;
  }

  /** The test of it as it stands. Null if the file is not one with questions to test. */
  async plan(): Promise<TestPlan | null> {
    const uri = this.uri.toString();
    const edits = this.log.take(this.uri);
    const forms = (await this.server.request("skillIntake/preview", { uri }))?.forms ?? [];
    this.known = identify(this.known, forms, edits);
    const caret = { start: this.position, end: this.position };
    const position = rangeAfter(caret, edits ?? [])?.start ?? this.position;
    const again = this.known.forms.findIndex(({ id }) => id === this.formId);
    const index = again >= 0 ? again : indexAt(forms, position);
    this.formId = this.known.forms[index]?.id;
    this.position = forms[index]?.range.start ?? position;
    return this.server.request("skillIntake/planSkillTest", { uri, position: this.position });
  }

  /** Goes to a place in the last plan or report, wherever edits have moved it. */
  reveal(range: Range, uri: vscode.Uri | undefined): Promise<unknown> {
    return uri ? reveal(uri, range) : reveal(this.uri, rangeAfter(range, this.log.edits ?? []) ?? range);
  }

  dispose(): void {
    this.log.dispose();
  }
}

/** The form at a position, or else the first. */
function indexAt(forms: readonly Form[], position: Position): number {
  return Math.max(
    0,
    forms.findIndex(({ range }) => contains({ ...range, start: { ...range.start, character: 0 } }, position)),
  );
}
