// Times how long the four panels of `mazebench play` take to follow a stroke: node scripts/play-speed.js MAZEBENCH
// Give it a release build. tests/browser/browsers.js says what else it needs.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { CHROMIUM, launch } = require("../tests/browser/browsers.js");
const { pixelOf, play } = require("../tests/browser/playing.js");

const STROKES = 21;
// For each side of the maze, the most milliseconds that the median stroke may take.
const TARGETS = new Map([[64, 50], [512, 500], [1024, Infinity]]);
const mazebench = path.resolve(process.argv[2]);

// In the page: from the next press of the mouse until the frame with the new searches has been drawn.
function startTimer() {
  window.timer = new Promise((resolve) => {
    const main = document.querySelector("main");
    const onPress = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (main.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(main, { attributeFilter: ["aria-busy"] });
    };
    addEventListener("pointerdown", onPress, { once: true, capture: true });
  });
}

// In milliseconds, the least first. Each stroke draws or removes one wall in the middle of the map.
async function timeStrokes(page, side) {
  const times = [];
  await page.mouse.move(...(await pixelOf(page, [side / 2, side / 2])));
  for (let stroke = 0; stroke < STROKES; stroke++) {
    await page.evaluate(startTimer);
    await page.mouse.down();
    times.push(await page.evaluate(() => window.timer));
    await page.mouse.up();
  }
  return times.sort((a, b) => a - b);
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mazebench-"));
  const browser = await launch(CHROMIUM);
  try {
    console.log("| Maze | Median | Slowest |\n|---|---|---|");
    for (const [side, target] of TARGETS) {
      const generate = `generate --generator random --density 0.3 --size ${side} --out maze.txt`;
      execFileSync(mazebench, generate.split(" "), { cwd: folder, stdio: "ignore" });
      await play(browser, { mazebench, folder, flags: ["maze.txt"] }, async (page) => {
        const times = (await timeStrokes(page, side)).map(Math.round);
        const median = times[(STROKES - 1) / 2];
        console.log(`| ${side}x${side} | ${median} ms | ${times.at(-1)} ms |`);
        if (median > target) {
          console.error(`At ${side}x${side}, the median misses the target of ${target} ms.`);
          process.exitCode = 1;
        }
      });
    }
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

main();
