import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../scripts/editor/browser.mjs";
import { ROOT } from "./files";
// The values that VS Code 1.114 gives a webview in its four default themes. An empty one is not set there.
import THEMES from "./themes.json";

export { THEMES };

const WIDTHS = [300, 720];
const HEIGHT = 700;

/**
 * The built page in plain Chromium, which is far quicker than a workbench. Returns the way to open one.
 * `panel` plays the panel: it gets each message from the page, and may return an answer.
 */
export function sharedBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async (name, { panel = () => undefined, state } = {}) => {
    const page = await browser.newPage({ viewport: { width: WIDTHS[1], height: HEIGHT } });
    onTestFinished(() => page.close());
    const sent = [];
    const errors = [];
    const post = (message) => page.evaluate((data) => window.postMessage(data, "*"), message);
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(() => expect(errors).toEqual([]));
    await page.exposeFunction("toPanel", (message) => {
      sent.push(message);
      return panel(message);
    });
    await page.setContent(
      `<!DOCTYPE html><html lang="en"><title>Page</title><body data-page="${name}" style="margin: 0"><main></main>`,
    );
    await page.evaluate((saved) => {
      window.saved = saved;
      window.acquireVsCodeApi = () => ({
        postMessage: (message) => window.toPanel(message).then((answer) => answer && window.postMessage(answer, "*")),
        getState: () => window.saved,
        setState: (next) => Object.assign(window, { saved: next }),
      });
    }, state);
    await setTheme(page, THEMES["Dark Modern"]);
    await page.addStyleTag({ path: join(ROOT, "dist/page.css") });
    await page.addScriptTag({ path: join(ROOT, "dist/page.js") });
    return { page, post, sent };
  };
}

function setTheme(page, variables) {
  return page.evaluate((entries) => {
    for (const [name, value] of entries) document.documentElement.style.setProperty(name, value);
  }, Object.entries(variables));
}

/** In each theme, wide and narrow, nothing overflows and axe finds nothing. SKILL_INTAKE_PICTURES keeps pictures. */
export async function audit(page, state) {
  const pictures = process.env.SKILL_INTAKE_PICTURES;
  await page.evaluate(axe.source);
  await page.mouse.move(0, 0);
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: HEIGHT });
    for (const [theme, variables] of Object.entries(THEMES)) {
      await setTheme(page, variables);
      const look = `${state}, ${width}, ${theme}`;
      if (pictures) await page.screenshot({ path: join(pictures, `${look}.png`), fullPage: true });
      const faults = await page.evaluate(async () => {
        const { violations } = await window.axe.run(document, { resultTypes: ["violations"] });
        const overflow = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : [];
        return [
          ...overflow,
          ...violations.flatMap(({ nodes }) => nodes.map((node) => node.html + node.failureSummary)),
        ];
      });
      expect(faults, look).toEqual([]);
    }
  }
}
