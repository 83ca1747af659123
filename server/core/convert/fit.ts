import { type Host, specMeaning } from "../hosts/host";
import { FreshNames } from "../text/names";
import type { Losses, Portable } from "./portable";

const CONTROL_NAMES: Record<Portable["control"], string> = {
  single: "A single choice",
  "yes-no": "Yes or no",
  multiple: "Multi-select",
  ranking: "Ranking",
  text: "Free text",
};

/** Cuts each question down to what a host can ask, and records what that costs. */
export function fitTo(host: Host, questions: readonly Portable[], losses: Losses): Portable[] {
  const controls = new Set(["single", ...Object.values(host.types)]);
  if (specMeaning(host.fields, "multiSelect")) controls.add("multiple");
  if (host.options.none === "allowed") controls.add("text");
  const { min, max, strength } = host.options;
  const texts = new FreshNames();

  return questions.flatMap((question) => {
    let { control, options } = question;
    if (options.length < Math.max(min, 1) && !(control === "text" && controls.has("text"))) {
      losses.add(`Left out for having ${min > 1 ? `fewer than ${min}` : "no"} fixed options`, question);
      return [];
    }
    if (!controls.has(control)) {
      losses.add(`${CONTROL_NAMES[control]} becomes a single choice`, question);
      control = "single";
    }
    if (options.length > max && strength === "advice")
      losses.add(`${host.name} advises at most ${max} options, but all are kept`, question);
    else if (options.length > max) {
      losses.add(`Options after the first ${max} are dropped`, question);
      options = options.slice(0, max);
    }
    if (host.optionFields.length === 0 && options.some(({ description }) => description)) {
      losses.add("Option descriptions are dropped", question);
    }
    const text =
      host.unique.question || host.reply.keyedBy === "question"
        ? texts.take(question.question, (count) => `${question.question} (${count})`)
        : question.question;
    if (text !== question.question) losses.add("Repeated question texts are numbered", question);
    return [{ ...question, question: text, control, options }];
  });
}
