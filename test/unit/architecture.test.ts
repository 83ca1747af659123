import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../server/protocol/requests";
import { ROOT } from "../support/files";

/** What the files of a folder import from outside it: packages by name, and our own folders by path. */
function importsOf(folder) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const targets = files.flatMap((name) => {
    const path = join(ROOT, folder, name);
    const specifiers = [
      ...readFileSync(path, "utf8").matchAll(
        /(?:^import |^\} |^export )(?:.*from )?"([^"]+)";$|\b(?:require|import)\("([^"]+)"/gm,
      ),
    ];
    return specifiers.map(([, a, b = a]) =>
      b.startsWith(".")
        ? relative(ROOT, join(dirname(path), b))
            .split(/[\\/]/)
            .slice(0, 2)
            .join("/")
        : b,
    );
  });
  return [...new Set(targets)].filter((target) => !target.startsWith(folder)).sort();
}

test("the core imports only pure libraries and the protocol", () => {
  expect(importsOf("server/core")).toEqual([
    "@lezer/markdown",
    "fastest-levenshtein",
    "jsonc-parser",
    "server/protocol",
    "yaml",
    "zod/mini",
  ]);
});

test("the client takes only the protocol from the server, and the protocol takes nothing", () => {
  expect(importsOf("client").filter((target) => target.startsWith("server"))).toEqual(["server/protocol"]);
  expect(importsOf("server/protocol")).toEqual(["zod/mini"]);
});

test("only one file of the server imports the LSP library", () => {
  const importing = readdirSync(join(ROOT, "server"), { recursive: true }).filter(
    (name) =>
      name.endsWith(".ts") && /"vscode-languageserver["/]/.test(readFileSync(join(ROOT, "server", name), "utf8")),
  );
  expect(importing).toEqual([join("lsp", "library.ts")]);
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
