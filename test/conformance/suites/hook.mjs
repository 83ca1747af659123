import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/shell.mjs";
import { runSession } from "../session.mjs";

const SKILL = "beds/SKILL.md";
const EXTRA_OPTION = ', "Chard"';
const CALL = `AskUserQuestion({ questions: [{ question: "Which?", options: ["Peas", "Kale", "Leeks", "Beets"${EXTRA_OPTION}] }] })`;
const FAULTY = `---\nname: beds\ndescription: Plans beds.\n---\n\n\`\`\`js\n${CALL}\n\`\`\`\n`;
const FINDING = "error too-many-options";

const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
const edit = (old_string, new_string) => ({ tool: "Edit", input: { file_path: SKILL, old_string, new_string } });

/** One after the other, in one turn. */
export const STEPS = {
  "writes-faulty-skill": write(SKILL, FAULTY),
  "mends-it": edit(EXTRA_OPTION, ""),
  "breaks-it-again": edit('"Beets"', `"Beets"${EXTRA_OPTION}`),
  "writes-other-file": write("README.md", FAULTY),
  "writes-bad-config": write(".skill-intake.json", "{"),
  "edits-under-bad-config": edit("Peas", "Beans"),
};

/** The settings as the manual gives them, so that those are what is proved. */
function documentedSettings() {
  const manual = readFileSync(join(ROOT, "docs/cli.md"), "utf8");
  return JSON.parse(/^## hook$.*?```json\n(.*?)```/ms.exec(manual)[1]);
}

export function verdictOf(news) {
  if (news.includes(FINDING)) return "finding";
  return /skill.intake(?!\.json)/i.test(news) ? "other message" : "nothing";
}

/** Lets the host write and edit files with the hook installed, and sees what the model is told after each. */
export async function observeHook(host) {
  const { requests } = await runSession(host, {
    steps: Object.values(STEPS),
    settings: documentedSettings(),
    programs: { "skill-intake": join(ROOT, "dist/cli.js") },
  });
  const verdicts = Object.keys(STEPS).map((name, index) => [name, verdictOf(requests[index + 1].news)]);
  return { hook: Object.fromEntries(verdicts) };
}
