import { convertFile } from "../../core/service";
import { printableLines } from "../../protocol/printable";
import { loadOne } from "../inputs";
import { complain, EXIT } from "../terminal";

/** Prints the result, and on standard error what it loses. The file itself is never changed. */
export async function runConvert(path: string, { to }: { to: string }): Promise<number> {
  const result = convertFile(await loadOne(path), to);
  if ("refusal" in result) {
    complain(`${path}: ${result.refusal}`);
    return EXIT.failed;
  }
  process.stdout.write(printableLines(result.text));
  for (const loss of result.losses) complain(`note: ${loss}`);
  return EXIT.ok;
}
