// Puts a user's function behind mazebench's protocol. The arguments are the file, how to call the function and, for glue,
// a folder to work in. The requests that it takes besides the protocol are listed in ../mod.rs.
"use strict";
const { call } = require("./calling");
const { contents } = require("./listing");
const { functionOf, load } = require("./loading");
const { explain } = require("./sources");
const { isolate } = require("./surroundings");
const { trace } = require("./tracing");
const { watch } = require("./watching");

function lineFor(path) {
  if (!path) return "none";
  return (path.flat().every(Number.isInteger) ? "path " : "mazebench: points ") + path.flat().join(" ");
}

function replyTo({ path, length, nanos, breakdown, detail }) {
  if (breakdown) return `mazebench: ${breakdown} ${detail}`;
  if (Number.isFinite(length)) return `nanos ${nanos}\nmazebench: length ${length}`;
  return `${detail ?? ""}\nnanos ${nanos}\n${lineFor(path)}`.trimStart();
}

async function serve(readLine, say, importModule) {
  const exit = process.exit.bind(process);
  let [form, inspection, rows, findings, latest] = [JSON.parse(process.argv[2]), null, [], null, {}];
  let queries = 0;
  const workingFolder = process.argv[3];
  isolate();
  const loaded = await load(importModule, form);
  if (workingFolder) process.chdir(workingFolder);
  try {
    for (let line = readLine(); line !== null; line = readLine()) {
      const [word, ...rest] = line.trim().split(" ");
      if (word === "list") say("mazebench: note " + JSON.stringify(contents(loaded)));
      else if (word === "describe") say("mazebench: note " + (latest.words ?? ""));
      else if (word === "findings") say("mazebench: note " + JSON.stringify(findings));
      else if (word === "form") form = JSON.parse(rest.join(" "));
      else if (word === "inspect") inspection = rest;
      else if (word === "map") rows = Array.from({ length: Number(rest[1]) }, () => readLine().trim());
      else if (word === "query") {
        // Otherwise a first search that hangs would use up the time that is allowed for starting.
        if (queries++ === 0) say("mazebench: ready");
        const task = { form, rows, ends: rest.slice(0, 4).map(Number) };
        try {
          task.solver = functionOf(loaded, form);
        } catch (error) {
          say(`mazebench: crashed ${explain(error)}`);
          continue;
        }
        if (!inspection) latest = await call(task);
        else if (inspection[0] === "reads") findings = await watch(task, Number(inspection[1]));
        else findings = await trace(task, inspection[0] === "numbers");
        say(inspection ? "none" : replyTo(latest));
        inspection = null;
      }
    }
    exit(0);
  } catch (error) {
    console.error(error);
    exit(1);
  }
}

module.exports = { serve };
