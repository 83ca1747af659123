import { formatFile } from "../../core/service";
import { printable } from "../../protocol/printable";
import { messageOf, plural } from "../../protocol/wording";
import { Inputs } from "../inputs";
import { complain, print } from "../terminal";

export async function runFormat(paths: string[], { check = false }: { check?: boolean }): Promise<number> {
  const inputs = await Inputs.find(paths);
  let [files, changed] = [0, 0];
  for await (const input of inputs) {
    files++;
    try {
      const { file, skippedLines } = formatFile(input.analysis);
      for (const line of skippedLines)
        complain(`${input.shownPath}:${line}: left as it is, because this block has errors. Run check for details.`);
      if (file.text === input.analysis.document.file.text || !(check || inputs.save(input, file))) continue;
      changed++;
      print(`${check ? "Would format" : "Formatted"} ${printable(input.shownPath)}`);
    } catch (error) {
      inputs.fail(`cannot format ${input.shownPath}: ${messageOf(error)}`);
    }
  }
  print(`${changed} of ${plural(files, "file")} ${check ? "would change" : "changed"}.`);
  return inputs.exitCode(check && changed > 0);
}
