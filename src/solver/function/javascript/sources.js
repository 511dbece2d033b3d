// Which code is the user's, and where in it an error happened.
"use strict";
const fs = require("node:fs");
const paths = require("node:path");
const { fileURLToPath } = require("node:url");

const FILE = fs.realpathSync(process.argv[1]);
// The name under which a draft of glue is compiled. Saved glue has that of its file.
const DRAFT = "<glue>";
const texts = new Map();

// A stack names an ES module by its URL.
const fileOf = (name) => (name.startsWith("file:") ? fileURLToPath(name) : name);

const isOwn = (file) => file === FILE || (paths.isAbsolute(file) && !file.includes("node_modules"));

function textOf(file) {
  if (!texts.has(file)) texts.set(file, fs.existsSync(file) ? fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "") : "");
  return texts.get(file);
}

const lineOf = (file, number) => textOf(file).split("\n")[number - 1]?.trim() ?? "";

// The user's file, and those that it names by a relative path, and so on.
function ownFiles(file = FILE, found = new Set()) {
  if (found.has(file) || !isOwn(file) || !/\.[mc]?js$/i.test(file) || !fs.existsSync(file) || !fs.statSync(file).isFile()) return found;
  found.add(file);
  for (const [, name] of textOf(file).matchAll(/["'](\.\.?\/[^"'\n]+)["']/g)) {
    for (const ending of ["", ".js", "/index.js"]) ownFiles(paths.resolve(paths.dirname(file), name + ending), found);
  }
  return found;
}

// The innermost line of the user's in the error's stack.
function placeOf(error) {
  for (const [, name, line] of String(error?.stack).matchAll(/^\s+at (?:async )?(?:[^(/\\\n]* \()?(.+):(\d+):\d+\)?$/gm)) {
    const file = fileOf(name);
    if (isOwn(file)) return { file, line: Number(line), text: lineOf(file, line) };
  }
  return null;
}

function explain(error) {
  const place = placeOf(error);
  const where = place ? `, at ${paths.basename(place.file)}:${place.line}: \`${place.text}\`` : "";
  const what = error instanceof Error || typeof error !== "object" ? String(error) : require("node:util").inspect(error);
  return (what.slice(0, 200) + where).replace(/\s+/g, " ");
}

// Whether it comes from a `throw` or an assertion, and not from a slip that the language caught.
function isDeliberate(error) {
  const isSlip = [TypeError, RangeError, ReferenceError, SyntaxError].some((kind) => error instanceof kind);
  return !isSlip || placeOf(error)?.text.match(/\bthrow\s+(?:new\s+)?(\w+)/)?.[1] === error.constructor.name;
}

// Whether a draft of glue threw it before any of the user's code had run.
const isOfDraft = (error) => !placeOf(error) && String(error?.stack).includes(DRAFT);

module.exports = { DRAFT, FILE, fileOf, isOwn, ownFiles, textOf, lineOf, explain, isDeliberate, isOfDraft };
