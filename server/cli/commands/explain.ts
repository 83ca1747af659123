import { explain } from "../../core/lint/explain";
import { RULE_IDS, RULES, ruleById } from "../../core/lint/rules";
import { nearest } from "../../core/text/nearest";
import { quoted } from "../../core/text/words";
import { EXIT, print, UsageError } from "../terminal";

export function runExplain(id: string | undefined): number {
  if (id === undefined) {
    const width = Math.max(...RULE_IDS.map((each) => each.length));
    print(RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.level.padEnd(7)}  ${rule.summary}`).join("\n"));
    return EXIT.ok;
  }
  const rule = ruleById(id);
  if (!rule) throw new UsageError(`there is no rule ${quoted(id)}. Did you mean "${nearest(id, RULE_IDS)}"?`);
  print(explain(rule).trimEnd());
  return EXIT.ok;
}
