// The frontmatter and title with which any skill starts.

import type { Document } from "../model/document";
import { nameAsYaml, toValidName } from "../model/name";
import { type Edit, insert, replace } from "../text/edit";
import { asSnippetText } from "./completion";

const STOCK_DESCRIPTION = "Say what this skill does and when an agent should use it.";

function nameFor({ file }: Document): string {
  return toValidName(file.folder?.name ?? "") || "my-skill";
}

function frontmatterFor(name: string): string {
  return `---\nname: ${nameAsYaml(name)}\ndescription: ${STOCK_DESCRIPTION}\n---`;
}

export function addFrontmatter(document: Document): Edit {
  const { start } = document.markdown.frontmatter.opening;
  const text = `${frontmatterFor(nameFor(document))}\n\n`.replaceAll("\n", document.source.eolAt(start));
  return {
    ...insert(start, text),
    snippet: asSnippetText(text).replace(STOCK_DESCRIPTION, (stock) => `\${1:${stock}}`),
  };
}

/** Makes a whole skill of a blank file, named for its folder. */
export function fillBlank(document: Document, skillNamed: (name: string) => string): Edit {
  const { source } = document;
  const text = skillNamed(nameFor(document)).replaceAll("\n", source.eolAt(0));
  return replace({ start: 0, end: source.text.length }, text);
}

/** The frontmatter and title of a new skill. */
export function skillOpening(name: string): string {
  return `${frontmatterFor(name)}\n\n# ${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll("-", " ")}`;
}
