import { rehearse } from "../../server/core/service";
import { rehearsal, SKILL } from "./rehearsal";

/** The plan for a skill's text, with its other files by their paths in its folder. */
export function planOf(text, { target, sides = {} } = {}) {
  const others = Object.entries(sides).map(([path, side]) => [`release-notes/${path}`, side]);
  return rehearsal({ files: { [SKILL]: text, ...Object.fromEntries(others) } }).plan(target);
}

export const card = (question, labels, more = {}) => ({
  question,
  header: "",
  options: labels.map((label) => (typeof label === "string" ? { label, description: "" } : label)),
  ...more,
});

// The moves of a run. A response is made for the plan's tools.
export const responds = (text, ...calls) => ({ kind: "response", text, calls });
export const says = (text) => responds(text);
export const asking = (...cards) => ({ cards });
export const running = (command) => ({ name: "Bash", input: { command } });
export const reading = (path) => ({ name: "Read", input: { file_path: path } });
export const writing = (path) => ({ name: "Write", input: { file_path: path, content: "Text." } });
export const picks = (...labels) => ({ kind: "answers", selections: labels.map((label) => [label].flat()) });
export const replies = (text) => ({ kind: "words", text });
export const prints = (text) => ({ kind: "output", text });
/** A call, and the first option of each card as its answer. */
export const asks = (...cards) => [
  responds("", asking(...cards)),
  picks(...cards.map(({ options }) => options[0].label)),
];
export const runs = (command) => [responds("", running(command)), prints("")];

/** Plays moves to their end. `user` is a scenario, or an opening message. */
export function play(plan, user, ...moves) {
  const [{ name }] = plan.tools;
  const forTool = (each) =>
    name === "ask_user_input_v0" ? { ...each, options: each.options.map(({ label }) => label) } : each;
  const toCall = ({ cards, ...call }, id) => ({
    id: `${id}`,
    ...(cards ? { name, input: { questions: cards.map(forTool) } } : call),
  });
  return rehearse(
    plan,
    user,
    moves.flat().map((move) => (move.calls ? { ...move, calls: move.calls.map(toCall) } : move)),
  );
}
