import { stripVTControlCharacters } from "node:util";
import { until } from "../session.mjs";

const [ENTER, UP, DOWN] = ["\r", "\x1b[A", "\x1b[B"];
const TITLE = "Answer Questions";
/** A key that is sent before the screen settles is lost. */
const SETTLED_MS = 250;
/** A key that has drawn nothing after this long was lost all the same. */
const LOST_MS = 10_000;

/** The key that brings the dialog on `screen` nearer to the answers of `step`. */
function nextKey(screen, { input: { questions }, answers = [] }) {
  if (screen.includes("Review your answers")) return ENTER;
  const index = questions.findIndex(({ question }) => screen.includes(question));
  const { picks = [0], words } = answers[index] ?? {};
  const focus = Number(/● +(\d+)\./.exec(screen)?.[1]) - 1;
  const choose = (row) => (row === focus ? ENTER : row < focus ? UP : DOWN);

  if (screen.includes("Select all that apply")) {
    const missing = picks.find((pick) => screen.includes(`${pick + 1}. [ ]`));
    if (missing !== undefined) return choose(missing);
    return /● +Done/.test(screen) ? ENTER : UP;
  }
  const isTextBox = Number.isNaN(focus);
  if (words === undefined && !isTextBox) return choose(picks[0]);
  const typed = words ?? "Some words";
  if (screen.includes(typed)) return ENTER;
  return isTextBox || focus === questions[index].options.length ? typed : DOWN;
}

/** Plays the user in Gemini CLI's terminal UI, the only place where it has its question tool. */
export async function answerDialogs(terminal, model) {
  let [drawn, drawnAt, pressedAt, step] = ["", 0, 0, undefined];
  terminal.onData((chunk) => {
    if (step !== model.current) [drawn, step] = ["", model.current];
    drawn += chunk;
    drawnAt = Date.now();
  });
  await until(() => {
    const isSettled = drawnAt > pressedAt ? Date.now() - drawnAt > SETTLED_MS : Date.now() - pressedAt > LOST_MS;
    const screen = stripVTControlCharacters(drawn.slice(drawn.lastIndexOf(TITLE)));
    // A dialog that has closed is followed by the prompt.
    const isOpen = screen.startsWith(TITLE) && !screen.includes("Type your message");
    if (isSettled && isOpen && step === model.current && step.result === undefined) {
      step.asked = true;
      terminal.write(nextKey(screen, step));
      pressedAt = Date.now();
    }
    return model.isFinished;
  });
}
