// Takes the picture of `mazebench play` for the README: node scripts/play-picture.js MAZEBENCH PICTURE
// tests/browser/browsers.js says what it needs.
"use strict";

const path = require("node:path");
const { CHROMIUM, launch } = require("../tests/browser/browsers.js");
const { play } = require("../tests/browser/playing.js");

const [mazebench, picture] = process.argv.slice(2).map((argument) => path.resolve(argument));

async function main() {
  const browser = await launch(CHROMIUM);
  try {
    await play(browser, { mazebench, viewport: { width: 1366, height: 768, deviceScaleFactor: 1.5 } }, async (page) => {
      await page.hover(".open-list tbody tr:nth-child(3)");
      await page.waitForSelector(".inspector .values");
      await page.screenshot({ path: picture });
    });
  } finally {
    await browser.close();
  }
}

main();
