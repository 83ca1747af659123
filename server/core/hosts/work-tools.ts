import { type Target, type TargetId, toolNamesFor } from "./targets";

/** A host's tools for commands and files: the name of each, and then the names of its main fields. */
export interface WorkTools {
  shell?: readonly [name: string, command: string];
  /** A host without one reads through its shell. */
  read?: readonly [name: string, path: string];
  write?: readonly [name: string, path: string, content: string];
  edit?: readonly [name: string, path: string, oldText: string, newText: string];
  /** An edit tool whose one field holds a patch. */
  patch?: readonly [name: string, patch: string];
}

type WorkJob = Exclude<keyof WorkTools, "patch">;

const SNAKE_CASE = { path: "file_path", content: "content", old: "old_string", new: "new_string", command: "command" };
const CAMEL_CASE = { ...SNAKE_CASE, path: "filePath", old: "oldString", new: "newString" };

const FIELDS: Record<TargetId, typeof SNAKE_CASE & { patch?: string }> = {
  "claude-code": SNAKE_CASE,
  "claude-ai": { ...SNAKE_CASE, path: "path", content: "file_text", old: "old_str", new: "new_str" },
  codex: { ...SNAKE_CASE, command: "cmd", patch: "input" },
  "gemini-cli": SNAKE_CASE,
  opencode: CAMEL_CASE,
  vscode: CAMEL_CASE,
};

/** These are known only from third parties, which is too little for its row and so for a rule. */
const CLAUDE_AI_NAMES: Record<WorkJob, string> = {
  shell: "bash_tool",
  read: "view",
  write: "create_file",
  edit: "str_replace",
};

export function workToolsOf(target: Target): WorkTools {
  const { command, path, content, old, new: replacement, patch } = FIELDS[target.id];
  const nameOf = (job: WorkJob): string | undefined =>
    target.id === "claude-ai" ? CLAUDE_AI_NAMES[job] : toolNamesFor(target, job)[0];
  const [shell, read, write, edit] = (["shell", "read", "write", "edit"] as const).map(nameOf);
  return {
    ...(shell && { shell: [shell, command] }),
    ...(read && { read: [read, path] }),
    ...(write && { write: [write, path, content] }),
    ...(edit && (patch ? { patch: [edit, patch] } : { edit: [edit, path, old, replacement] })),
  };
}
