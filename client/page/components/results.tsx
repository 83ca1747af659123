import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../server/protocol/form";
import type { Range } from "../../../server/protocol/geometry";
import { send } from "../bridge";
import { Icon, type Status } from "./icon";
import { SourceLink } from "./source-link";

const COPIED_MS = 1500;

interface SectionProps {
  label: string;
  /** Takes the reader there when it appears, also one who uses a keyboard or a screen reader. */
  takesFocus: boolean;
  children: ComponentChildren;
}

export function ResultSection({ label, takesFocus, children }: SectionProps): VNode {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = section.current;
    if (!takesFocus || !element) return;
    element.focus({ preventScroll: true });
    // Where not all fits, the later ones win: the whole, the reply above it, and what follows its headline.
    for (const part of [element, element.previousElementSibling, element.children[1]])
      part?.scrollIntoView({ block: "nearest" });
  }, [takesFocus]);
  return (
    <section ref={section} class="result" aria-label={label} tabIndex={-1}>
      {children}
    </section>
  );
}

export function Rows({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <ul class="rows" dir="ltr" aria-label={label}>
      {children}
    </ul>
  );
}

interface RowProps {
  status?: Status;
  /** The place that it is about. `uri` is given for another file than the panel's own. */
  range?: Range;
  uri?: string;
  /** What the reader can do about it. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** One statement of a list of `Rows`. */
export function Row({ status, range, uri, action, children }: RowProps): VNode {
  return (
    <li class="row">
      {status && <Icon name={status} label={status} />}
      <span>
        <span class="statement">{children}</span> {range && <SourceLink range={range} uri={uri} />} {action}
      </span>
    </li>
  );
}

export function Problems({ problems }: { problems: readonly Problem[] }): VNode | null {
  if (problems.length === 0) return null;
  return (
    <Rows label="Problems">
      {problems.map(({ severity, message, range }, index) => (
        <Row key={index} status={severity === "hint" ? "info" : severity} range={range}>
          <span class="problem">{message}</span>
        </Row>
      ))}
    </Rows>
  );
}

export function CopyButton({ name, text }: { name: string; text: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = (): void => {
    send({ type: "copy", text });
    setCopied(true);
  };
  return (
    <button type="button" class="quiet" aria-label={`Copy ${name}`} aria-live="polite" onClick={copy}>
      {isCopied ? "Copied" : "Copy"}
    </button>
  );
}

/** Text as a program gets it. `name` is what its Copy button calls it. */
export function Output({ title, name, text }: { title: string; name: string; text: string }): VNode {
  return (
    <div class="output">
      <div class="output-title">
        <span>{title}</span>
        <CopyButton name={name} text={text} />
      </div>
      <pre>{text}</pre>
    </div>
  );
}
