// The globals of the user's file and the fields of its classes, with the source that gives each its first value.
"use strict";
const { cellOf } = require("./answers");
const { FILE, textOf } = require("./sources");
const { assignmentsIn, attributesIn, codeOf, namesIn } = require("./syntax");

const GLOBAL = /^(?:export\s+)?(?:(?:const|let|var)\s+)?([\w$]+)\s*=(?![=>])\s*/gm;
const FIELD = /\bthis\.([\w$]+)\s*=(?![=>])\s*/g;

function kindOf(value) {
  if (value === null || value === undefined) return "unknown";
  if (typeof value !== "object") return { string: "text", function: "function" }[typeof value] ?? "number";
  if (!(Symbol.iterator in value)) return "object";
  return cellOf(value) ? "pair" : "collection";
}

function literalValue(source) {
  try {
    return JSON.parse(source.replaceAll("'", '"'));
  } catch {
    return undefined;
  }
}

function describe(name, source, value = literalValue(source)) {
  const code = codeOf(source ?? "");
  return { name, kind: kindOf(value), source: source || null, uses: namesIn(code), attributes: attributesIn(code) };
}

// `values` is a map from each name.
function globalsOf(values) {
  const sources = new Map(assignmentsIn(textOf(FILE), GLOBAL).reverse());
  return [...values].map(([name, value]) => describe(name, sources.get(name), value));
}

// The numbers in a class or in an object of settings that are large enough to be a size.
function sizesIn([owner, object]) {
  const isOwner = typeof object === "function" || (object?.constructor === Object && !("x" in object || "row" in object));
  const sizes = isOwner ? Object.entries(object).filter(([, value]) => Number.isInteger(value) && value > 2) : [];
  return sizes.map(([name]) => ({ name, kind: "number", owner }));
}

// Only a field that the constructor sets has a source.
function fieldsOf(constructorSource, methodSources) {
  const fromConstructor = assignmentsIn(constructorSource, FIELD);
  const sources = new Map([...fromConstructor].reverse());
  const names = new Set([...fromConstructor, ...assignmentsIn(methodSources.join("\n"), FIELD)].map(([name]) => name));
  return [...names].map((name) => describe(name, sources.get(name)));
}

module.exports = { fieldsOf, globalsOf, sizesIn };
