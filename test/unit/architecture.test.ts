import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../server/protocol/requests";
import { ROOT } from "../support/files";

const SPECIFIER = /(?:^import |^\} |^export )(?:.*from )?"([^"]+)";$|\b(?:require|import)\("([^"]+)"/gm;
const CORE_ORDER = ["text", "syntax", "markdown", "hosts", "model", "notations", "workspace", "lint"];
const USE_CASES = ["features", "intake", "convert", "rehearsal", "export", "port"];

const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => posix.join(folder, name.replaceAll("\\", "/")));
const SOURCES = [...sourcesIn("server"), ...sourcesIn("client")];

/** What each file imports: packages by name, and our own files by path. */
const IMPORTS = new Map(
  SOURCES.map((path) => [
    path,
    [...readFileSync(join(ROOT, path), "utf8").matchAll(SPECIFIER)].map(([, imported, specifier = imported]) => {
      if (!specifier.startsWith(".")) return specifier;
      const target = posix.join(posix.dirname(path), specifier);
      return [".ts", ".tsx", "/index.ts"].map((end) => target + end).find((each) => SOURCES.includes(each)) ?? target;
    }),
  ]),
);

/** What the files of a folder import from outside it. */
function importsOf(folder) {
  const targets = sourcesIn(folder)
    .flatMap((path) => IMPORTS.get(path))
    .map((target) => (IMPORTS.has(target) ? target.split("/").slice(0, 2).join("/") : target));
  return [...new Set(targets)].filter((target) => !target.startsWith(folder)).sort();
}

test("a folder of the core imports only from those before it", () => {
  const order = [...CORE_ORDER, ...USE_CASES, "service", "service.ts"];
  const rankOf = (path) => order.indexOf(path.split("/")[2]);
  const core = sourcesIn("server/core");
  expect(core.filter((path) => rankOf(path) < 0)).toEqual([]);
  const backward = core.flatMap((path) =>
    IMPORTS.get(path)
      .filter((target) => core.includes(target) && rankOf(target) > rankOf(path))
      .map((target) => `${path} → ${target}`),
  );
  expect(backward).toEqual([]);
});

test("no file is in an import cycle", () => {
  const cleared = new Set();
  const visit = (path, trail) => {
    expect(trail.includes(path) ? [...trail.slice(trail.indexOf(path)), path] : []).toEqual([]);
    if (cleared.has(path)) return;
    for (const target of IMPORTS.get(path) ?? []) visit(target, [...trail, path]);
    cleared.add(path);
  };
  for (const path of SOURCES) visit(path, []);
});

test("only notations, and the rules about syntax, see a syntax tree", () => {
  const seesTree = (target) => /core\/(?:syntax\/tree|notations\/tree\/)/.test(target);
  const mayNot = /^server\/(?!core\/(?:syntax|markdown|notations|lint\/rules\/(?:syntax|file))\/)/;
  expect(SOURCES.filter((path) => mayNot.test(path) && IMPORTS.get(path).some(seesTree))).toEqual([]);
});

test("the core imports only pure libraries and the protocol", () => {
  expect(importsOf("server/core")).toEqual([
    "@lezer/common",
    "@lezer/markdown",
    "fastest-levenshtein",
    "fflate/browser",
    "js-yaml",
    "jsonc-parser",
    "picomatch/posix",
    "server/protocol",
    "vscode-uri",
    "yaml",
    "zod/mini",
  ]);
});

test("the client takes only the protocol from the server, and the protocol takes nothing", () => {
  expect(importsOf("client").filter((target) => target.startsWith("server"))).toEqual(["server/protocol"]);
  expect(importsOf("server/protocol")).toEqual(["zod/mini"]);
});

test("the shells reach the core only through the service", () => {
  const shells = ["lsp", "cli", "platform"].flatMap((folder) => sourcesIn(`server/${folder}`));
  expect(shells.filter((path) => /service\.workspace\b/.test(readFileSync(join(ROOT, path), "utf8")))).toEqual([]);
  const targets = shells.flatMap((path) => IMPORTS.get(path));
  expect([...new Set(targets.filter((target) => target.startsWith("server/core")))]).toEqual([
    "server/core/service.ts",
  ]);
});

test("only the language server's entries and one more file import the LSP library", () => {
  const importsLibrary = (path) => IMPORTS.get(path).some((target) => /^vscode-languageserver(?:\/|$)/.test(target));
  expect(SOURCES.filter(importsLibrary).sort()).toEqual(
    ["browser", "library", "main"].map((name) => `server/lsp/${name}.ts`),
  );
});

test("nothing that runs in the browser needs Node", () => {
  const reached = new Set(["server/lsp/browser.ts", "client/browser.ts"]);
  for (const path of reached) for (const target of IMPORTS.get(path) ?? []) reached.add(target);
  expect(reached).toContain("server/core/workspace/walk.ts");
  expect([...reached].filter((target) => /^node:|\/node$/.test(target))).toEqual([]);
});

test("the manifest declares every command", () => {
  const { commands } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).contributes;
  expect(commands.map(({ command }) => command).sort()).toEqual(Object.values(COMMANDS).sort());
});

test("the page's colours all come from the theme", () => {
  const folder = join(ROOT, "client/page/styles");
  const css = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(css.join("").match(/#[\da-f]{3,8}\b|\b(?:rgba?|hsla?)\(|--vscode-editor-background/g)).toEqual([
    "--vscode-editor-background",
  ]);
});

test("the stand-in for the yaml library has all that the source takes from it", () => {
  const standIn = readFileSync("scripts/lazy-yaml.cjs", "utf8");
  const taken = readdirSync("server", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .flatMap(
      (path) => /import \{([^}]*)\} from "yaml"/.exec(readFileSync(`server/${path}`, "utf8"))?.[1].split(",") ?? [],
    )
    .map((name) => name.trim())
    .filter((name) => name && !name.startsWith("type "));
  expect(taken).toContain("parseDocument");
  expect(taken.filter((name) => !standIn.includes(`"${name}"`))).toEqual([]);
});
