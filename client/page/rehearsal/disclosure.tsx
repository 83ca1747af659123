import type { ComponentChildren, VNode } from "preact";
import type { Disclosure } from "../../../server/protocol/rehearsal";
import { goTo } from "../components/source-link";

/** A longer list of files starts folded. */
const MOST_FILES_UNFOLDED = 8;
const TOP = { line: 0, character: 0 };

/** Which files can go to which model. */
export function DisclosureCard({ disclosure, model }: { disclosure: Disclosure; model: string }): VNode {
  const { sent, readable, withheld, target } = disclosure;
  return (
    <div class="disclosure">
      <h2>What goes to {model}</h2>
      <dl>
        <FileGroup title="At the start">{sent.map(fileItem)}</FileGroup>
        <FileGroup title="If it asks">{readable.map(fileItem)}</FileGroup>
        <FileGroup title="Never">
          {withheld.map(({ name, reason }) => (
            <li key={name}>
              {name} <span class="hint">({reason})</span>
            </li>
          ))}
        </FileGroup>
      </dl>
      <p class="hint">
        Nothing is sent before you start.{" "}
        {readable.length > 0 && "The model is told the names of the files that it may ask for. "}
        It gets <code>{target.tool}</code>, and stand-ins for the shell and file tools: nothing is run or written.
      </p>
    </div>
  );
}

function fileItem({ name, uri }: Disclosure["sent"][number]): VNode {
  return (
    <li key={name}>
      {uri ? (
        <button type="button" class="link" onClick={() => goTo({ uri, range: { start: TOP, end: TOP } })}>
          {name}
        </button>
      ) : (
        name
      )}
    </li>
  );
}

function FileGroup({ title, children }: { title: string; children: ComponentChildren[] }): VNode | null {
  if (children.length === 0) return null;
  const list = <ul aria-label={title}>{children}</ul>;
  return (
    <div>
      <dt class="hint">{title}</dt>
      <dd>
        {children.length > MOST_FILES_UNFOLDED ? (
          <details>
            <summary>{children.length} files</summary>
            {list}
          </details>
        ) : (
          list
        )}
      </dd>
    </div>
  );
}
