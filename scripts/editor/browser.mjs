import { chromium } from "playwright-core";
import { installChromium } from "./install.mjs";

const LOOPBACK_ONLY = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
];

/** With no graphics card, Chromium would spend processor time on imitating one. */
const NO_GRAPHICS = ["--disable-gpu", "--disable-software-rasterizer"];

export async function launchBrowser() {
  return chromium.launch({ executablePath: await installChromium(), args: [...LOOPBACK_ONLY, ...NO_GRAPHICS] });
}
