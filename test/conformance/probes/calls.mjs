const COLOURS = ["Red", "Green", "Blue", "Black", "White"];

/** What a sound question has on each host besides its text, header and options, and how it allows several picks. */
const PARTICULARS = {
  "claude-code": { fields: () => ({ multiSelect: false }), flag: "multiSelect" },
  codex: { fields: (number) => ({ id: `q${number}` }), flag: "multiSelect" },
  "gemini-cli": { fields: () => ({ type: "choice" }), flag: "multiSelect" },
  opencode: { fields: () => ({}), flag: "multiple" },
};

function option(label) {
  return { label, description: "A colour" };
}

function options(count) {
  return COLOURS.slice(0, count).map(option);
}

function builders(hostId) {
  const { fields, flag } = PARTICULARS[hostId];
  const question = (number, changes) => ({
    question: `Which colour ${number}?`,
    header: `Colour ${number}`,
    ...fields(number),
    options: options(2),
    ...changes,
  });
  /** A call with a sound question for each set of changes. A change to `undefined` leaves the field out. */
  const call = (...changes) => JSON.parse(JSON.stringify({ questions: changes.map((c, i) => question(i + 1, c)) }));
  const withOption = (changes) => call({ options: [{ ...option("Red"), ...changes }, option("Green")] });
  return { flag, question, call, withOption };
}

export function soundCall(hostId) {
  return builders(hostId).call({});
}

/** The input of each probe call, by a name that says how it differs from a sound one. */
export function callProbes(hostId) {
  const { flag, question, call, withOption } = builders(hostId);
  const common = {
    sound: call({}),
    "options-0": call({ options: [] }),
    "options-1": call({ options: options(1) }),
    "options-3": call({ options: options(3) }),
    "options-4": call({ options: options(4) }),
    "options-5": call({ options: options(5) }),
    "questions-0": call(),
    "questions-3": call({}, {}, {}),
    "questions-4": call({}, {}, {}, {}),
    "questions-5": call({}, {}, {}, {}, {}),
    "header-13": call({ header: "h".repeat(13) }),
    "header-17": call({ header: "h".repeat(17) }),
    "header-40": call({ header: "h".repeat(40) }),
    "repeated-label": withOption({ label: "Green" }),
    "repeated-label-in-other-case": withOption({ label: "green" }),
    "repeated-question": call({}, { question: "Which colour 1?" }),
    "repeated-question-in-other-case": call({}, { question: "which colour 1?" }),
    "repeated-header": call({}, { header: "Colour 1" }),
    "no-question": call({ question: undefined }),
    "no-header": call({ header: undefined }),
    "no-options": call({ options: undefined }),
    "no-label": withOption({ label: undefined }),
    "no-description": withOption({ description: undefined }),
    "no-multi-select": call({ [flag]: undefined }),
    "empty-question": call({ question: "" }),
    "empty-header": call({ header: "" }),
    "empty-label": withOption({ label: "" }),
    "blank-label": withOption({ label: " " }),
    "empty-description": withOption({ description: "" }),
    "options-as-strings": call({ options: ["Red", "Green"] }),
    "label-as-number": withOption({ label: 1 }),
    "multi-select-as-string": call({ [flag]: "true" }),
    "multi-select-as-null": call({ [flag]: null }),
    "multi-select-with-comma": call({ [flag]: true, options: [option("Red, dark"), option("Green")] }),
    "option-named-other": withOption({ label: "Other" }),
    "field-in-capitals": call({ header: undefined, Header: "Colour 1" }),
    "unknown-field-on-call": { ...call({}), colour: "Red" },
    "unknown-field-on-question": call({ colour: "Red" }),
    "unknown-field-on-option": withOption({ colour: "Red" }),
    flattened: question(1),
  };
  const own = {
    "claude-code": {
      preview: withOption({ preview: "# Red" }),
      metadata: { ...call({}), metadata: { source: "probe" } },
    },
    codex: { "no-id": call({ id: undefined }), "repeated-id": call({}, { id: "q1" }) },
    "gemini-cli": {
      "no-type": call({ type: undefined }),
      "unknown-type": call({ type: "ranking" }),
      "text-without-options": call({ type: "text", options: undefined }),
      "text-with-options-5": call({ type: "text", options: options(5) }),
      "yesno-without-options": call({ type: "yesno", options: undefined }),
      "yesno-with-options-1": call({ type: "yesno", options: options(1) }),
      "yesno-with-options-5": call({ type: "yesno", options: options(5) }),
      "yesno-with-empty-label": call({ type: "yesno", options: [option(""), option("Green")] }),
    },
  };
  return { ...common, ...own[hostId] };
}

/** What a host must say when it rejects a probe, by the probe's name. Any other failure is not a verdict on the probe. */
const REASONS = [
  [/^(?:options-\d|no-options)$/, /options/],
  [/^questions-\d$/, /questions.*(?:too small|too big|fewer than|more than)/is],
  [/^repeated-/, /unique/],
  [/^no-(\w+)$/, "$1"],
  [/^field-in-capitals$/, "header"],
  [/^flattened$/, "questions"],
  [/(?:empty|blank)-label$/, /label.*non-empty/],
  [/^options-as-strings$/, /object|expected (?:struct )?\w+Option/i],
  [/^label-as-number$/, /string/],
  [/^multi-select-as-/, /boolean/],
  [/^unknown-field-/, /colour/],
  [/^unknown-type$/, /type.*allowed values/],
];

/** Whether a host's reply gives the probe's own fault as the reason. A text in `REASONS` is a field that is missing. */
export function isRejectedForItsFault(name, reply) {
  const [probes, reason] = REASONS.find(([each]) => each.test(name)) ?? [];
  if (typeof reason !== "string") return reason?.test(reply) ?? false;
  return /missing|required/i.test(reply) && new RegExp(`\\b${name.replace(probes, reason)}["'\`]`).test(reply);
}

/** Sound calls with what the user answers, to see what the model then receives. */
export function replyProbes(hostId) {
  const { flag, call } = builders(hostId);
  const several = (first) => ({
    input: call({ [flag]: true, options: [first, "Green", "Blue"].map(option) }),
    answers: [{ picks: [0, 1] }],
  });
  const common = {
    label: { input: call({}), answers: [{ picks: [1] }] },
    "two-questions": { input: call({}, {}), answers: [{ picks: [0] }, { picks: [1] }] },
  };
  const ownWords = {
    "own-words": { input: call({}), answers: [{ words: 'my "own" words' }] },
    "label-and-own-words": { input: call({}, {}), answers: [{ picks: [0] }, { words: "Teal" }] },
  };
  const multiSelect = { "several-labels": several("Red"), "several-labels-with-comma": several("Red, dark") };
  const unanswered = { unanswered: { input: call({}), answers: [{ picks: [] }] } };
  const yesNo = call({ type: "yesno", options: undefined });
  const own = {
    "claude-code": { ...ownWords, ...multiSelect, ...unanswered },
    // Codex has no multi-select, and passes on a typed answer as its client words it.
    codex: {},
    "gemini-cli": { ...ownWords, ...multiSelect, "yes-no": { input: yesNo, answers: [{ picks: [0] }] } },
    opencode: { ...ownWords, ...multiSelect, ...unanswered },
  };
  return { ...common, ...own[hostId] };
}
