// The page of a test that the author answers. It reports what it drew, so that the test can check that too.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Form, Report } from "../../../server/protocol/form";
import type { Answer } from "../../identity/answer";
import { type FromTest, type ToTest, toTestSchema } from "../../messages";
import { send, useMessages } from "../bridge";
import { AssistantMessage, Conversation, TitleBar } from "../components/chat";
import { Callout } from "../components/notices";
import { QuestionCards } from "../components/question-cards";
import { Output, ResultSection, Row, Rows } from "../components/results";
import { UserReply } from "../components/user-reply";

const STATUS_OF = { passed: "ok", failed: "error", skipped: "info" } as const;

/** A test run: one presentation, one submission, one report. */
export function TestPage(): VNode | null {
  const [view, show] = useState<ToTest>();
  useMessages(toTestSchema, show);
  if (!view) return null;
  const { title, run, announcement, form, selections, report } = view;
  return (
    <>
      <TitleBar title={title} />
      <Conversation key={run}>
        {announcement && <p class="announcement">{announcement}</p>}
        {form && (
          <AssistantMessage speaker={form.title} text={form.opening}>
            {!selections && <Presentation form={form} takesFocus={run > 1} />}
          </AssistantMessage>
        )}
        {form && selections && <UserReply cards={form.cards} selections={selections} />}
        {report && <TestReport {...report} />}
      </Conversation>
    </>
  );
}

function Presentation({ form, takesFocus }: { form: Form; takesFocus: boolean }): VNode {
  const [answers, setAnswers] = useState<Answer[]>([]);
  useEffect(() => send<FromTest>({ type: "drawn", questions: drawnQuestions() }), []);
  return (
    <QuestionCards
      cards={form.cards}
      answers={answers}
      onAnswers={setAnswers}
      onSubmit={(selections) => send<FromTest>({ type: "submit", selections })}
      takesFocus={takesFocus}
    />
  );
}

/** Read back from the page, not from the model: a card counts if it has a size and something to answer with. */
function drawnQuestions(): string[] {
  const cards = [...document.querySelectorAll<HTMLElement>(".card")];
  const drawn = cards.filter((card) => card.offsetHeight > 0 && card.querySelector("input, .ranked"));
  return drawn.map((card) => card.querySelector(".question:not(.blank)")?.textContent ?? "");
}

function TestReport({ outcome, headline, faults = [], lines: allLines, payload }: Report): VNode {
  const lines = allLines.slice(faults.length);
  return (
    <ResultSection label="Report" takesFocus>
      <Callout status={STATUS_OF[outcome]} title={headline}>
        {faults.length > 0 && (
          <Rows label="Faults">
            {faults.map(({ text, question, ...place }, index) => (
              <Row key={index} {...place}>
                {question && <bdi class="about">{question}</bdi>}
                {text}
              </Row>
            ))}
          </Rows>
        )}
        {lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </Callout>
      {payload !== undefined && <Output title="Payload assembled:" name="payload" text={payload} />}
      <div class="closing">
        <p class="hint">This ran in the editor, not in a live chat.</p>
        <button
          type="button"
          class={outcome === "failed" ? "primary" : "secondary"}
          onClick={() => send<FromTest>({ type: "runAgain" })}
        >
          Run again
        </button>
      </div>
    </ResultSection>
  );
}
