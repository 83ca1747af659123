import { expect, test } from "vitest";
import { Answers, selectionOf } from "../../client/page/answers";

const card = (key, question, ...labels) => ({
  key,
  question,
  control: "single",
  options: labels.map((label) => ({ label })),
});
const TONE = card("Tone", "Which tone?", "Formal", "Casual");
const LENGTH = card("Length", "How long?", "Short", "Long");

/** Answers both questions, shows each list of cards in turn, and returns what is chosen in the last. */
function chosenAfter(...edits) {
  const answers = new Answers();
  const [tone, length] = answers.align([TONE, LENGTH]);
  tone.labels = ["Casual"];
  length.labels = ["Long"];
  const slots = edits.map((cards) => answers.align(cards)).at(-1);
  return edits.at(-1).map((each, index) => selectionOf(each, slots[index]).join());
}

test.each([
  ["the questions swap places", [[LENGTH, TONE]], ["Long", "Casual"]],
  ["a key and its question both change", [[{ ...TONE, key: "Voice", question: "Whose?" }, LENGTH]], ["Casual", "Long"]],
  ["the block is unreadable for a moment", [[], [TONE, LENGTH]], ["Casual", "Long"]],
  [
    "a new question hides the next for a moment",
    [
      [TONE, card("New", "")],
      [TONE, card("New", "?", "A"), LENGTH],
    ],
    ["Casual", "", "Long"],
  ],
  ["the chosen label goes", [[card("Tone", "Which tone?", "Formal", "Warm"), LENGTH]], ["", "Long"]],
  [
    "it goes and comes back",
    [
      [card("Tone", "Which tone?", "Formal"), LENGTH],
      [TONE, LENGTH],
    ],
    ["Casual", "Long"],
  ],
])("when %s", (_, edits, expected) => {
  expect(chosenAfter(...edits)).toEqual(expected);
});
