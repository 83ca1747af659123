import { expect, onTestFinished } from "vitest";
import { Session } from "../../client/rehearsal/session";
import { answerers, Service } from "../../server/core/service";
import { nodeFiles, toUri } from "../../server/platform/node-files";
import { example, project } from "./files";
import { SCRIPTS } from "./models/scripts";

export const SKILL = "release-notes/SKILL.md";

/** A session on real files, with the real core and the scripted models behind it, but no editor. */
export function rehearsal({ files = {}, skill = SKILL, scripts = SCRIPTS, onChange = () => {} } = {}) {
  const disk = project({ [SKILL]: example("release-notes"), ...files });
  const service = new Service({ files: nodeFiles, settingsFor: () => ({}) });
  const uriOf = (path) => toUri(disk.path(path));
  const folders = () => [toUri(disk.root)];
  // Through JSON, as between processes, so that the two sides share no object.
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const request = async (method, params) => copy(await answerers(service)[method](copy(params)));
  const requests = [];
  const models = Object.entries(scripts).map(([name, script]) => ({
    id: name,
    name,
    respond(messages, tools, signal) {
      requests.push({ messages: copy(messages), tools, signal });
      return script(messages, tools);
    },
  }));
  const session = new Session(uriOf(skill), { request, folders, findModels: async () => [...models], onChange });
  onTestFinished(() => session.stop());
  return {
    disk,
    service,
    session,
    models,
    requests,
    plan: (target) => request("skillIntake/planRehearsal", { uri: uriOf(skill), target, folders: folders() }),
    /** Changes a file in the editor, and does not save it. */
    type(path, text) {
      service.setOpen(uriOf(path), { text, version: 2, languageId: "markdown" });
      session.noteEdit(uriOf(path));
    },
    async start(model, target) {
      await session.receive({ type: "choose", choice: { model, target } });
      await session.receive({ type: "start", opening: "Write the notes for 2.0.", repeatsAnswers: false });
    },
    /** Waits until it is someone's turn, and for the report if one is due. Returns the run. */
    async turnOf(whose) {
      const isReached = ({ turn, comparison }) => turn.of === whose && (whose === "cards" || !!comparison);
      await expect.poll(() => isReached(session.view.run), { interval: 5, timeout: 20_000 }).toBe(true);
      return session.view.run;
    },
  };
}
