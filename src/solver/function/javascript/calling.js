// Calls the user's function once, and times it to the end of its work. A task has the function as `solver`, its
// `form`, the grid's `rows` and the `ends`. Node can stop a search only by the wall clock, so mazebench does that.
"use strict";
const { MOST_PARTS, NotAPath, isLazy, lengthOf, ofYields, pathOf } = require("./answers");
const { explain, isDeliberate, isOfDraft } = require("./sources");
const { settled } = require("./surroundings");

// Glue returns this and a reason, for a query that the search cannot be given.
const SKIP = "skip: ";
const now = process.hrtime.bigint;

// Runs the user's code, and adds up its time.
class Stopwatch {
  nanos = 0n;

  run(work) {
    const began = now();
    try {
      return work();
    } finally {
      this.nanos += now() - began;
    }
  }

  async wait(work) {
    const began = now();
    try {
      return await settled(work());
    } finally {
      this.nanos += now() - began;
    }
  }
}

function drain(iterator) {
  const items = [];
  for (let step = iterator.next(); ; step = iterator.next()) {
    if (step.done) return [items, step.value];
    items.push(step.value);
  }
}

async function drainAsync(iterator) {
  const items = [];
  for (let step = await iterator.next(); ; step = await iterator.next()) {
    if (step.done) return [items, step.value];
    items.push(step.value);
  }
}

// The result with nothing left to await or to generate. Either, or a getter of `path`, may do all the searching.
async function finished(result, stopwatch) {
  if (result === null || typeof result !== "object") return result;
  if (typeof result.then === "function") return finished(await stopwatch.wait(() => result), stopwatch);
  if ("path" in result) return { path: await finished(stopwatch.run(() => result.path), stopwatch) };
  if (Symbol.asyncIterator in result) return ofYields(...(await stopwatch.wait(() => drainAsync(result[Symbol.asyncIterator]()))));
  if (isLazy(result)) return ofYields(...stopwatch.run(() => drain(result[Symbol.iterator]())));
  const parts = Object.values(result);
  if (parts.length > MOST_PARTS || !parts.some(isLazy)) return result;
  return parts.map((part) => (isLazy(part) ? stopwatch.run(() => [...part]) : part));
}

// Made afresh for each call, since many solvers mark the grid that they are given.
function gridOf({ form, rows }) {
  const wall = form.wall === "Infinity" ? Infinity : form.wall;
  // A weight is written as the floor is: as a number, or as a digit.
  const valueOf = (mark) => (mark === "#" ? wall : mark === "." ? form.floor : form.floor.constructor(mark));
  const marks = rows.map((row) => [...row].map(valueOf));
  return form.rows === "strings" ? marks.map((row) => row.join("")) : marks;
}

function inWords(result) {
  const text = typeof result === "object" ? require("node:util").inspect(result, { depth: 1, breakLength: Infinity }) : JSON.stringify(result);
  return `\`${String(Number.isNaN(result) || result === Infinity ? result : text).replace(/\s+/g, " ").slice(0, 30)}\``;
}

// The outcome has a `path` or a `length`, `nanos`, and in `words` what came in place of a whole path. Or it has a `breakdown`.
async function call(task, grid = gridOf(task)) {
  const stopwatch = new Stopwatch();
  const { solver, form, ends } = task;
  const cell = (a, b) => ({ "x-y": { x: a, y: b }, "row-col": { row: a, col: b } })[form.cells] ?? [a, b];
  const values = form.cells === "numbers" ? [...ends] : [cell(ends[0], ends[1]), cell(ends[2], ends[3])];
  values.splice(form.grid_at, 0, grid);
  try {
    const result = await finished(stopwatch.run(() => solver(...values)), stopwatch);
    if (typeof result === "string" && result.startsWith(SKIP)) {
      return { breakdown: "skipped", detail: result.slice(SKIP.length).replace(/\s+/g, " ") };
    }
    const [start, goal] = [ends.slice(0, 2), ends.slice(2)];
    if (form.scope?.length_only) return { length: lengthOf(result, goal), nanos: stopwatch.nanos, words: inWords(result) };
    const path = pathOf(result, form.takes_last, [start, goal]);
    const words = path?.length ? "a path that stops short" : inWords(path ?? result);
    return { path, nanos: stopwatch.nanos, words };
  } catch (error) {
    if (error instanceof NotAPath) return { breakdown: "crashed", detail: error.message };
    if (isOfDraft(error)) return { breakdown: "skipped", detail: `the glue failed with ${explain(error)}` };
    if (!isDeliberate(error)) return { breakdown: "crashed", detail: explain(error) };
    return { path: null, nanos: stopwatch.nanos, words: "an exception", detail: `it threw ${explain(error)}` };
  }
}

module.exports = { call, gridOf };
