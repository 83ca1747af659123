import type { VNode } from "preact";
import type { Comparison, Line, Side } from "../../../server/protocol/rehearsal";
import { SKILL_FILE } from "../../../server/protocol/requests";
import { VERDICTS } from "../../rehearsal/transcript";
import { Icon } from "../components/icon";
import { Callout } from "../components/notices";
import { SourceLink } from "../components/source-link";

/** A long skill has many questions that one run never gets to. */
const MOST_UNASKED_UNFOLDED = 3;
const STATUS_OF = { differs: "warning", same: "ok", unknown: "unknown" } as const;

/** What was asked, beside what is written. */
export function Report({ comparison: { verdict, headline, contract, questions } }: { comparison: Comparison }): VNode {
  const unasked = questions.filter((line) => line.verdict === "unknown" && !line.asked);
  const folded = unasked.length > MOST_UNASKED_UNFOLDED ? unasked : [];
  const isBroken = contract.some((line) => line.verdict === "differs");
  const contractLines = <Lines title="The widget's contract" lines={contract} />;
  return (
    <section class="result report" aria-label="Report" data-anchor>
      <h2>Report</h2>
      <Callout status={STATUS_OF[verdict]} title={headline} />
      {isBroken && contractLines}
      <Lines title="Questions" lines={questions.filter((line) => !folded.includes(line))} />
      {folded.length > 0 && (
        <details>
          <summary>{folded.length} questions were not asked, and may not have been reached</summary>
          <Lines title="Not asked" lines={folded} />
        </details>
      )}
      {!isBroken && contractLines}
      <p class="hint">This is one run of one model, without the host's own instructions. Another may go otherwise.</p>
    </section>
  );
}

function Lines({ title, lines }: { title: string; lines: readonly Line[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <div>
      <h3 class="hint">{title}</h3>
      <ul class="lines" aria-label={title}>
        {lines.map((line, index) => (
          <ReportLine key={index} {...line} />
        ))}
      </ul>
    </div>
  );
}

function ReportLine({ verdict, title, notes, written, asked, place: { range, uri, path } }: Line): VNode {
  const hasSides = !!(written || asked);
  // Two sides that say the same are shown once.
  const isAlike = verdict === "same" && JSON.stringify(written) === JSON.stringify(asked);
  return (
    <li class="row">
      <Icon name={STATUS_OF[verdict]} label={VERDICTS[verdict]} />
      <div>
        <p class="finding">
          <span>
            <strong>{title}</strong> {!hasSides && <span class="hint">{notes.join(" ")}</span>}
          </span>
          <SourceLink range={range} uri={path === SKILL_FILE ? undefined : uri} />
        </p>
        {hasSides && (
          <dl class="sides">
            {written && <QuestionSide name={isAlike ? "" : "Written"} side={written} mark="del" />}
            {asked && !isAlike && <QuestionSide name="Asked" side={asked} mark="ins" />}
          </dl>
        )}
        {hasSides && notes.length > 0 && <p class="hint">{notes.join(" ")}</p>}
      </div>
    </li>
  );
}

interface SideProps {
  /** Empty where it stands for both sides. */
  name: string;
  side: Side;
  /** The element for an option that the other side lacks. */
  mark: "del" | "ins";
}

function QuestionSide({ name, side: { text, options }, mark: Mark }: SideProps): VNode {
  return (
    <div>
      <dt class={name ? "hint" : "unseen"}>{name || "Written and asked"}</dt>
      <dd dir="auto">
        <p class={text ? undefined : "blank"}>{text || "No wording"}</p>
        <p class="labels">
          {options.map(({ label, isUnmatched }, index) =>
            isUnmatched ? <Mark key={index}>{label}</Mark> : <span key={index}>{label}</span>,
          )}
        </p>
      </dd>
    </div>
  );
}
