// Stands in for `string-width` in the bundles. Its Unicode tables are slow to load, and most lines do not need them.
let library;
module.exports = (text) => {
  library ??= require(require("node:path").join(__dirname, "string-width.js"));
  return library.default(text);
};
