import { CLAUDE_CODE, hasTool, OPENCODE, type Target } from "../../../hosts/targets";
import { toolsNamed } from "../../../hosts/tools";
import type { Document } from "../../../model/document";
import { offer } from "../../../text/edit";
import type { Finding } from "../../rule";
import type { Targets } from "../../targets";
import { removeWord, settingOf } from "../file/entries";
import { type Ask, copesAlone } from "./asking";
import { addFallback, HAND_BACK } from "./fallback";
import { waitIn } from "./waiting";

const ADVICE = "Add a fallback that hands the questions back.";

/** The first sign that a subagent counts on the user: it uses a question tool, lists one, or waits for a reply. */
export function subagentFinding(document: Document, asks: readonly Ask[], targets: Targets): Finding | undefined {
  const host = hostOfSubagent(document, targets);
  const finding = host && (usesTool(host, asks) ?? listsTool(host, document) ?? waits(host, document, asks));
  return finding && !copesAlone(document) ? { ...finding, severity: "warning" } : undefined;
}

/** Gemini CLI's subagents can ask, and so can OpenCode's with the permission. Its agents are subagents only if they say so. */
function hostOfSubagent(document: Document, { hosts }: Targets): Target | undefined {
  const { kind, name } = document.file;
  // VS Code's `.agent.md` is an agent that the user talks to.
  if (kind !== "agent" || (hosts.length === 0 && /\.agent\.md$/i.test(name))) return undefined;
  const mode = settingOf(document, "mode")?.words[0]?.value;
  const mayAsk = /^\s+question:\s*["']?allow/m.test(document.source.slice(document.markdown.frontmatter.yaml));
  if (mode === "primary" || (mode === "subagent" && mayAsk)) return undefined;
  const host = mode === "subagent" ? OPENCODE : CLAUDE_CODE;
  return hosts.length === 0 || hosts.includes(host) ? host : undefined;
}

function usesTool(host: Target, asks: readonly Ask[]): Finding | undefined {
  const ask = asks.find((each) => hasTool(host, each.host));
  if (!ask) return undefined;
  const message = `${host.name} does not give a subagent its tool ${ask.host.tool}. ${ADVICE}`;
  return { span: ask.span, message, fixes: () => addFallback(ask, HAND_BACK) };
}

function listsTool(host: Target, document: Document): Finding | undefined {
  const tools = settingOf(document, "tools");
  const word = tools?.words.find(({ value }) => toolsNamed(value).some((tool) => hasTool(host, tool)));
  if (!tools || !word) return undefined;
  // With no "tools" field left, the agent would get every tool.
  const removal = tools.words.length > 1 ? [removeWord(document.source, tools, word)] : [];
  const body = { document, span: waitIn(document) ?? word };
  return {
    span: word,
    message: `${host.name} takes ${word.value} from a subagent, even if "tools" lists it. ${ADVICE}`,
    fixes: () => [...addFallback(body, HAND_BACK), ...offer(`Remove ${word.value}`, "choice", removal, tools)],
  };
}

/** An agent that asks with another host's tool is meant for that host. */
function waits(host: Target, document: Document, asks: readonly Ask[]): Finding | undefined {
  const span = asks.length === 0 ? waitIn(document) : undefined;
  const message = `In ${host.name}, a subagent cannot get a reply from the user. ${ADVICE}`;
  return span && { span, message, fixes: () => addFallback({ document, span }, HAND_BACK) };
}
