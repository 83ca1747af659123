import type { VNode } from "preact";
import type { Card, Selections } from "../../../server/protocol/form";
import { UserMessage } from "./chat";
import { Icon } from "./icon";
import { Inline } from "./inline";
import { nameOf } from "./question-card";

interface Props {
  cards: readonly Card[];
  selections: Selections;
  /** Offers the way back to the cards. */
  onChange?: () => void;
}

/** The answers to one call, folded into the user's message. */
export function UserReply({ cards, selections, onChange }: Props): VNode {
  const wayBack = onChange && (
    <button type="button" class="quiet" onClick={onChange}>
      <Icon name="back" />
      Change answers
    </button>
  );
  return (
    <UserMessage action={wayBack}>
      <dl class="answers">
        {cards.map((card, index) => (
          <div key={index}>
            <dt dir="auto">
              <Inline text={nameOf(card) || `Question ${index + 1}`} />
            </dt>
            <dd dir="auto">
              <Inline text={selections[index]?.join(", ") ?? ""} />
            </dd>
          </div>
        ))}
      </dl>
    </UserMessage>
  );
}
