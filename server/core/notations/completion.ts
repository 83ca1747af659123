import type { Edit } from "../text/edit";
import type { Span } from "../text/span";

export interface Completion {
  label: string;
  kind: "field" | "value" | "snippet" | "key" | "label";
  /** What it replaces: on one line, and around the cursor. */
  span: Span;
  /** The span is known to be one key, label or string, so it may hold several words. */
  replacesValue?: boolean;
  /** In LSP's snippet syntax. */
  snippet: string;
  /** What the typed text is matched against, where that is not the label. */
  filter?: string;
  detail?: string;
  documentation?: string;
  /** Such as the comma that the member before it lacks. */
  extraEdits?: Edit[];
}

/** A snippet as plain text, for a client that has no snippets. */
export function withoutTabStops(snippet: string): string {
  return snippet.replace(
    /\\([\\$}])|\$\{\d+:((?:\\.|[^\\}])*)\}|\$\d+/g,
    (_, escaped?: string, placeholder?: string) => {
      return escaped ?? placeholder?.replace(/\\(.)/g, "$1") ?? "";
    },
  );
}

export function asSnippetText(text: string): string {
  return text.replace(/[\\$}]/g, "\\$&");
}
