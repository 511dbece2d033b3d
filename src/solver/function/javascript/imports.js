// The modules that the user's file asks for and that are not there.
"use strict";
const { createRequire } = require("node:module");
const { standIn } = require("./screens");
const { FILE, textOf } = require("./sources");
const { namesIn } = require("./syntax");

const IMPORT = /^\s*import\s+(?:([^"';]*?)\s*from\s*)?["']([^"'\n]+)["']/gm;
const REQUIRE = /(?:\b(?:const|let|var)\s+([^=;]*)=\s*)?\brequire\(\s*["']([^"'\n]+)["']/g;

function isMissing(name) {
  try {
    createRequire(FILE).resolve(name);
    return false;
  } catch (error) {
    return error.code === "MODULE_NOT_FOUND";
  }
}

// Each with the names that the file wants from it.
function missingModules() {
  const wanted = [IMPORT, REQUIRE].flatMap((pattern) => [...textOf(FILE).matchAll(pattern)]);
  const names = (clause = "") => namesIn(clause).filter((name) => name !== "as" && name !== "default");
  return Object.fromEntries(wanted.filter(([, , name]) => isMissing(name)).map(([, clause, name]) => [name, names(clause)]));
}

// It lets the file load. A search that calls it must fail, or its paths would be wrong through no fault of its own.
const standInFor = (name, loaded) =>
  standIn(() => {
    if (loaded.isDone) throw new ReferenceError(`the module ${name} is missing`);
  });

module.exports = { missingModules, standInFor };
