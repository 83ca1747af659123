import { toPageSchema } from "../messages";
import { send } from "./bridge";
import { PreviewPage } from "./preview";
import { TestPage } from "./test";

const root = document.querySelector("main") ?? document.body;
const preview = new PreviewPage(root);
const test = new TestPage(root);

window.addEventListener("message", ({ data }) => {
  const { data: message } = toPageSchema.safeParse(data);
  if (message?.type === "cursor") preview.moveTo(message.position);
  else if (message?.type === "touched") preview.renewResult();
  else if (message?.type === "renamed") preview.rename(message.from, message.to);
  else if (message?.type === "reply") preview.reply(message.reply);
  else if (message?.type === "report") test.report(message.report);
  else if (message?.view.state === "test") test.show(message.view);
  else if (message) preview.show(message.view);
});

send({ type: "ready" });
