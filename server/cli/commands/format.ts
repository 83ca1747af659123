import { parsedBlocks } from "../../core/notations/code/blocks";
import { format, isFormattable } from "../../core/notations/code/format";
import { readDocument } from "../../core/notations/read-document";
import { applyEdits } from "../../core/text/edit";
import { printable } from "../../protocol/printable";
import { messageOf, plural } from "../../protocol/wording";
import { type Input, Inputs } from "../inputs";
import { complain, print } from "../terminal";

export function runFormat(paths: string[], { check = false }: { check?: boolean }): number {
  const inputs = new Inputs(paths);
  let [files, changed] = [0, 0];
  for (const input of inputs) {
    files++;
    try {
      const text = formatted(input);
      if (text === input.file.text || !(check || inputs.save(input, { ...input.file, text }))) continue;
      changed++;
      print(`${check ? "Would format" : "Formatted"} ${printable(input.shownPath)}`);
    } catch (error) {
      inputs.fail(`cannot format ${input.shownPath}: ${messageOf(error)}`);
    }
  }
  print(`${changed} of ${plural(files, "file")} ${check ? "would change" : "changed"}.`);
  return inputs.exitCode(check && changed > 0);
}

function formatted({ file, shownPath }: Input): string {
  const document = readDocument(file);
  if (document.tooLarge || file.encoding === "unknown")
    throw new Error(document.tooLarge?.message ?? "This file is not valid UTF-8");
  for (const block of parsedBlocks(document.blocks)) {
    const line = document.source.positionAt(block.start).line + 1;
    if (!isFormattable(block))
      complain(`${shownPath}:${line}: left as it is, because this block has errors. Run check for details.`);
  }
  return applyEdits(file.text, format(document));
}
