import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Form, Reply } from "../../../server/protocol/form";
import { plural } from "../../../server/protocol/wording";
import { selectionsOf } from "../../identity/answer";
import type { FromPreview } from "../../messages";
import { send } from "../bridge";
import { AssistantMessage, Conversation } from "../components/chat";
import { Callout } from "../components/notices";
import { QuestionCards } from "../components/question-cards";
import { Output, Problems, ResultSection } from "../components/results";
import { UserReply } from "../components/user-reply";
import { EmptyList } from "./empty";
import { type Call, keyOf, type PreviewEvent, type PreviewState } from "./state";
import { Uses } from "./uses";

interface Props {
  call: Call;
  state: PreviewState;
  dispatch(event: PreviewEvent): void;
}

/** One call as a chat would hold it: the assistant asks, the user replies, and the skill gets the answers. */
export function Exchange({ call, state, dispatch }: Props): VNode {
  const { uri, formId, index, form, answers, questions } = call;
  const { view, submitted, currentId, focus } = state;
  const isSubmitted = submitted.has(keyOf(call));
  const reply = submitted.get(keyOf(call));
  const selections = selectionsOf(form.cards, answers);
  // It is asked again for each version of the file: the lines that use an answer change, too.
  useEffect(() => {
    if (isSubmitted) send<FromPreview>({ type: "submit", uri, form: index, formId, selections });
  }, [isSubmitted, uri, formId, view]);

  if (form.cards.length === 0) return <EmptyList problems={form.problems} />;
  const asked = isSubmitted ? `Asked ${plural(form.cards.length, "question")}.` : "";
  return (
    <Conversation>
      <AssistantMessage speaker={form.title} text={form.opening || asked}>
        {form.isLikely && <p class="hint">This is likely to be a question, but Skill Intake is not sure.</p>}
        {!isSubmitted && <Problems problems={form.problems} />}
        {!isSubmitted && (
          <QuestionCards
            cards={form.cards}
            answers={answers}
            onAnswers={(given) => dispatch({ type: "answered", uri, formId, answers: given })}
            onSubmit={() => dispatch({ type: "submitted", uri, formId })}
            source={{ ids: questions.map(({ id }) => id), currentId }}
            takesFocus={focus === "cards"}
          />
        )}
      </AssistantMessage>
      {isSubmitted && (
        <UserReply
          cards={form.cards}
          selections={selections}
          onChange={() => dispatch({ type: "reopened", uri, formId })}
        />
      )}
      {reply && <Received form={form} reply={reply} takesFocus={focus === "result"} />}
    </Conversation>
  );
}

function Received({ form, reply, takesFocus }: { form: Form; reply: Reply; takesFocus: boolean }): VNode {
  const errors = [form, ...form.cards]
    .flatMap(({ problems }) => problems)
    .filter(({ severity }) => severity === "error");
  return (
    <ResultSection label="Result" takesFocus={takesFocus}>
      <h2>What the skill receives</h2>
      {errors.length > 0 && (
        <Callout status="warning" title="These questions have errors, so a real chat may not give this result.">
          <Problems problems={errors} />
        </Callout>
      )}
      <Output title="Payload" name="payload" text={reply.payload} />
      {reply.answersMap && <Output title="Answers map" name="answers map" text={reply.answersMap} />}
      {reply.uses.length > 0 && <Uses {...reply} />}
    </ResultSection>
  );
}
