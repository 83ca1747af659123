// Findings are about lines, but an author wants to know whether the skill works on a host. This gives that verdict.

import type { Verdict, WorksOn } from "../../../protocol/works-on";
import { TARGET_IDS, TARGETS } from "../../hosts/targets";
import { check, type Diagnostic } from "../../lint/check";
import type { Surroundings } from "../../lint/rule";
import { mainOf, targetsOf } from "../../lint/targets";
import type { Document } from "../../model/document";
import type { Encoding } from "../../model/file";
import { SKILLS } from "../../model/placement";
import { askingIn, asksOn } from "./asks";
import { bodyOn } from "./body";
import type { Judgement } from "./judgement";
import { loadsOn } from "./loads";

const UNREAD: Judgement = { answer: "unknown", reason: "The file was not read." };

/** What each host does with the skill that a file belongs to. Levels and ignore comments change nothing for a host. */
export function worksOn(document: Document, surroundings: Surroundings, savedAs?: Encoding): WorksOn[] | undefined {
  const main = mainOf(document, surroundings);
  if (main.role !== "skill") return undefined;
  const findingsIn = (file: Document): Diagnostic[] =>
    check({ ...file, suppressions: [] }, { ...surroundings, levels: {}, targets: TARGET_IDS });
  const isSavedOtherwise = savedAs && main === document;
  const findings = findingsIn(isSavedOtherwise ? { ...main, file: { ...main.file, encoding: savedAs } } : main);
  const skill =
    surroundings.skill?.main === main ? surroundings.skill : { main, sides: surroundings.skill?.sides ?? [] };
  const asking = askingIn(skill, (file) => (file === main ? findings : findingsIn(file)));
  const { hosts, origin } = targetsOf(document, surroundings);
  const toVerdict = ({ answer, reason, place, mends }: Judgement): Verdict => ({
    answer,
    reason,
    mends,
    range: place?.document.source.rangeOf(place.span),
    uri: place && place.document !== document ? place.document.file.uri : undefined,
  });
  return TARGETS.map((host) => {
    const found = withoutReading(main) ?? loadsOn(host, main, findings, surroundings);
    const loads = (found.answer === "yes" && bodyOn(host, skill)) || found;
    const ifLoaded = main.frontmatter ? asksOn(host, asking) : UNREAD;
    const asks = ifLoaded && ifLoaded.answer !== "no" && loads.answer === "no" ? loads : ifLoaded;
    return {
      id: host.id,
      name: host.name,
      tool: host.tools[0],
      folder: host.homes[0] && `${host.homes[0]}/${SKILLS}`,
      target: hosts.includes(host) ? origin : undefined,
      loads: toVerdict(loads),
      asks: asks && toVerdict(asks),
    };
  });
}

function withoutReading({ file, tooLarge }: Document): Judgement | undefined {
  if (file.isDangling) return { answer: "no", reason: `${file.name} is a link to nothing.` };
  return tooLarge && UNREAD;
}
