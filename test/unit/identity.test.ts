import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { selectionsOf } from "../../client/identity/answer";
import { identify, NOTHING_KNOWN, withAnswers } from "../../client/identity/identify";
import { rangeAfter } from "../../client/identity/places";
import { readSavedState, toSavedState } from "../../client/saved-state";
import { formsOf } from "../../server/core/intake/form";
import { block, fence, plain, read, SECOND, wired } from "../support/skills";

const call = (question, header = "Confirm") =>
  fence(
    `AskUserQuestion({ questions: [\n  { question: "${question}", header: "${header}", options: [{ label: "Yes" }, { label: "No" }] },\n] })`,
  );
const step = (heading, question) => `## ${heading}\n\n${call(question)}\n\n`;
const PROCEED = `${call("Proceed?")}\n\n`;

/** A file as the preview follows it. */
class Followed {
  constructor(text, known = NOTHING_KNOWN) {
    this.known = known;
    this.load(text);
  }

  /** The file changes unseen, as on a checkout or over a reload. */
  load(text, edits = undefined) {
    this.text = text;
    this.forms = formsOf(read(text));
    this.known = identify(this.known, this.forms, edits);
    return this;
  }

  /** The first `from` is replaced in the editor, or the last. */
  replace(from, to, find = "indexOf") {
    const start = this.text[find](from);
    expect(start).toBeGreaterThan(-1);
    return this.edit(start, start + from.length, to);
  }

  insert(before, text) {
    const start = this.text.indexOf(before);
    return this.edit(start, start, text);
  }

  edit(start, end, text) {
    const document = TextDocument.create("", "", 0, this.text);
    const range = { start: document.positionAt(start), end: document.positionAt(end) };
    return this.load(TextDocument.applyEdits(document, [{ range, newText: text }]), [{ range, text }]);
  }

  answer(form, ...labels) {
    const answers = labels.map((label) => ({ labels: [label] }));
    this.known = withAnswers(this.known, this.known.forms[form].id, answers);
    return this;
  }

  get chosen() {
    const answers = this.known.forms.map(({ questions }) => questions.map(({ answer }) => answer));
    return this.forms.flatMap(({ cards }, index) => selectionsOf(cards, answers[index]).map(String));
  }

  get formIds() {
    return this.known.forms.map(({ id }) => id);
  }
}

describe("of two calls that ask the same", () => {
  const twins = () => new Followed(plain(PROCEED + PROCEED)).answer(0, "Yes");
  const steps = () => new Followed(plain(step("Build", "Proceed?") + step("Ship", "Proceed?"))).answer(0, "Yes");

  test("the one that is deleted takes its answer with it, and undo brings both back", () => {
    const file = twins().answer(1, "No");
    const [first, second] = file.formIds;
    expect([file.replace(PROCEED, "").chosen, file.formIds]).toEqual([["No"], [second]]);
    expect([file.insert(PROCEED, PROCEED).chosen, file.formIds]).toEqual([
      ["Yes", "No"],
      [first, second],
    ]);
    expect(twins().replace(PROCEED, "").chosen).toEqual([""]);
    expect(twins().replace(PROCEED, "", "lastIndexOf").chosen).toEqual(["Yes"]);
  });

  test("a copy that is pasted above starts with no answer", () => {
    expect(twins().insert(PROCEED, PROCEED).chosen).toEqual(["", "Yes", ""]);
  });

  test("headings tell them apart when the file changes unseen", () => {
    expect(steps().load(plain(step("Ship", "Proceed?"))).chosen).toEqual([""]);
    expect(steps().load(plain(step("Ship", "Proceed?") + step("Build", "Proceed?"))).chosen).toEqual(["", "Yes"]);
  });

  test("where nothing tells which one went, neither answer is given", () => {
    const same = `Ask:\n\n${PROCEED}`;
    const file = new Followed(plain(same + same)).answer(0, "Yes").answer(1, "No");
    expect(file.load(file.text).chosen).toEqual(["Yes", "No"]);
    expect(file.load(plain(same)).chosen).toEqual([""]);
  });
});

describe("an answered call", () => {
  const asked = () => new Followed(plain(step("Ship", "Run the tests first?"))).answer(0, "Yes");

  test.each([
    ["the whole call", call("Run the tests first?"), call("Run the linter first?")],
    ["its text", "Run the tests first?", "Run the linter first?"],
    ["its text and header", 'Run the tests first?", header: "Confirm', 'Wipe the disk?", header: "Disk'],
  ])("gives no answer to a question that is pasted over %s", (_, from, to) => {
    expect(asked().replace(from, to).chosen).toEqual([""]);
    expect(asked().replace(from, to).replace(to, from).chosen).toEqual(["Yes"]);
  });

  test("gives no answer to another question that took its place unseen", () => {
    expect(asked().load(plain(step("Ship", "Run the linter first?"))).chosen).toEqual([""]);
  });

  test("keeps its answer and its id while it is reworded, and when a call is added above", () => {
    const file = asked();
    const [id] = file.formIds;
    file.replace("tests", "unit tests").replace(" first", "").replace("Ship", "Release");
    expect([file.insert("## Release", step("Plan", "Ready?")).chosen, file.formIds[1]]).toEqual([["", "Yes"], id]);
  });
});

describe("in a block", () => {
  const TEXT = wired(block({}, SECOND));
  const answered = () => new Followed(TEXT).answer(0, "Casual", "Long");

  test.each([
    ["the chosen label is renamed", "Casual", "Relaxed", ["Relaxed", "Long"]],
    ["another label is renamed", "Formal", "Stiff", ["Casual", "Long"]],
    ["a key is renamed", "Tone", "Voice", ["Casual", "Long"]],
    ["a question is worded anew under its key", "Which tone fits?", "How should it sound?", ["Casual", "Long"]],
    ["the options swap places", '"Formal", "Casual"', '"Casual", "Formal"', ["Casual", "Long"]],
    ["all options are replaced", '"Formal", "Casual"', '"Cold", "Warm"', ["", "Long"]],
    ["the chosen label is deleted", ', "Casual"', "", ["", "Long"]],
    ["the block is commented out", "QUESTIONS = [", "<!-- QUESTIONS = [] -->\nOLD = [", []],
  ])("when %s", (_, from, to, expected) => {
    expect(answered().replace(from, to).chosen).toEqual(expected);
    expect(
      answered()
        .replace(from, to)
        .replace(to || '"Formal"', to ? from : `"Formal"${from}`).chosen,
    ).toEqual(["Casual", "Long"]);
  });

  test("questions that swap places unseen keep their answers", () => {
    expect(answered().load(wired(block(SECOND, {}))).chosen).toEqual(["Long", "Casual"]);
  });

  test("a question that is typed in between, key by key, takes no neighbour's answer", () => {
    const file = answered();
    const typed = '{ key: "Long", question: "How long is it?", type: "single_select", options: ["Short", "Long"] },\n';
    const start = TEXT.lastIndexOf("{", TEXT.indexOf('"Length"'));
    for (const [index, character] of [...typed].entries()) file.edit(start + index, start + index, character);
    expect(file.chosen).toEqual(["Casual", "", "Long"]);
  });
});

describe("saved state", () => {
  const VERSION_1 = {
    version: 1,
    uri: "file:///notes/SKILL.md",
    isLocked: true,
    answers: {
      "file:///notes/SKILL.md": [
        { key: "Tone", question: "An earlier wording", labels: ["Casual"] },
        { key: "Length", question: "How long should it be?", labels: ["Long"] },
      ],
      "file:///ship/SKILL.md": [
        { key: "Proceed?", question: "Proceed?", labels: [], text: "Tomorrow" },
        { key: "Gone?", question: "Gone?", labels: ["No"] },
      ],
    },
  };

  test("of version 1 opens with its file, its lock and every answer", () => {
    const { uri, isLocked, files } = readSavedState(VERSION_1);
    expect([uri, isLocked]).toEqual([VERSION_1.uri, true]);
    expect(new Followed(wired(block({}, SECOND)), files[uri].identities).chosen).toEqual(["Casual", "Long"]);
    const ship = new Followed(plain(PROCEED + PROCEED), files["file:///ship/SKILL.md"].identities);
    expect(ship.chosen).toEqual(["Tomorrow", ""]);
    expect(ship.insert(PROCEED, step("Back", "Gone?")).chosen).toEqual(["No", "Tomorrow", ""]);
  });

  test("keeps the second twin's answer and the open call over a reload, and nothing else", () => {
    const before = new Followed(plain(PROCEED + PROCEED + step("Tag", "Tag it?") + step("Ship", "Ship it?")));
    const file = { identities: before.answer(1, "No").known, openFormId: before.formIds[3] };
    const stored = JSON.stringify(toSavedState("a", false, { a: file }));
    const after = new Followed(before.text, readSavedState(JSON.parse(stored)).files.a.identities);
    expect([after.chosen, after.formIds[3]]).toEqual([["", "No", "", ""], file.openFormId]);
    expect(stored).not.toContain("Tag it?");
  });

  test.each([[undefined], [{ version: 3 }], [{ version: 1, answers: 7 }]])("that is %j opens empty", (stored) => {
    expect(readSavedState(stored)).toEqual({ version: 2, isLocked: false, files: {} });
  });
});

test("a range holds the same text after any edit outside it", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r\n"), maxLength: 12 });
  fc.assert(
    fc.property(text, text, text, text, fc.boolean(), (lead, removed, gap, added, isBefore) => {
      const parts = isBefore ? [lead, removed, gap, "<a\nb>"] : [lead, "<a\nb>", gap, removed];
      const document = TextDocument.create("", "", 0, parts.join(""));
      const rangeOf = (part) => ({
        start: document.positionAt(parts.slice(0, part).join("").length),
        end: document.positionAt(parts.slice(0, part + 1).join("").length),
      });
      const [range, kept] = isBefore ? [rangeOf(1), rangeOf(3)] : [rangeOf(3), rangeOf(1)];
      const edited = TextDocument.create("", "", 0, TextDocument.applyEdits(document, [{ range, newText: added }]));
      expect(edited.getText(rangeAfter(kept, [{ range, text: added }]))).toBe("<a\nb>");
    }),
    { seed: 1, numRuns: 300 },
  );
});
