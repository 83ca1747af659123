import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Form } from "../../../server/protocol/form";
import { isGiven, selectionOf } from "../../identity/answer";
import { Icon } from "../components/icon";
import { Inline } from "../components/inline";
import { nameOf } from "../components/question-card";
import { LinksInto, SourceLink } from "../components/source-link";
import { type Call, keyOf } from "./state";

interface Props {
  calls: readonly Call[];
  /** Some of them are not in the skill's main file. */
  namesFiles: boolean;
  onToggle(call: Call): void;
  /** What the open call shows. */
  opened(call: Call): VNode;
}

/** All the calls of a skill, in order under their files and headings. One is open. */
export function CallList({ calls, namesFiles, onToggle, opened }: Props): VNode {
  const trailOf = (call: Call | undefined): NonNullable<Form["headings"]> => call?.form.headings ?? [];
  // A heading over all of a file's calls, such as its title, tells nothing. Each keeps its nearest.
  const commonDepths = new Map<string, { first: Call; depth: number }>();
  for (const call of calls) {
    const { first, depth } = commonDepths.get(call.uri) ?? { first: call, depth: Number.POSITIVE_INFINITY };
    const trail = trailOf(call);
    const own = trail.findIndex(({ line }, at) => at === trail.length - 1 || line !== trailOf(first)[at]?.line);
    commonDepths.set(call.uri, { first, depth: Math.min(depth, Math.max(0, own)) });
  }
  return (
    <div class="calls">
      {calls.map((call, index) => {
        const before = calls[index - 1]?.uri === call.uri ? calls[index - 1] : undefined;
        const trail = trailOf(call);
        const headings = trail.flatMap(({ text, line }, depth) =>
          depth < (commonDepths.get(call.uri)?.depth ?? 0) || line === trailOf(before)[depth]?.line
            ? []
            : { text, isNearest: depth === trail.length - 1 },
        );
        return (
          <LinksInto.Provider key={keyOf(call)} value={call.uri}>
            <Item call={call} namesFile={namesFiles && !before} headings={headings} onToggle={onToggle}>
              {call.isOpen && opened(call)}
            </Item>
          </LinksInto.Provider>
        );
      })}
    </div>
  );
}

interface ItemProps extends Pick<Props, "onToggle"> {
  call: Call;
  namesFile: boolean;
  /** Those that begin between the call before and this one. */
  headings: { text: string; isNearest: boolean }[];
  children: ComponentChildren;
}

function Item({ call, namesFile, headings, onToggle, children }: ItemProps): VNode {
  const { form, path, isOpen } = call;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A card under the cursor brings itself into view.
    if (isOpen && !element.current?.querySelector("[aria-current]"))
      element.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <div ref={element} class={isOpen ? "call open" : "call"}>
      {namesFile && <h2 class="file">{path}</h2>}
      {headings.map(({ text, isNearest }, index) => (
        <h2 key={index} class={isNearest ? undefined : "part"} dir="auto">
          <Inline text={text} />
        </h2>
      ))}
      <div class="call-row">
        <button type="button" class="summary" aria-expanded={isOpen} onClick={() => onToggle(call)}>
          <Icon name="next" />
          <Summary {...call} />
        </button>
        <SourceLink range={(form.cards[0] ?? form).range} />
      </div>
      {isOpen && <div class="call-body">{children}</div>}
    </div>
  );
}

function Summary({ form, answers, isOpen }: Call): VNode {
  const severities = [form, ...form.cards].flatMap(({ problems }) => problems.map(({ severity }) => severity));
  const worst = (["error", "warning"] as const).find((severity) => severities.includes(severity));
  return (
    <>
      <span class="names">
        {form.cards.length === 0 && <span class="blank">No questions yet</span>}
        {form.cards.map((card, index) => {
          const answer = answers[index];
          const chosen = !isOpen && answer && isGiven(answer) ? selectionOf(card, answer).join(", ") : "";
          return (
            <span key={index} dir="auto">
              <span class="name">
                <Inline text={nameOf(card) || "An open question"} />
              </span>
              {chosen && (
                <span class="chosen">
                  <Inline text={chosen} />
                </span>
              )}
            </span>
          );
        })}
      </span>
      {form.isLikely && <span class="likely">likely</span>}
      {worst && <Icon name={worst} label={`Has ${worst}s`} />}
    </>
  );
}
