// Loads the user's file with Node's own loaders. A function is appended to it, which looks up the names that it does
// not export. That function is hoisted, so it serves even if a demonstration in the file throws.
"use strict";
const fs = require("node:fs");
const Module = require("node:module");
const paths = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { missingModules, standInFor } = require("./imports");
const { doWithoutAScreen, doWithoutPauses } = require("./screens");
const { DRAFT, FILE, ownFiles, textOf, lineOf, explain } = require("./sources");
const { settled } = require("./surroundings");
const { codeOf, namesIn } = require("./syntax");

const FIRST_FOLDER = process.cwd();
const LOOK_UP = "function mazebench$lookUp() { return eval(arguments[0]); }";
const HAND_OVER = "globalThis[Symbol.for('mazebench')](mazebench$lookUp)";
const MODULE_SYNTAX = /import statement|token 'export'|import\.meta|await is only valid/;
const STRICT = /^(?:\s|#!.*|\/\/.*|\/\*[^]*?\*\/)*["']use strict["']/;
// A file with such a loop at its top level gets a second to load.
const ENDLESS_LOOP = /^(?:while\b|do\b|for\s*\(\s*;)/;
const LOOP_MILLISECONDS = 1000;
const NOT_DECLARED = ["arguments", "this", "null", "true", "false", "module", "exports", "require", "debugger"];

function packageType(folder) {
  const file = paths.join(folder, "package.json");
  if (fs.existsSync(file)) return textOf(file).match(/"type"\s*:\s*"(module|commonjs)"/)?.[1];
  return folder === paths.dirname(folder) ? undefined : packageType(paths.dirname(folder));
}

function isModule(file) {
  if (/\.[mc]js$/i.test(file)) return /\.mjs$/i.test(file);
  if (packageType(paths.dirname(file)) === "module") return true;
  try {
    vm.compileFunction(textOf(file).replace(/^#!/, "//"));
    return false;
  } catch (error) {
    return MODULE_SYNTAX.test(error.message);
  }
}

// Glue may assign the file's constants, such as its size. Every line keeps its number.
function prepared(source, { isGlued, notRun }) {
  const lines = source.split("\n").map((line, place) => (notRun.includes(place + 1) ? `if (false) ${line}` : line));
  return isGlued ? lines.join("\n").replace(/^(export\s+)?const\b/gm, "$1let") : lines.join("\n");
}

// The names are handed over first, since a file that throws never comes to its last line.
function loadScript(loaded) {
  const script = new Module(FILE, new Module("mazebench"));
  script._compile = (source, file) => {
    const opening = `${STRICT.test(source) ? '"use strict";' : ""}${HAND_OVER};`;
    const body = prepared(source.replace(/^\uFEFF?#!/, "//"), loaded);
    return Module.prototype._compile.call(script, `${opening}${body}\n;${LOOK_UP}`, file);
  };
  if (loaded.isGlued) {
    script.require = (name) => (name in loaded.missing ? standInFor(name, loaded) : Module.prototype.require.call(script, name));
  }
  const isUnseenLoop = (line, place) => ENDLESS_LOOP.test(line) && !loaded.notRun.includes(place + 1);
  const loop = textOf(FILE).split("\n").findLastIndex(isUnseenLoop) + 1;
  try {
    Module._cache[FILE] = script;
    if (loop) vm.runInNewContext("load()", { load: () => script.load(FILE) }, { timeout: LOOP_MILLISECONDS });
    else script.load(FILE);
  } catch (error) {
    if (error?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    loaded.passedOver.push(loop);
  } finally {
    loaded.exports = script.exports;
  }
}

// These run on the loader's thread. An import may name a file as `require` would, which bundlers allow.
const hooks = (url, source, standIns) => `
  import { createRequire } from "node:module";
  import { pathToFileURL } from "node:url";
  export async function resolve(name, context, next) {
    const standIn = ${JSON.stringify(standIns)}[name];
    if (standIn) return { url: standIn, shortCircuit: true };
    const asRequired = async () => next(pathToFileURL(createRequire(context.parentURL).resolve(name)).href, context);
    return next(name, context).catch((error) => asRequired().catch(() => Promise.reject(error)));
  }
  export async function load(url, context, next) {
    if (url !== ${JSON.stringify(url)}) return next(url, context);
    return { format: "module", source: ${JSON.stringify(source)}, shortCircuit: true };
  }`;

// The module imports one that imports it in turn, and so gets its hoisted function before any of it has run.
async function loadModule(loaded) {
  if (!Module.register) throw new Error(`an ES module needs Node 20.6 or later, and this is ${process.version}`);
  const inline = (source) => "data:text/javascript," + encodeURIComponent(source);
  const url = pathToFileURL(FILE).href;
  // Bundlers let a file mix `import` with these.
  globalThis.require = Module.createRequire(FILE);
  globalThis.module = { exports: {} };
  const fetcher = `import * as all from ${JSON.stringify(url)}; globalThis[Symbol.for('mazebench')](all.mazebench$lookUp, all);`;
  const source = `${prepared(textOf(FILE), loaded)}\n;import ${JSON.stringify(inline(fetcher))}; export ${LOOK_UP}`;
  globalThis[Symbol.for("mazebench.standIn")] = (name) => standInFor(name, loaded);
  const standIn = ([name, wanted]) => {
    const exported = ["default", ...wanted].map((one) => `it as ${one}`);
    return [name, inline(`const it = globalThis[Symbol.for("mazebench.standIn")](${JSON.stringify(name)}); export { ${exported} };`)];
  };
  Module.register(inline(hooks(url, source, Object.fromEntries(Object.entries(loaded.isGlued ? loaded.missing : {}).map(standIn)))));
  await settled(loaded.importModule(url));
}

// Node gives no place for a syntax error in an ES module, except when it only checks a file.
function syntaxErrorIn(file) {
  const flags = [`--input-type=${isModule(file) ? "module" : "commonjs"}`, "--check"];
  const { stderr } = require("node:child_process").spawnSync(process.execPath, flags, { input: textOf(file) });
  const [, line, message] = String(stderr).match(/\[stdin]:(\d+)[^]*^(SyntaxError.*)/m) ?? [];
  return line && { file: file === FILE ? null : file, place: `:${line}`, text: lineOf(file, line), message };
}

async function load(importModule, form) {
  const loaded = { importModule, lookUp: () => undefined, exports: {}, errors: [], syntaxError: null };
  Object.assign(loaded, { isGlued: Boolean(form?.glue), passedOver: [], notRun: form?.passed_over ?? [], missing: missingModules() });
  if (loaded.isGlued) doWithoutAScreen();
  const mentioned = namesIn(textOf(FILE)).filter((name) => name in globalThis);
  loaded.builtIn = new Map(mentioned.map((name) => [name, globalThis[name]]));
  globalThis[Symbol.for("mazebench")] = (lookUp, exports = {}) => Object.assign(loaded, { lookUp, exports });
  try {
    await (isModule(FILE) ? loadModule : loadScript)(loaded);
  } catch (error) {
    loaded.errors.push(explain(error));
    if (error instanceof SyntaxError) for (const file of ownFiles()) loaded.syntaxError ??= syntaxErrorIn(file);
  }
  delete globalThis[Symbol.for("mazebench")];
  if (loaded.isGlued) doWithoutPauses();
  loaded.isDone = true;
  return loaded;
}

// What the file exports or declares under this name.
function named({ exports, lookUp }, name) {
  try {
    if (name === "default") return typeof exports === "function" ? exports : exports.default;
    return (Object.hasOwn(exports ?? {}, name) && exports[name]) || lookUp(name);
  } catch {
    return undefined;
  }
}

// The names that the file declares, with their values.
function declared({ lookUp, builtIn }) {
  const found = new Map();
  for (const name of namesIn(codeOf(textOf(FILE))).filter((name) => !NOT_DECLARED.includes(name))) {
    try {
      const value = lookUp(name);
      if (!builtIn.has(name) || value !== builtIn.get(name)) found.set(name, value);
    } catch {
      // It is a keyword, or a name within some function.
    }
  }
  return found;
}

// Each name that the file declares or exports, with its value.
function topLevel(loaded) {
  const exported = [...Object.keys(loaded.exports ?? {}), "default"].map((name) => [name, named(loaded, name)]);
  return new Map([...declared(loaded), ...exported.filter(([name, value]) => name !== "mazebench$lookUp" && value)]);
}

// Glue is run in the file's own names, as if it stood at the file's end. It sees what is only exported, too.
function functionOf(loaded, { glue, function: name }) {
  if (!glue) return named(loaded, name);
  if (loaded.glue?.source !== glue.source) {
    const entry = glue.source.includes("glued_find_path") ? "glued_find_path" : "find_path";
    const exported = (loaded.onlyExported ??= onlyExported(loaded));
    const url = glue.file ? pathToFileURL(paths.resolve(FIRST_FOLDER, glue.file)).href : DRAFT;
    const wrapper = `((${[...exported.keys()]}) => { ${glue.source}\nreturn ${entry}; })\n//# sourceURL=${url}`;
    loaded.glue = { source: glue.source, function: loaded.lookUp(wrapper)(...exported.values()) };
  }
  return loaded.glue.function;
}

// What has no name but `default` is called `exported`.
function onlyExported(loaded) {
  const own = declared(loaded);
  const others = [...topLevel(loaded)].filter(([name]) => !own.has(name) && /^[A-Za-z_$][\w$]*$/.test(name));
  return new Map(others.map(([name, value]) => [name === "default" ? "exported" : name, value]));
}

module.exports = { functionOf, load, named, topLevel };
