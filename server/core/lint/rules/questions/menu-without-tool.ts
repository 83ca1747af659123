import type { Host } from "../../../hosts/host";
import { CLAUDE_CODE } from "../../../hosts/targets";
import { hostById } from "../../../hosts/tools";
import type { Document, Menu } from "../../../model/document";
import { type Fix, insert } from "../../../text/edit";
import { listed } from "../../../text/words";
import type { Rule } from "../../rule";
import { targetsOf } from "../../targets";
import { frontmatter } from "../examples";
import { obstacleTo } from "../hosts/asking";

const MENU = '"Which tone fits?"\n\n- A) Formal\n- B) Casual';
/** The author's own "Ask the user:", which only lacks the tool. */
const OWN_ORDER = /^[^"“?\n]{0,80}?\bask(?: the user| them)?(?=[*_]{0,2}:)/i;

export const menuWithoutTool: Rule<"menu-without-tool"> = {
  id: "menu-without-tool",
  level: "hint",
  summary: "A menu for the user has no question tool to ask it.",
  explanation:
    "Unless a model is told to use a question tool, it usually prints the menu, and the user types a reply. If that is what you want, you need not change anything. The rule reports only clear menus, in a skill or a command that never names a tool. It is silent in a skill's other files, in subagents and in widget skills.",
  fix: "choice",
  bad: `${frontmatter()}\n\n${MENU}`,
  good: `${frontmatter()}\n\nAsk with \`AskUserQuestion\`:\n\n${MENU}`,
  *check(document, context) {
    if (document.menus.length === 0 || document.hasFlow || document.file.kind === "agent" || obstacleTo([], document))
      return;
    const { hosts } = targetsOf(document, context);
    const tools = (hosts.length > 0 ? hosts : [CLAUDE_CODE]).flatMap(
      (target) => target.tools.flatMap((id) => hostById(id) ?? []).find(({ via }) => !via) ?? [],
    );
    if (tools.length === 0) return;
    const names = listed([...new Set(tools.map(({ tool }) => tool))], "or");
    const message = `No question tool is named, so this menu will come as plain text. To show it as choices, say to ask it with ${names}.`;
    for (const menu of document.menus)
      yield { span: menu, message, fixes: () => tools.map((host) => nameTool(document, menu, host)) };
  },
};

function nameTool({ source }: Document, { question, isItem }: Menu, { tool, name, sharesName }: Host): Fix {
  const means = ` with \`${tool}\`${sharesName ? ` in ${name}` : ""}`;
  const [own] = OWN_ORDER.exec(source.slice(question)) ?? [];
  const indent = source.slice({ start: source.lineStart(question.start), end: question.start }).replace(/[^\s>]/g, " ");
  const eol = source.eolAt(question.start);
  const gap = isItem ? " " : eol + indent.trimEnd() + eol + indent;
  return {
    title: `Ask${means}`.replaceAll("`", ""),
    safety: "choice",
    edits: [own ? insert(question.start + own.length, means) : insert(question.start, `Ask${means}:${gap}`)],
  };
}
