import { expect, test } from "vitest";
import { hostById } from "../../server/core/hosts/tools";
import { answerCall, receiveCall } from "../../server/core/rehearsal/play/calls";

const options = (...labels) => labels.map((label) => ({ label, description: `About ${label}` }));
const CROP = { question: "Which crop?", header: "Crop", options: options("Peas", "Beans") };
const receive = (id, ...questions) => receiveCall(hostById(id), { questions }, 1);

test("a call is rejected only by a host that would reject it, and keeps its questions", () => {
  const single = { ...CROP, id: "crop", options: options("Peas") };
  expect(receive("ask-user-question", single)).toMatchObject({
    kind: "rejected",
    reason: expect.stringContaining("2 to 4 options"),
    cards: [{ question: "Which crop?" }],
  });
  expect(receive("request-user-input", single).kind).toBe("questions");
});

test.each([undefined, null, "questions", [], { questions: "[]" }, { questions: [null, 1, { options: [null] }] }])(
  "the input %j is rejected",
  (input) => expect(receiveCall(hostById("ask-user-question"), input, 1).kind).toBe("rejected"),
);

test("a limit that is only declared gives a caveat", () => {
  const question = { question: "Which crop?", options: ["Peas", "Beans"] };
  expect(receive("ask-user-input", question).caveat).toBeUndefined();
  expect(receive("ask-user-input", ...Array(4).fill(question))).toMatchObject({
    kind: "questions",
    caveat: expect.stringContaining("declares 1 to 3 questions"),
  });
});

test.each([
  ["ask-user-question", { multiSelect: true }, "multiple", 2],
  ["request-user-input", { id: "crop", multiSelect: true }, "single", 2],
  ["opencode-question", { multiple: true }, "multiple", 2],
  ["opencode-question", { options: options("Peas", "Peas", "Beans") }, "single", 2],
  ["gemini-ask-user", { type: "yesno", options: undefined }, "single", 2],
  ["gemini-ask-user", { type: "text" }, "text", 0],
  ["vscode-ask-questions", { options: undefined }, "text", 0],
  ["ask-user-input", { type: "rank_priorities", options: ["A", "B"] }, "ranking", 2],
])("%s draws %j as %s", (id, changes, control, count) => {
  const [card] = receive(id, { ...CROP, ...changes }).cards;
  expect([card.control, card.options.length]).toEqual([control, count]);
});

test.each([
  [
    "ask-user-question",
    {},
    'Your questions have been answered: "Which crop?"="Peas". You can now continue with these answers in mind.',
  ],
  ["request-user-input", { id: "crop" }, '{"answers":{"crop":{"answers":["Peas"]}}}'],
  ["gemini-ask-user", { type: "choice" }, '{"answers":{"0":"Peas"}}'],
  ["vscode-ask-questions", {}, '{"answers":{"Crop":{"selected":["Peas"],"freeText":null,"skipped":false}}}'],
])("%s answers in its own shape", (id, changes, result) => {
  expect(answerCall(hostById(id), receive(id, { ...CROP, ...changes }).cards, [["Peas"]])).toEqual({ result });
});

test("claude.ai's answers come as the user's next message", () => {
  const { cards } = receive("ask-user-input", { question: "Which crop?", options: ["Peas", "Beans"] });
  const { result, message } = answerCall(hostById("ask-user-input"), cards, [["Peas"]]);
  expect([result.includes("Peas"), message]).toEqual([false, "Q: Which crop?\nA: Peas"]);
});

test("cards that are passed over are reported as unanswered", () => {
  const { cards } = receive("ask-user-question", CROP);
  expect(answerCall(hostById("ask-user-question"), cards).result).toBe("The user did not answer the questions.");
});
