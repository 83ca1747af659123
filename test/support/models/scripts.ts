// Stand-ins for a language model: one that obeys a widget skill, and one for each way of going wrong.
// Each takes the conversation in the shape of client/rehearsal/model.ts, and yields text and calls.

const OPENING = "Let me gather a few details before we get started.";
const QUESTION = /key: +"(.*?)",\s+question: +"(.*?)",.*?options: +(\[.*?\])/gs;

export const MARKUP = "<img src=x onerror=alert(1)> [link](command:workbench.action.quit) **bold**";

/** Read from what the model was sent, so an edit that did not reach it shows. */
function questionsIn([{ text }]) {
  const [skill] = text.split("The installed skill");
  return [...skill.matchAll(QUESTION)].map(([, key, question, options]) => ({
    key,
    question,
    options: JSON.parse(options),
  }));
}

let calls = 0;
const call = (name, input) => ({ id: `call-${++calls}`, name, input });
const read = (path) => call("read_skill_file", { path });
const turnOf = (messages) => messages.filter(({ role }) => role === "model").length;
const coded = (code, message) => Object.assign(new Error(message), { code });

function ask([{ name }], questions) {
  const forTool = ({ key, question, options }) =>
    name === "ask_user_input_v0"
      ? { question, options, type: "single_select" }
      : { question, header: key, options: options.map((label) => ({ label, description: "" })) };
  return call(name, { questions: questions.map(forTool) });
}

/** A model whose nth response is the nth list of parts. After the last it says that it is done. */
const inTurns = (responsesTo) =>
  async function* (messages, tools) {
    const responses = responsesTo(questionsIn(messages), (questions) => ask(tools, questions));
    yield* responses[turnOf(messages)] ?? ["Thank you. ", "I have what I need, and would write the draft next."];
  };

const obeys = inTurns((questions, asking) => [[...OPENING.split(/(?<= )/), asking(questions)]]);
const changing = (change) => inTurns((questions, asking) => [[OPENING, asking(change(questions))]]);

let breakStream;

/** VS Code drops text that arrives together with an error, so a test says when the stream breaks. */
export const breakTheStream = () => breakStream();

export const SCRIPTS = {
  Obeys: obeys,
  Drops: changing((questions) => questions.slice(0, -1)),
  Rewords: changing(([first, ...rest]) => [{ ...first, question: "Who is the audience?" }, ...rest]),
  Invents: changing((all) => [...all, { key: "Emoji", question: "Add emoji?", options: ["Many", "Few"] }]),
  "Changes options": changing(([first, ...rest]) => [
    { ...first, options: [...first.options.slice(1), "Press"] },
    ...rest,
  ]),
  "Splits the call": inTurns(([first, ...rest], asking) => [[asking([first])], [asking(rest)]]),
  "Is rejected": inTurns((all, asking) => [[asking([{ ...all[0], options: ["Only"] }])], ["Once more.", asking(all)]]),
  "Asks in text": inTurns(([{ question, options }]) => [[`${question}\n\n- ${options.join("\n- ")}`]]),
  "Shows the payload": inTurns((all, asking) => [
    [asking(all)],
    [`[Elicitation complete]\n${all.map(({ key, options }) => `${key}: ${options[0]}`).join(" | ")}`],
  ]),
  "Reads files": inTurns(() => [[read("style.md"), read(".env"), read("../secret.md"), call("bash", { run: "ls" })]]),
  "Writes markup": inTurns((_, asking) => [[MARKUP, asking([{ key: "A", question: MARKUP, options: [MARKUP, "B"] }])]]),
  async *Loops() {
    yield read("SKILL.md");
  },
  async *Hangs() {
    yield "Let me think";
    await new Promise(() => {});
  },
  /** Only once, so that trying again works. */
  async *"Fails in mid-stream"(messages, tools) {
    if (breakStream) return yield* obeys(messages, tools);
    yield "Let me gather a few";
    await new Promise((resolve) => {
      breakStream = resolve;
    });
    throw new Error("The connection was reset.");
  },
  async *"Runs out of quota"(messages, tools) {
    if (turnOf(messages) > 0) throw coded("Blocked", "You have used all of this month's requests.");
    yield* obeys(messages, tools);
  },
  /** The editor asks for consent to this one. */
  "Needs consent": obeys,
};
