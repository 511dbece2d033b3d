// What the user's file holds: its functions, classes and globals, and the values that may mark a wall.
"use strict";
const { named, topLevel } = require("./loading");
const { FILE, ownFiles, textOf } = require("./sources");
const { codeOf, freeNamesIn, parametersOf, textUpTo } = require("./syntax");
const { fieldsOf, globalsOf, sizesIn } = require("./variables");

const isFunction = (value) => typeof value === "function" && !/\[native code]/.test(Function.prototype.toString.call(value));
// For glue, the file is loaded with `let` in place of `const`.
const asLoaded = (source) => source.replaceAll("const", "let");
let sources;
const ownSources = () => (sources ??= asLoaded([...ownFiles()].map(textOf).join("\n")));
// Glue calls nothing of a library's.
const isOwnCode = (value) => ownSources().includes(asLoaded(String(value)));
const isClass = (value) => /^class\b/.test(value) || methodsOf(value.prototype).length > 0 || /\bthis\.\w+\s*=[^=]/.test(value);

// Pairs of a name and a function, with those that are inherited.
function methodsOf(object) {
  if (!object || object === Object.prototype || object === Function.prototype) return [];
  const properties = Object.entries(Object.getOwnPropertyDescriptors(object)).map(([name, { value }]) => [name, value]);
  const own = properties.filter(([name, value]) => name !== "constructor" && isFunction(value) && isOwnCode(value));
  return [...own, ...methodsOf(Object.getPrototypeOf(object)).filter(([name]) => !Object.hasOwn(object, name))];
}

function describe(name, source) {
  const code = codeOf(source);
  const parameters = parametersOf(code);
  const hasDefault = (parameter) => textUpTo(parameter, 0, "=") !== parameter || parameter.startsWith("...");
  return {
    name,
    parameters: parameters.map((parameter) => parameter.match(/^[\w$]*/)[0]),
    required: parameters.findLastIndex((parameter) => !hasDefault(parameter)) + 1,
    // A decorator's wrapper hands on whatever it gets.
    takes_any: parameters[0]?.startsWith("...") || (parameters.length === 0 && /\barguments\b/.test(code)),
    uses: freeNamesIn(code),
    code,
  };
}

function constructorSource(owner) {
  const source = String(owner);
  if (!source.startsWith("class")) return source;
  const start = source.search(/\bconstructor\s*\(/);
  if (start < 0) return isFunction(Object.getPrototypeOf(owner)) ? constructorSource(Object.getPrototypeOf(owner)) : "";
  const head = textUpTo(source, start, "{");
  return `${head}{${textUpTo(source, start + head.length + 1, "")}}`;
}

// An object of functions counts as a class whose methods are all static.
function describeClass(name, owner) {
  const source = typeof owner === "function" ? constructorSource(owner) : "";
  const methods = methodsOf(owner.prototype);
  const fields = fieldsOf(source, methods.map(([, method]) => String(method)));
  // A constructor may also give each object methods of its own.
  const isMethod = (field) => /^(?:async\s+)?(?:function\b|\([^)]*\)\s*=>|[\w$]+\s*=>)/.test(field.source ?? "");
  methods.push(...fields.filter(isMethod).map((field) => [field.name, field.source]));
  const statics = methodsOf(owner).map((method) => ({ ...describe(...method), is_static: true }));
  return {
    name,
    constructor: source ? describe("constructor", source) : null,
    methods: [...methods.map((method) => describe(...method)), ...statics],
    fields: fields.filter((field) => !isMethod(field)),
  };
}

// The values of names such as WALL come first, since they may be imported. Then come those that something is compared with.
function literals(loaded) {
  const source = textOf(FILE);
  const names = new Set(source.match(/[\w$.]*(?:wall|obstacle|block)[\w$]*/gi));
  const constants = [...names].map((name) => named(loaded, name));
  const isMark = (value) => Number.isInteger(value) || (typeof value === "string" && value.length > 0);
  const found = [...source.matchAll(/([=!<>]=|[=<>(\[,:])\s*(?:(-?\d{1,4})\b(?!\.)|["']([^"'\n]{1,12})["'])/gu)];
  found.sort((a, b) => b[1].length - a[1].length);
  return [...new Set([...constants.filter(isMark), ...found.map(([, , number, text]) => text ?? Number(number))])];
}

function contents(loaded) {
  const [functions, classes, globals, seen] = [[], [], new Map(), new Set()];
  const standIns = Object.values(loaded.missing).flat();
  const names = topLevel(loaded);
  for (const [name, value] of names) {
    if (seen.has(value) || standIns.includes(name)) continue;
    const isPlainObject = value?.constructor === Object;
    if (isFunction(value) || isPlainObject) seen.add(value);
    if (isFunction(value) && !/^class\b/.test(value)) functions.push({ ...describe(name, value), ...(isOwnCode(value) || { code: "" }) });
    if (isFunction(value) ? isOwnCode(value) && isClass(value) : isPlainObject && methodsOf(value).length > 0) classes.push(describeClass(name === "default" ? "exported" : name, value));
    else if (typeof value !== "function") globals.set(name, value);
  }
  // On a page, another script may declare a table that this one reads.
  const tables = functions.flatMap(({ uses, code }) => uses.filter((name) => code.includes(`${name}[`)));
  for (const name of tables) if (!names.has(name) && !(name in globalThis)) globals.set(name, undefined);
  return {
    functions,
    classes,
    globals: [...globalsOf(globals), ...[...names].filter(([name]) => !standIns.includes(name)).flatMap(sizesIn)],
    arguments: [...new Set(textOf(FILE).match(/(?<=[(,]\s{0,20})[\w$]+(?=\s*[,)])/g))],
    literals: literals(loaded),
    errors: loaded.errors,
    syntax_error: loaded.syntaxError,
    missing_modules: loaded.missing,
    passed_over: loaded.passedOver,
  };
}

module.exports = { contents };
