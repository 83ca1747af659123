import type { FromPage } from "../messages";
import { send } from "./bridge";
import { button, element } from "./dom";

type Action = Extract<FromPage, { type: "action" }>["action"];

function notice(title: string, text: string, action?: [label: string, action: Action]): HTMLElement {
  const offer = action && button({ class: "primary" }, () => send({ type: "action", action: action[1] }), action[0]);
  return element(
    "div",
    { class: "notice" },
    element("div", { class: "sketch" }),
    element("h2", {}, title),
    element("p", {}, text),
    offer,
  );
}

/** What the preview says when it has no cards to show. */
export const NOTICES = {
  noSkill: notice("No skill is open", "Open a SKILL.md, and its questions appear here as you type.", [
    "New Skill",
    "newSkill",
  ]),
  stopped: notice("The language server has stopped", "Your files and the answers you chose are safe.", [
    "Restart",
    "restartServer",
  ]),
  noQuestions: notice("No questions yet", "Add a QUESTIONS block, and the step that hands it to the widget.", [
    "Insert a block",
    "addIntake",
  ]),
  noCalls: notice("No questions in this file", "Calls to a question tool appear here as you type them."),
  emptyList: notice(
    "The list is empty",
    "Nothing will be asked. Between the brackets, type “question” and accept the suggestion.",
  ),
  unread: notice("This file was not read", "Mend this problem, and its questions appear here."),
};
