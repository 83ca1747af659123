import type { Target } from "../../hosts/targets";
import { clashesIn } from "../../lint/rules/hosts/argument-in-code";
import { isEveryday, unprovidedFor } from "../../lint/rules/hosts/foreign";
import { describeForeign } from "../../lint/rules/hosts/host-specific";
import type { Skill } from "../../model/skill";
import type { Judgement } from "./judgement";

/** A Caveat where the host hands the model something else than the author means. Undefined if it does not. */
export function bodyOn(host: Target, { main, sides }: Skill): Judgement | undefined {
  const foreign = [main, ...sides].flatMap((document) =>
    unprovidedFor(host, document, main)
      .filter(({ tool }) => !tool || !isEveryday(tool))
      .map((use) => ({ document, span: use, reason: describeForeign(use, [host]) })),
  );
  const clashes = clashesIn(main, [host])
    .slice(0, 1)
    .map((span) => ({
      document: main,
      span,
      reason: `${host.name} puts an argument in the place of a snippet's ${span.value}.`,
    }));
  const [first, ...others] = [...foreign, ...clashes];
  if (!first) return undefined;
  const more = others.length > 0 ? ` The skill has ${others.length} more of the kind.` : "";
  return { answer: "caveat", reason: first.reason + more, place: first, mends: ["port"] };
}
