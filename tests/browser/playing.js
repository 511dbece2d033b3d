// Starting `mazebench play`, and working its page as a user does.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");

const LAPTOP = { width: 1366, height: 768 };
// In milliseconds. A check of a solver is slow on a busy machine.
const PATIENCE = 120_000;

// Calls `use` with the page, and then ends the server.
async function play(browser, { mazebench, flags = [], folder, viewport = LAPTOP }, use) {
  const server = spawn(mazebench, ["play", "--no-open", ...flags], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const printed = once(server.stdout, "readable").then(() => server.stdout.read());
  const page = await browser.newPage();
  try {
    const address = await printed;
    if (!address) throw new Error(`mazebench play ${flags.join(" ")} did not start`);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport(viewport);
    await page.goto(String(address).trim());
    await settled(page);
    await use(page);
    if (errors.length > 0) throw errors[0];
  } finally {
    server.kill("SIGINT");
    await page.close();
  }
}

// Until the built-in searches have followed the latest change.
const settled = (page) => page.waitForSelector('main[aria-busy="false"]');

// The middle of a cell of the first panel, on the screen.
const pixelOf = (page, point) =>
  page.evaluate((point) => {
    const { left, top } = document.querySelector(".panel canvas").getBoundingClientRect();
    const [x, y] = viewer.camera.toScreen(point.map((part) => part + 0.5));
    return [left + x, top + y];
  }, point);

async function drag(page, from, to) {
  await page.mouse.move(...(await pixelOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)));
  await page.mouse.up();
  await settled(page);
}

module.exports = { drag, pixelOf, play, settled };
