import { defineConfig } from "vitest/config";
import { chosenHost } from "./scripts/editor/desktop.mjs";

/** These import the source, and need no build. */
const ON_SOURCE = ["test/unit/*.test.ts", "test/conformance/*.test.ts"];
const ON_CODE_SERVER = ["test/editor/*.test.ts", "test/ui/*.test.ts", "test/grammar/*.test.ts"];
const ON_DESKTOP = ["test/desktop/*.test.ts"];

/** A worker loads the core once for all of its files. Vitest would leave one processor idle, which is half of two. */
const WITHOUT_EDITOR = { isolate: false, maxWorkers: "100%", testTimeout: 120_000, hookTimeout: 120_000 };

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
      { test: { name: "unit", include: ON_SOURCE, ...WITHOUT_EDITOR } },
      {
        test: {
          name: "engine",
          include: ["test/**/*.test.ts"],
          exclude: [...ON_SOURCE, ...ON_CODE_SERVER, ...ON_DESKTOP, "**/node_modules/**"],
          ...WITHOUT_EDITOR,
        },
      },
      { test: { name: "editor", include: ON_CODE_SERVER, isolate: false, ...inEditor(1) } },
      { test: { name: "desktop", include: chosenHost() === "desktop" ? ON_DESKTOP : [], ...inEditor(2) } },
    ],
  },
});
