import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnyYaml } from "../../server/core/syntax/any-yaml";
import { readSoundYaml } from "../../server/core/syntax/sound-yaml";
import { RUNS } from "./texts";

const EVERYDAY = [
  "name: notes\ndescription: Drafts notes, lists — and C# code.\nversion: 1.2\nhidden: true\n",
  'tags: [a, "b c", 3]\nhint: "[x] \\"y\\""\nnone:\nowner: \'it\'\'s\'\n',
  "# Why\nmetadata:\n  a: b\n  c: { d: e, f: [] }\nlast: null\n",
  'hooks:\n  Before:\n    - matcher: "Read"\n      once: true\n    - other\nend: x\n',
  "description: >-\n  One line\n  and more.\n\nnotes: |\n  a\n    b\nplain: goes\n  on here\n",
  '  question: "Which?"\r\n  options:\r\n  - label: A\r\n    description: "one\r\n      two"\r\n  - B\r\n',
  '- question: Go?\n  options: [\n    "Yes",\n    "No",\n    ]\n',
];
const PIECES = [
  ...["", "a", "é", "Null", "1", "0x1", "1e3", ".inf", "~", ": ", " #", "- ", "? ", "\n", "\n  ", "\r\n", "---", "<<"],
  ..." :#,[]{}'\"\\&*!|>%@`-+_.\t\u00A0\u0085\u2028\uFEFF😀",
];
const OFFSET = 7;

test.each(EVERYDAY)("the quick reader takes %j", (yaml) => {
  expect({ root: readSoundYaml(yaml, OFFSET), errors: [] }).toEqual(readAnyYaml(yaml, OFFSET));
});

test("whatever the quick reader takes, the full reader finds sound and reads the same", () => {
  const edit = fc.tuple(fc.noBias(fc.nat(200)), fc.nat(3), fc.constantFrom(...PIECES));
  const splice = (text, [place, length, piece]) =>
    text.slice(0, place % text.length) + piece + text.slice((place % text.length) + length);
  fc.assert(
    fc.property(fc.constantFrom(...EVERYDAY), fc.array(edit, { minLength: 1, maxLength: 4 }), (start, edits) => {
      const yaml = edits.reduce(splice, start);
      const root = readSoundYaml(yaml, OFFSET);
      fc.pre(root !== undefined);
      expect({ root, errors: [] }).toEqual(readAnyYaml(yaml, OFFSET));
    }),
    RUNS,
  );
});
