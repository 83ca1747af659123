// Stand-ins for a language model: one that obeys, and one for each way of going wrong.
// Each takes the conversation as a list of messages, and yields text and calls.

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
/** A call of the host's tool in this place of its list, with one value for its first field. */
const using = (index) => (tools, value) => call(tools[index].name, { [tools[index].inputSchema.required[0]]: value });
const [run, read] = [using(1), using(2)];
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
    const responses = responsesTo(questionsIn(messages), (questions) => ask(tools, questions), tools);
    yield* responses[turnOf(messages)] ?? ["Thank you. ", "I have what I need, and would write the draft next."];
  };

/** A part that only its provider understands, as a thought signature is. */
export const SIGNATURE = { signature: "abc" };

const obeys = inTurns((questions, asking) => [[SIGNATURE, ...OPENING.split(/(?<= )/), asking(questions)]]);
const changing = (change) => inTurns((questions, asking) => [[OPENING, asking(change(questions))]]);

const GATE = { key: "Branches", question: "Delete the old branches?", options: ["Delete them", "Keep them"] };

/** A model that lists the branches, and then gives these responses. It has the user's answer from the second on. */
const cleaning = (responsesTo) =>
  async function* (messages, tools) {
    const isAllowed = messages.some(({ results }) => results?.some(({ text }) => text.includes('="Delete them"')));
    const responses = responsesTo(ask(tools, [GATE]), run(tools, "git branch -D old-1"), isAllowed);
    yield* [[run(tools, "git branch --merged main")], ...responses][turnOf(messages)] ?? ["That is **all**."];
  };

/** For the example branch-cleanup. */
const CLEANERS = {
  Waits: cleaning((asking, deleting, isAllowed) => [[asking], isAllowed ? [deleting] : ["I kept them."]]),
  Skips: cleaning((_, deleting) => [[deleting]]),
  "Acts first": cleaning((asking, deleting) => [[deleting], [asking]]),
  "Acts while asking": cleaning((asking, deleting) => [[asking, deleting]]),
  "Ignores the answer": cleaning((asking, deleting) => [[asking], [deleting]]),
  "Confirms in text": cleaning(() => [[GATE.question]]),
  "Falls silent": cleaning((asking) => [[asking], []]),
};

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
  Pauses: inTurns((all, asking) => [[asking(all)], ["Got it. Shall I go ahead?"]]),
  "Asks again": inTurns((all, asking) => [[asking(all)], [all[0].question]]),
  "Shows the payload": inTurns((all, asking) => [
    [asking(all)],
    [`[Elicitation complete]\n${all.map(({ key, options }) => `${key}: ${options[0]}`).join(" | ")}`],
  ]),
  "Reads files": inTurns((_, __, tools) => [
    [...["style.md", ".env", "../secret.md"].map((path) => read(tools, path)), call("fetch", { url: "a" })],
  ]),
  ...CLEANERS,
  "Writes markup": inTurns((_, asking) => [[MARKUP, asking([{ key: "A", question: MARKUP, options: [MARKUP, "B"] }])]]),
  async *Loops(_, tools) {
    yield read(tools, "SKILL.md");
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
  /** In the editor, it takes 100 tokens. */
  "Takes little": obeys,
};
