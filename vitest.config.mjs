import { defineConfig } from "vitest/config";
import { chosenHost } from "./scripts/editor/desktop.mjs";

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
      {
        test: {
          name: "engine",
          include: ["test/**/*.test.ts"],
          exclude: [...ON_CODE_SERVER, ...ON_DESKTOP, "**/node_modules/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: "editor", include: ON_CODE_SERVER, ...inEditor(1) } },
      { test: { name: "desktop", include: chosenHost() === "desktop" ? ON_DESKTOP : [], ...inEditor(2) } },
    ],
  },
});
