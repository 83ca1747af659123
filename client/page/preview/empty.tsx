import type { VNode } from "preact";
import type { Problem } from "../../../server/protocol/form";
import type { PreviewModel } from "../../../server/protocol/preview";
import type { FromPreview, SkillView } from "../../messages";
import { handOver } from "../bridge";
import { TitleBar } from "../components/chat";
import { Notice } from "../components/notices";
import { Problems, Row, Rows } from "../components/results";
import { SourceLink } from "../components/source-link";
import { filesIn } from "./state";

// What the preview says when it has no cards to show.

function Offer({
  action,
  label,
}: {
  action: Extract<FromPreview, { type: "action" }>["action"];
  label: string;
}): VNode {
  return (
    <button type="button" class="primary" onClick={() => handOver<FromPreview>({ type: "action", action })}>
      {label}
    </button>
  );
}

export function NoSkill({ state }: { state: "no-skill" | "stopped" }): VNode {
  return (
    <>
      <TitleBar title="Skill Intake" />
      {state === "stopped" ? (
        <Notice title="The language server has stopped" text="Your files and the answers you chose are safe.">
          <Offer action="restartServer" label="Restart" />
        </Notice>
      ) : (
        <Notice title="No skill is open" text="Open a SKILL.md, and its questions appear here as you type.">
          <Offer action="newSkill" label="New Skill" />
        </Notice>
      )}
    </>
  );
}

export function NoQuestions(view: SkillView): VNode {
  const { isSkill, problems, mentions = [], toolToCall } = view;
  if (problems.length > 0) {
    return (
      <Notice title="This file was not read" text="Fix this problem, and its questions appear here.">
        <Problems problems={problems} />
      </Notice>
    );
  }
  if (filesIn(view).some(({ unread }) => unread.length > 0)) return <OnlyMentions mentions={[]} />;
  if (mentions.length > 0) return <OnlyMentions mentions={mentions} />;
  if (!isSkill) return <Notice title="No questions in this file" text="Questions appear here as you type them." />;
  if (toolToCall) {
    return (
      <Notice title="No questions yet" text={`A skill in this folder asks with the ${toolToCall} tool.`}>
        <Offer action="addCall" label="Insert a call" />
      </Notice>
    );
  }
  return (
    <Notice title="No questions yet" text="Add a QUESTIONS block, and the step that hands it to the widget.">
      <Offer action="addIntake" label="Insert a block" />
    </Notice>
  );
}

function OnlyMentions({ mentions }: Required<Pick<PreviewModel, "mentions">>): VNode {
  const tools = [...new Set(mentions.map(({ tool }) => tool))];
  const linesOf = (name: string): typeof mentions => [
    ...new Map(mentions.filter(({ tool }) => tool === name).map((each) => [each.range.start.line, each])).values(),
  ];
  return (
    <Notice
      title="No written-out question was found"
      text="The model may still ask in its own words. To see a question here, list its options under it."
    >
      {tools.length > 0 && (
        <Rows label="Tools that this file names">
          {tools.map((tool) => (
            <Row key={tool}>
              This file names <code>{tool}</code> on{" "}
              {linesOf(tool).map(({ range }, index) => [index > 0 && ", ", <SourceLink key={index} range={range} />])}.
            </Row>
          ))}
        </Rows>
      )}
    </Notice>
  );
}

export function EmptyList({ problems }: { problems: readonly Problem[] }): VNode {
  return (
    <Notice
      title="The list is empty"
      text="Nothing will be asked. Between the brackets, type “question” and accept the suggestion."
    >
      <Problems problems={problems} />
    </Notice>
  );
}
