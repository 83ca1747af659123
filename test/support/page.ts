import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../scripts/editor/browser.mjs";
import { ROOT } from "./files";
// The values that VS Code 1.114 gives a webview in its four default themes. An empty one is not set there.
import THEMES from "./themes.json";

export { THEMES };

const NARROW = 300;
const WIDE = 720;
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
    const page = await browser.newPage({ viewport: { width: WIDE, height: HEIGHT } });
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

async function faultsFoundByAxe(page, options) {
  const { violations } = await page.evaluate(
    (more) => window.axe.run(document, { resultTypes: ["violations"], ...more }),
    options,
  );
  return violations.flatMap(({ nodes }) => nodes.map((node) => node.html + node.failureSummary));
}

/** How each piece of text is coloured: its own colour, and the backgrounds and opacities behind it. */
function colouringsOfText() {
  const behind = (element) => {
    if (!element) return [];
    const { backgroundColor, opacity } = getComputedStyle(element);
    return [backgroundColor, opacity, ...behind(element.parentElement)];
  };
  return [...document.querySelectorAll("main *")]
    .filter((element) => element.value || [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
    .filter((element) => element.checkVisibility())
    .map((element) => [getComputedStyle(element).color, ...new Set(behind(element))].join());
}

const auditedColourings = new Set();

/**
 * Nothing overflows, wide or narrow, and axe finds nothing. A theme changes only colours, so axe looks at the contrast
 * in a theme only if some text is coloured there as none was before. SKILL_INTAKE_PICTURES keeps pictures.
 */
export async function audit(page, state) {
  const pictures = process.env.SKILL_INTAKE_PICTURES;
  await page.evaluate(axe.source);
  await page.mouse.move(0, 0);
  await page.setViewportSize({ width: NARROW, height: HEIGHT });
  expect(await faultsFoundByAxe(page, { rules: { "color-contrast": { enabled: false } } }), state).toEqual([]);
  for (const width of [NARROW, WIDE]) {
    await page.setViewportSize({ width, height: HEIGHT });
    for (const [theme, variables] of Object.entries(THEMES)) {
      await setTheme(page, variables);
      const look = `${state}, ${width}, ${theme}`;
      if (pictures) await page.screenshot({ path: join(pictures, `${look}.png`), fullPage: true });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), look).toBeLessThanOrEqual(width);
      const colourings = await page.evaluate(colouringsOfText);
      if (colourings.every((each) => auditedColourings.has(each))) continue;
      expect(await faultsFoundByAxe(page, { runOnly: ["color-contrast"] }), look).toEqual([]);
      for (const each of colourings) auditedColourings.add(each);
    }
  }
}
