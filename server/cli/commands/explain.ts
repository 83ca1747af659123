import { explain, RULE_IDS, RULES, ruleById, unknownRule } from "../../core/service";
import { EXIT, print, UsageError } from "../terminal";

export function runExplain(id: string | undefined): number {
  if (id === undefined) {
    const width = Math.max(...RULE_IDS.map((each) => each.length));
    print(RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.level.padEnd(7)}  ${rule.summary}`).join("\n"));
    return EXIT.ok;
  }
  const rule = ruleById(id);
  if (!rule) throw new UsageError(unknownRule(id));
  print(explain(rule).trimEnd());
  return EXIT.ok;
}
