import type { VNode } from "preact";
import type { Mend, Verdict, WorksOn } from "../../../server/protocol/works-on";
import type { FromPreview } from "../../messages";
import { handOver, send } from "../bridge";
import { Icon, type Status } from "../components/icon";
import { Row, Rows } from "../components/results";

const ANSWERS: Record<Verdict["answer"], { status: Status; word: string }> = {
  yes: { status: "ok", word: "Yes" },
  no: { status: "error", word: "No" },
  caveat: { status: "warning", word: "Caveat" },
  unknown: { status: "unknown", word: "Not known" },
};

const STEPS: Record<Mend, { text: string; title: string }> = {
  fallback: { text: "Add a fallback", title: "Tell the model to ask in plain text on a host such as" },
  convert: { text: "Convert…", title: "Rewrite this skill's own questions for" },
  port: { text: "Port…", title: "Leave this skill as it is, and write a copy for" },
};

const WHY_A_TARGET = {
  named: "You named this host as a target",
  inferred: "This host is a target because of the skill's folder or format",
};

/** For each host, whether the skill loads there and whether it can ask. */
export function WorksOnTable({ hosts }: { hosts: readonly WorksOn[] }): VNode {
  const asksAnything = hosts.some(({ asks }) => asks);
  const targetsFirst = hosts.toSorted((a, b) => Number(!a.target) - Number(!b.target));
  return (
    <section class="works-on" aria-labelledby="works-on">
      <table>
        <thead>
          <tr>
            <th scope="col">
              <h2 id="works-on">Works on</h2>
            </th>
            <th scope="col">Loads</th>
            {asksAnything && <th scope="col">Can ask</th>}
            <th scope="col">Target</th>
          </tr>
        </thead>
        {targetsFirst.map((host) => (
          <Host key={host.id} host={host} verdicts={asksAnything ? [host.loads, host.asks] : [host.loads]} />
        ))}
      </table>
    </section>
  );
}

function Host({ host, verdicts }: { host: WorksOn; verdicts: (Verdict | undefined)[] }): VNode {
  // A skill that does not load cannot ask, and one sentence says both.
  const reasons = new Map(
    verdicts.flatMap((each) => (each?.reason && each.answer !== "yes" ? [[each.reason, each]] : [])),
  );
  // A step that mends both verdicts is offered once.
  const lastWith = (step: Mend): string | undefined =>
    [...reasons].findLast(([, { mends }]) => mends?.includes(step))?.[0];
  return (
    <tbody>
      <tr>
        <th scope="row">{host.name}</th>
        {verdicts.map((verdict, index) => (
          <td key={index} title={verdict?.reason}>
            {verdict && (
              <span class="answer">
                <Icon name={ANSWERS[verdict.answer].status} />
                {ANSWERS[verdict.answer].word}
              </span>
            )}
          </td>
        ))}
        <td>
          <Target {...host} />
        </td>
      </tr>
      {reasons.size > 0 && (
        <tr>
          <td class="reasons" colSpan={verdicts.length + 2}>
            <Rows label={`Reasons for ${host.name}`}>
              {[...reasons].map(([reason, { range, uri, mends = [] }]) => (
                <Row
                  key={reason}
                  range={range}
                  uri={uri}
                  action={mends
                    .filter((step) => lastWith(step) === reason)
                    .map((step) => <Step key={step} step={step} host={host} />)}
                >
                  {reason}
                </Row>
              ))}
            </Rows>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Step({ step, host }: { step: Mend; host: WorksOn }): VNode {
  const { text, title } = STEPS[step];
  return (
    <button
      type="button"
      class="link step"
      title={`${title} ${host.name}`}
      aria-label={`${text.replace("…", "")} for ${host.name}`}
      onClick={() => handOver<FromPreview>({ type: "mend", step, host: host.id })}
    >
      {text}
    </button>
  );
}

function Target({ id, name, target }: WorksOn): VNode {
  if (target) {
    return (
      <span class="target" title={WHY_A_TARGET[target]}>
        <Icon name="tick" label={WHY_A_TARGET[target]} />
      </span>
    );
  }
  const label = `Make ${name} a target`;
  return (
    <button
      type="button"
      class="quiet"
      title={label}
      aria-label={label}
      onClick={() => send<FromPreview>({ type: "addTarget", host: id })}
    >
      <Icon name="plus" />
    </button>
  );
}
