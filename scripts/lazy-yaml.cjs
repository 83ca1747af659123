// Stands in for `yaml` in the bundles. Only broken or unusual YAML needs the library, so it is loaded at its first use.
let library;
for (const name of [
  "isAlias",
  "isCollection",
  "isMap",
  "isNode",
  "isScalar",
  "isSeq",
  "Lexer",
  "Parser",
  "parseDocument",
  "stringify",
  "visit",
]) {
  Object.defineProperty(exports, name, {
    enumerable: true,
    get() {
      library ??= require("./yaml.js");
      return library[name];
    },
  });
}
