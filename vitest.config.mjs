import { defineConfig } from "vitest/config";
import { chosenHost } from "./scripts/editor/desktop.mjs";

/** These import the source, and need no build. */
const ON_SOURCE = ["test/unit/*.test.ts", "test/conformance/*.test.ts"];
const ON_CODE_SERVER = ["test/editor/*.test.ts", "test/ui/*.test.ts", "test/grammar/*.test.ts"];
const ON_DESKTOP = ["test/desktop/*.test.ts"];

/** One editor at a time, after the quick tests: it needs the machine to itself. */
const inEditor = (groupOrder) => ({
  fileParallelism: false,
  sequence: { groupOrder },
  testTimeout: 240_000,
  hookTimeout: 600_000,
  expect: { poll: { timeout: 45_000 } },
});

export default defineConfig({
  test: {
    projects: [
      // The core keeps no state between calls, so a worker loads it once for all of its files.
      { test: { name: "unit", include: ON_SOURCE, isolate: false, testTimeout: 120_000 } },
      {
        test: {
          name: "engine",
          include: ["test/**/*.test.ts"],
          exclude: [...ON_SOURCE, ...ON_CODE_SERVER, ...ON_DESKTOP, "**/node_modules/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: "editor", include: ON_CODE_SERVER, isolate: false, ...inEditor(1) } },
      { test: { name: "desktop", include: chosenHost() === "desktop" ? ON_DESKTOP : [], ...inEditor(2) } },
    ],
  },
});
