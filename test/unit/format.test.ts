import { expect, test } from "vitest";
import { format } from "../../server/core/notations/widget/format";
import { applyEdits } from "../../server/core/text/edit";
import { block, fence, prefixed, read, SECOND, TALL, wired } from "../support/skills";

const formatted = (text) => applyEdits(text, format(read(text)));

test.each([
  (code) => wired(code),
  (code) => wired(fence(`const ${code};  // done`, "js")).replaceAll("\n", "\r\n"),
  (code) => wired(prefixed(fence(code), "> ")),
  (code) => wired(`Text   stays.\n\n1. ${prefixed(code, "   ").trimStart()}`),
])("lays a block out in place, and touches nothing else: %#", (place) => {
  expect(formatted(place(block({}, SECOND).replace(" = ", "=").replace("}\n]", "},\n\n]")))).toBe(place(TALL));
  expect(format(read(place(TALL)))).toEqual([]);
});

test("lines comments up, and keeps each with its code", () => {
  const before = `QUESTIONS = [ # all
// first
{ key: "Tone", -- names it
question: "Which tone fits?", type: "single_select",
options: ["Formal", "Casual"]
      -- two to four
}, /* next */
{ key: "Length", options: [
"Short", -- a page
"Long"] }]`;
  expect(formatted(before)).toBe(`QUESTIONS = [ # all
  // first
  {
    key:      "Tone",               -- names it
    question: "Which tone fits?",
    type:     "single_select",
    options:  ["Formal", "Casual"]
                                    -- two to four
  }, /* next */
  {
    key:      "Length",
    options:  [
      "Short", -- a page
      "Long"
    ]
  }
]`);
});

test.each([block({ key: "Tone" }), block({}, SECOND).replace("},", "}"), block({}).slice(0, -1)])(
  "leaves %j alone",
  (code) => {
    expect(format(read(wired(code)))).toEqual([]);
  },
);
