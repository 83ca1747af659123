import fc from "fast-check";
import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { edit, place, RICH, RUNS } from "./texts";

const AT_CURSOR = [
  "completion",
  "hover",
  "definition",
  "references",
  "documentHighlight",
  "prepareRename",
  "documentSymbol",
  "foldingRange",
  "formatting",
];

test("incremental edits give the findings of a fresh open, and every request is answered", async () => {
  const server = await startServer();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...RICH),
      fc.array(edit, { minLength: 1, maxLength: 12 }),
      async (fixture, edits) => {
        const edited = await server.open(fixture);
        for (const each of edits) {
          const text = edited.document.getText();
          // A position cannot lie between CR and LF.
          const [start, end] = place(text, each).map((offset) =>
            edited.document.offsetAt(edited.document.positionAt(offset)),
          );
          await edited.change(start, end, each.text);
          const position = edited.document.positionAt(start);
          await Promise.all(AT_CURSOR.map((method) => edited.ask(method, { position, context: {} })));
        }
        const incremental = await edited.diagnostics();
        await edited.close();
        expect(incremental).toEqual(await (await server.open(edited.document.getText())).diagnostics());
      },
    ),
    { ...RUNS, numRuns: 60 },
  );
});
