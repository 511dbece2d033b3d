// Opens the pages in Chromium: node tests/browser/pages.js MAZEBENCH [SCREENSHOT_FOLDER]
// It needs playwright-core, and `chromium` on PATH or a browser's path in CHROMIUM.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const NAME = '<b>&"x';
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const [mazebench, screenshots] = process.argv.slice(2).map((argument) => path.resolve(argument));

function makePages(folder) {
  const run = (words, ...more) => execFileSync(mazebench, [...words.split(" "), ...more], { cwd: folder });
  run("generate --generator rooms --size 60x40 --out", `${NAME}.map`);
  const [solved] = JSON.parse(run("solve --json", `${NAME}.map`));
  const ends = [...solved.path[0], ...solved.path.at(-1)].join("\t");
  fs.writeFileSync(path.join(folder, "a.scen"), `version 1\n0\t${NAME}.map\t60\t40\t${ends}\t0\n`);
  run("run --scen a.scen --out named");
  run("run --sizes 16,32,64 --mazes 3 --out run");
  run("defects --mazes 3 --out defects");
}

async function checkPage(browser, folder, name, width) {
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  const troubles = [];
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
  await page.goto(pathToFileURL(path.join(folder, name, "report.html")).href);
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}-${width}.png`), fullPage: true });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");

  const replays = await page.locator(".replay").all();
  assert.ok(replays.length >= 2);
  for (const replay of replays) {
    const picture = () => replay.locator("canvas").first().evaluate((canvas) => canvas.toDataURL());
    const last = await picture();
    await replay.locator("input").fill("0");
    assert.notEqual(await picture(), last, "the slider changes the picture");
  }
  if (name === "run") {
    // Too few cells are expanded by astar for any row of its picture to be without plain floor.
    await replays[0].locator("input").press("End");
    const hasFloor = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, 1).data.includes(0xf3);
    assert.ok(await replays[0].locator("canvas").last().evaluate(hasFloor), "only expanded cells are tinted");
  }
  await replays[0].getByText("Play").click();
  await page.waitForFunction(() => document.querySelector(".replay input").valueAsNumber > 1);

  const table = page.locator("table.sortable").first();
  await table.locator("th").nth(1).click();
  const values = await table.locator("td:nth-child(2)").evaluateAll((cells) => cells.map((c) => +c.dataset.value));
  assert.deepEqual(values, values.toSorted((a, b) => a - b));

  if (name === "named") {
    assert.ok((await page.innerText("body")).includes(`Query 0 of ${NAME}.map`));
    assert.ok((await page.locator("svg text").allTextContents()).some((text) => text.trim() === `${NAME}.map`));
    assert.equal(await page.locator("b", { hasText: '"x' }).count(), 0);
  }
  assert.deepEqual(troubles, []);
  console.log(`${name} at ${width} px: ok`);
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mazebench-"));
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });
  try {
    makePages(folder);
    for (const name of ["run", "defects", "named"]) {
      for (const width of [1200, 390]) await checkPage(browser, folder, name, width);
    }
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

main();
