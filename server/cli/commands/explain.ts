import { explain, RULE_IDS, RULES, ruleById, unknownRule, whyReadOn } from "../../core/service";
import { plural } from "../../protocol/wording";
import { loadOne } from "../inputs";
import { EXIT, print, UsageError } from "../terminal";

const PLACE = /^(.+?):(\d+)(?::\d+)?$/s;

/** Takes a rule's id, or a place as `FILE:LINE`. A column, as in a finding's place, may follow. */
export async function runExplain(id: string | undefined): Promise<number> {
  const [, path, line] = PLACE.exec(id ?? "") ?? [];
  if (path) return explainPlace(path, Number(line));
  if (id === undefined) {
    const width = Math.max(...RULE_IDS.map((each) => each.length));
    print(RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.level.padEnd(7)}  ${rule.summary}`).join("\n"));
    return EXIT.ok;
  }
  const rule = ruleById(id);
  if (!rule && /[./\\]/.test(id)) throw new UsageError(`${id}: add a line, as in ${id}:12.`);
  if (!rule) throw new UsageError(unknownRule(id));
  print(explain(rule).trimEnd());
  return EXIT.ok;
}

async function explainPlace(path: string, line: number): Promise<number> {
  const { document } = await loadOne(path);
  const lines = document.source.positionAt(document.source.text.trimEnd().length).line + 1;
  if (line < 1 || line > lines)
    throw new UsageError(`${path} has ${plural(lines, "line")}, so there is no line ${line}.`);
  print(whyReadOn(document, line - 1));
  return EXIT.ok;
}
