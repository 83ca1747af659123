import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Card, Selections } from "../../../server/protocol/form";
import { INTERRUPTIONS } from "../../../server/protocol/interruptions";
import type { Asked, Entry, EntryOf, Silence } from "../../../server/protocol/rehearsal";
import { SILENCES } from "../../../server/protocol/transcript";
import { plural } from "../../../server/protocol/wording";
import type { Answer } from "../../identity/answer";
import type { Run } from "../../rehearsal/messages";
import { AssistantMessage, UserMessage } from "../components/chat";
import { Icon, type IconName } from "../components/icon";
import { Callout } from "../components/notices";
import { QuestionCards } from "../components/question-cards";
import { Output } from "../components/results";
import { UserReply } from "../components/user-reply";
import { ActionButton, tell } from "./actions";
import { Deed } from "./deed";
import { Markdown } from "./markdown";

const NOWHERE = { line: 0, character: 0 };
const WAYS_OUT: [Silence, string][] = [
  ["declines", "Decline"],
  ["empty", "Leave empty"],
  ["absent", "Be absent"],
];

/** The transcript as a chat. All that the model does between two of the user's messages stands under one name. */
export function Messages({ run }: { run: Run }): VNode {
  const { model, target, entries, turn } = run;
  const messages: VNode[] = [];
  let acts: VNode[] = [];
  function endMessage(): void {
    if (acts.length === 0) return;
    messages.push(
      <AssistantMessage key={messages.length} speaker={model}>
        {acts}
      </AssistantMessage>,
    );
    acts = [];
  }
  function add(message: ComponentChildren): void {
    endMessage();
    messages.push(<div key={messages.length}>{message}</div>);
  }

  entries.forEach((entry, index) => {
    const isLatest = index === entries.length - 1;
    if (entry.kind === "user") add(<UserMessage>{entry.text}</UserMessage>);
    else if (entry.kind === "interruption") {
      add(<Interruption entry={entry} canRetry={isLatest && turn.of === "retry"} />);
    } else {
      acts.push(<Act key={index} entry={entry} target={target} turn={isLatest ? turn : undefined} />);
      if (entry.kind === "questions" && (entry.silence || entry.selections?.length)) add(<Answers entry={entry} />);
    }
  });
  if (turn.of === "model") acts.push(<div key="working" class="working" />);
  endMessage();
  return (
    <>
      <p class="announcement">
        As {target.name}, with <code>{target.tool}</code>
      </p>
      {messages}
    </>
  );
}

interface ActProps {
  entry: Exclude<Entry, { kind: "user" | "interruption" }>;
  target: Run["target"];
  /** Given for the latest entry, which may wait for the author. */
  turn: Run["turn"] | undefined;
}

function Act({ entry, target, turn }: ActProps): VNode {
  switch (entry.kind) {
    case "model":
      return entry.text.trim() ? (
        <Markdown text={entry.text} />
      ) : (
        <p class="blank">The model ended its turn without saying anything.</p>
      );
    case "read":
      return (
        <Step icon="tick">
          Read <code>{entry.path}</code>
        </Step>
      );
    case "action":
      return <Deed entry={entry} isWaiting={turn?.of === "command"} />;
    case "refused":
      return (
        <Step icon="lock">
          Refused <code>{entry.request}</code>. {entry.reason}
        </Step>
      );
    case "rejected":
      return (
        <Callout status="error" title={`${target.name} would reject this call.`}>
          <p class="said">{entry.reason}</p>
          <details>
            <summary class="hint">The model was told so. Show its call</summary>
            <Output title={target.tool} name="rejected call" text={entry.input} />
          </details>
        </Callout>
      );
    case "questions":
      return (
        <>
          {turn?.preset ? <LiveCards cards={entry.cards} preset={turn.preset} /> : <PastCards entry={entry} />}
          {entry.caveat && <Step icon="info">{entry.caveat}</Step>}
        </>
      );
  }
}

function Step({ icon, children }: { icon: IconName; children: ComponentChildren }): VNode {
  return (
    <p class="row hint">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

function asCards(cards: readonly Asked[]): Card[] {
  return cards.map((card) => ({ ...card, range: { start: NOWHERE, end: NOWHERE }, problems: [] }));
}

function LiveCards({ cards, preset }: { cards: readonly Asked[]; preset: Selections }): VNode {
  const [answers, setAnswers] = useState(() => cards.map((card, index) => answerOf(card, preset[index] ?? [])));
  // The cards never take the focus from the author's editor, or from a reply that is being typed.
  const [takesFocus] = useState(() => document.hasFocus() && !(document.activeElement as HTMLTextAreaElement).value);
  return (
    <div data-anchor="required">
      <QuestionCards
        cards={asCards(cards)}
        answers={answers}
        onAnswers={setAnswers}
        onSubmit={(selections) => tell({ type: "submit", selections })}
        takesFocus={takesFocus}
      />
      <div class="buttons ways-out">
        <span class="hint">Or give no answer:</span>
        {WAYS_OUT.map(([silence, label]) => (
          <ActionButton key={silence} sends={{ type: "passOver", silence }} look="quiet">
            {label}
          </ActionButton>
        ))}
      </div>
    </div>
  );
}

function answerOf({ options }: Asked, selection: readonly string[]): Answer {
  const isOffered = (value: string): boolean => options.some(({ label }) => label === value);
  return { labels: selection.filter(isOffered), text: selection.find((value) => !isOffered(value)) };
}

function PastCards({ entry: { cards, selections } }: { entry: EntryOf<"questions"> }): VNode {
  return (
    <details>
      <summary class="hint">
        Asked {plural(cards.length, "question")}
        {selections ? "" : ", with no answer"}
      </summary>
      <dl class="past">
        {cards.map(({ question, options }, index) => (
          <div key={index}>
            <dt dir="auto">{question}</dt>
            <dd class="hint" dir="auto">
              {options.map(({ label }) => label).join(" · ")}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Answers({ entry }: { entry: EntryOf<"questions"> }): VNode {
  const { cards, selections = [], silence } = entry;
  return (
    <>
      {silence ? (
        <UserMessage>
          <em>{SILENCES[silence]}</em>
        </UserMessage>
      ) : (
        <UserReply cards={asCards(cards)} selections={selections} />
      )}
      <details class="told">
        <summary class="hint">{entry.isRepeated ? "Same answers as before. " : ""}What the model gets</summary>
        <Output title="Reply to the model" name="reply" text={entry.reply ?? ""} />
      </details>
    </>
  );
}

function Interruption({
  entry: { cause, detail },
  canRetry,
}: {
  entry: EntryOf<"interruption">;
  canRetry: boolean;
}): VNode {
  const { title, advice, status } = INTERRUPTIONS[cause];
  return (
    <div role="alert">
      <Callout status={status} title={title}>
        {detail && <p class="said">{detail}</p>}
        <p class="hint">{advice}</p>
        {canRetry && <ActionButton sends={{ type: "retry" }}>Try again</ActionButton>}
      </Callout>
    </div>
  );
}
