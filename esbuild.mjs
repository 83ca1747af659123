import { rmSync } from "node:fs";
import { build, context } from "esbuild";
import { writeNotices } from "./scripts/notices.mjs";

const isWatching = process.argv.includes("--watch");
const isDebug = isWatching || process.argv.includes("--debug");

const common = {
  bundle: true,
  outdir: "dist",
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true,
  logLevel: "warning",
};
const node = {
  ...common,
  platform: "node",
  target: "node20",
  // In Node 20 each `{ ...a, b }` gets a hidden class of its own, which makes js-yaml three times slower.
  supported: { "object-rest-spread": false },
  external: ["vscode", "./yaml.js"],
  // The ES module builds of these packages shake down to what is used, and load faster.
  mainFields: ["module", "main"],
  alias: { yaml: "./scripts/lazy-yaml.cjs", "string-width": "./scripts/lazy-string-width.cjs" },
};

const web = { ...common, platform: "browser", target: "chrome120" };

/** The language servers for Node and for the browser share one copy of the core, which keeps the VSIX small. */
const sharedCore = {
  name: "shared-core",
  setup: (builder) => builder.onResolve({ filter: /\/core\/service$/ }, () => ({ path: "./core.js", external: true })),
};

const bundles = [
  {
    ...node,
    entryPoints: { yaml: "node_modules/yaml/browser/index.js", "string-width": "node_modules/string-width/index.js" },
  },
  {
    ...node,
    entryPoints: {
      extension: "client/extension.ts",
      cli: "server/cli/launcher.ts",
      commands: "server/cli/main.ts",
      provider: "server/cli/provider.ts",
    },
  },
  { ...web, format: "cjs", external: ["vscode"], entryPoints: { "web/extension": "client/browser.ts" } },
  { ...node, ...web, format: "cjs", entryPoints: { core: "server/core/service.ts" } },
  { ...node, plugins: [sharedCore], entryPoints: { server: "server/lsp/main.ts" } },
  { ...web, format: "cjs", plugins: [sharedCore], entryPoints: { "web/server": "server/lsp/browser.ts" } },
  {
    ...web,
    entryPoints: [
      { in: "client/page/main.tsx", out: "page" },
      { in: "client/page/page.css", out: "page" },
    ],
  },
];

rmSync("dist", { recursive: true, force: true });
if (isWatching) {
  for (const options of bundles) await (await context(options)).watch();
} else {
  const results = await Promise.all(bundles.map((options) => build(options)));
  writeNotices(
    results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
    "dist/THIRD-PARTY-NOTICES.txt",
  );
}
