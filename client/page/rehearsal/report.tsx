import type { VNode } from "preact";
import type { Comparison, Line, Side } from "../../../server/protocol/rehearsal";
import { SKILL_FILE } from "../../../server/protocol/requests";
import { REPORT_PARTS, VERDICTS } from "../../../server/protocol/transcript";
import { Icon } from "../components/icon";
import { Callout } from "../components/notices";
import { SourceLink } from "../components/source-link";

/** A long skill has many questions that one run never gets to. */
const MOST_UNASKED_UNFOLDED = 3;
const STATUS_OF = { fails: "error", fact: "info", differs: "warning", same: "ok", unknown: "unknown" } as const;

/** Counts and order come first, and then what was asked beside what is written. */
export function Report({ comparison }: { comparison: Comparison }): VNode {
  return (
    <section class="result report" aria-label="Report" data-anchor>
      <h2>Report</h2>
      <Callout status={STATUS_OF[comparison.verdict]} title={comparison.headline} />
      {REPORT_PARTS.map(([part, title]) => (
        <Part key={part} title={title} lines={comparison[part]} />
      ))}
      <p class="hint">
        This is one run of one model, without the host's own instructions. Another run may go differently.
      </p>
    </section>
  );
}

function Part({ title, lines }: { title: string; lines: readonly Line[] }): VNode | null {
  if (lines.length === 0) return null;
  const unasked = lines.filter(({ verdict, written, asked }) => verdict === "unknown" && written && !asked);
  const folded = unasked.length > MOST_UNASKED_UNFOLDED ? unasked : [];
  return (
    <div>
      <h3 class="hint">{title}</h3>
      <Lines title={title} lines={lines.filter((line) => !folded.includes(line))} />
      {folded.length > 0 && (
        <details>
          <summary>{folded.length} questions were not seen to be asked, and may not have been reached</summary>
          <Lines title="Not asked" lines={folded} />
        </details>
      )}
    </div>
  );
}

function Lines({ title, lines }: { title: string; lines: readonly Line[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <ul class="lines" aria-label={title}>
      {lines.map((line, index) => (
        <ReportLine key={index} {...line} />
      ))}
    </ul>
  );
}

function ReportLine({ verdict, title, notes, written, asked, place }: Line): VNode {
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
          {place && <SourceLink range={place.range} uri={place.path === SKILL_FILE ? undefined : place.uri} />}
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
        {options.map(
          ({ label, description }, index) =>
            description && (
              <p key={index} class="described">
                {label}: {description}
              </p>
            ),
        )}
      </dd>
    </div>
  );
}
