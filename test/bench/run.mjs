import { installPackages, main, run } from "../../scripts/shell.mjs";

await main(async () => {
  installPackages();
  run("npm", ["run", "--silent", "build"]);
  // Imported late, because it needs the packages that were just installed.
  await (await import("./measure.mjs")).measureAll();
});
