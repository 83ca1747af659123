import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { main, ROOT } from "./shell.mjs";

await main(async () => {
  const outfile = join(ROOT, "node_modules/.cache/generated.cjs");
  await build({
    entryPoints: [join(ROOT, "scripts/generated.ts")],
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    outfile,
  });
  for (const [name, text] of Object.entries(createRequire(import.meta.url)(outfile).GENERATED)) {
    const path = join(ROOT, name);
    if (!process.argv.includes("--check")) writeFileSync(path, text);
    else if (!existsSync(path) || readFileSync(path, "utf8") !== text)
      throw new Error(`${name} is out of date. Run npm run generate.`);
  }
});
