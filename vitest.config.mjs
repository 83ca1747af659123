import { defineConfig } from "vitest/config";

const IN_EDITOR = ["test/editor/*.test.ts", "test/ui/*.test.ts"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "engine",
          include: ["test/**/*.test.ts"],
          exclude: IN_EDITOR,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "editor",
          include: IN_EDITOR,
          // One workbench at a time, after the quick tests: it needs the machine to itself.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          // A browser on a busy machine can drop a click. Vitest marks a test that needed its second try.
          retry: 1,
          testTimeout: 240_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 45_000 } },
        },
      },
    ],
  },
});
