// Finds the path, or its length, in what a function returns.
"use strict";

// A longer result is a path, and not a path with its cost and other things beside it.
const MOST_PARTS = 6;

// The field in which a node holds the node before it has one of these in its name.
const PARENT = /parent|prev|from/i;

class NotAPath extends Error {}

// The two coordinates that a value holds, if `isCoordinate` accepts them.
function placeOf(value, isCoordinate) {
  if (typeof value === "string") return cellOf(value.match(/^(\d+)\D+(\d+)$/)?.slice(1).map(Number));
  if (value === null || typeof value !== "object") return null;
  // Glue sets the first on the nodes that it makes.
  const inner = value.grid_cell ?? value.position ?? value.pos ?? value.location ?? value.coords;
  if (inner) return placeOf(inner, isCoordinate);
  const named = [value.x ?? value.row ?? value.i, value.y ?? value.col ?? value.column ?? value.j];
  // Whatever its fields are named, an object is a cell if it holds just two numbers.
  const pair = Array.isArray(value) ? value : named[0] === undefined ? Object.values(value) : named;
  return pair.length === 2 && pair.every(isCoordinate) ? pair : null;
}

const cellOf = (value) => placeOf(value, Number.isInteger);
// A point of an any-angle path need not be whole.
const pointOf = (value) => placeOf(value, Number.isFinite);

// Whether going through it may run the user's code, as with a generator.
function isLazy(value) {
  if (typeof value !== "object" || typeof value?.[Symbol.iterator] !== "function") return false;
  const isStored = Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map;
  return !isStored && !cellOf(value);
}

// A generator returns its path, or yields its cells, or yields states of its search, of which the first or last is the path.
function ofYields(items, returned) {
  if (typeof returned === "object") return returned;
  return items.length > MOST_PARTS && !pointOf(items[0]) ? [items[0], items.at(-1)] : items;
}

// Pairs of a cell, as text, and what the value holds for it. Null unless it is a map or an object with cells for keys.
function entriesByCell(value) {
  const entries = value instanceof Map ? [...value] : Array.isArray(value) ? [] : Object.entries(value);
  return entries.length && entries.every(([key]) => cellOf(key)) ? entries.map(([key, held]) => [String(cellOf(key)), held]) : null;
}

function parentsIn(value) {
  const entries = value && typeof value === "object" ? entriesByCell(value) : null;
  return entries?.every(([, parent]) => !parent || cellOf(parent)) ? new Map(entries.map(([key, parent]) => [key, cellOf(parent)])) : null;
}

// It ends early where the links do. If they form a circle, it goes round once.
function pathInMap(parents, [start, goal]) {
  const cells = [goal];
  while (String(cells.at(-1)) !== String(start) && cells.length <= parents.size && parents.get(String(cells.at(-1)))) {
    cells.push(parents.get(String(cells.at(-1))));
  }
  return cells.length > 1 || String(start) === String(goal) ? cells.reverse() : null;
}

// From the start to a node that knows its parent.
function pathBehind(node) {
  const [link, nodes] = [Object.keys(node).find((name) => PARENT.test(name)), new Set()];
  for (; link && cellOf(node) && !nodes.has(node); node = node[link]) nodes.add(node);
  return nodes.size ? [...nodes].reverse().map(cellOf) : null;
}

// The cells in a result, which may hold a cost or the visited cells beside them.
function pathOf(result, takesLast, ends) {
  if (result === null || typeof result !== "object") return null;
  if ("path" in result) return pathOf(result.path, takesLast, ends);
  if (Array.isArray(result) && result.every(pointOf)) return result.map(pointOf);
  if (parentsIn(result)) return pathInMap(parentsIn(result), ends);
  if (pathBehind(result)) return pathBehind(result);
  const values = Object.values(result);
  const lists = values.filter((part) => part === null || Array.isArray(part));
  const parts = lists.length ? lists : values.filter(parentsIn);
  // It is a map of parents in which nothing was entered.
  if (!values.length && !result.size) return null;
  if (!parts.length || parts.length > MOST_PARTS) throw new NotAPath("it returned something that is not a list of cells");
  return pathOf(parts.at(takesLast ? -1 : 0), takesLast, ends);
}

// The first number in a result, or the goal's entry in a map or a table of distances.
function lengthOf(result, goal) {
  if (result === null || typeof result !== "object") return Number.isFinite(result) ? result : null;
  if (entriesByCell(result)) return lengthOf(new Map(entriesByCell(result)).get(String(goal)), goal);
  if (Array.isArray(result) && result.every(Array.isArray)) return lengthOf(result[goal[0]]?.[goal[1]], goal);
  return Object.values(result).find(Number.isFinite) ?? null;
}

module.exports = { MOST_PARTS, NotAPath, cellOf, isLazy, lengthOf, ofYields, pathOf };
