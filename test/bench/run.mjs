import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { installPackages, main, run } from "../../scripts/shell.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { skills: { type: "string" }, only: { type: "string", multiple: true } } });
  installPackages();
  run("npm", ["run", "--silent", "build"]);
  // Imported late, because it needs the packages that were just installed.
  const { measure } = await import("./measure.mjs");
  // npm runs a script in the project's root, and says where the user was.
  await measure({ skills: values.skills && resolve(process.env.INIT_CWD ?? ".", values.skills), only: values.only });
});
