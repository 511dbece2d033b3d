// Stands in for a browser, since a search that also draws can be checked without one.
"use strict";

const OF_A_BROWSER = ["document", "navigator", "location", "localStorage", "alert", "prompt", "$", "jQuery", "Image"];
const EVENTS = ["addEventListener", "requestAnimationFrame", "cancelAnimationFrame", "setInterval"];
// p5.js makes globals of these.
const OF_MATH = ["abs", "ceil", "floor", "max", "min", "pow", "random", "round", "sqrt"];

// It takes any use, and does nothing. `onCall` runs whenever it is called.
function standIn(onCall = () => {}) {
  const special = { [Symbol.iterator]: () => [].values(), [Symbol.toPrimitive]: () => 0, then: undefined };
  const call = () => (onCall(), nothing);
  const get = (_, key) => (Object.hasOwn(special, key) ? special[key] : nothing);
  const nothing = new Proxy(function () {}, { get, set: () => true, apply: call, construct: call });
  return nothing;
}

function doWithoutAScreen() {
  const nothing = standIn();
  for (const name of [...OF_A_BROWSER, ...EVENTS]) Object.defineProperty(globalThis, name, { value: nothing, writable: true });
  for (const name of OF_MATH) globalThis[name] = Math[name];
  globalThis.dist = (x1, y1, x2, y2) => Math.hypot(x2 - x1, y2 - y1);
  globalThis.window = new Proxy(globalThis, { get: (all, key) => (key in all ? all[key] : nothing) });
}

// A search that shows its progress pauses after each step.
function doWithoutPauses() {
  globalThis.setTimeout = (work, _delay, ...values) => setImmediate(work, ...values);
}

module.exports = { doWithoutAScreen, doWithoutPauses, standIn };
