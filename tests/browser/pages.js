// Opens the pages in Chromium and Firefox: node tests/browser/pages.js MAZEBENCH [SCREENSHOT_FOLDER]
// browsers.js says what it needs.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { CHROMIUM, FIREFOX, launch } = require("./browsers.js");

const NAME = '<b>&"x`y`';
const SMALLEST_TEXT = 10;
const PAGES = ["run", "heuristics", "defects", "named", "terrain", "thin"];
const [DESKTOP, PHONE] = [1200, 390];
// Firefox is slower to drive, so it opens only one page at the width of a phone.
const BROWSERS = [
  { ...CHROMIUM, onPhone: PAGES },
  { ...FIREFOX, onPhone: ["heuristics"] },
];
const [mazebench, screenshots] = process.argv.slice(2).map((argument) => path.resolve(argument));

function makePages(folder) {
  const run = (words, ...more) => execFileSync(mazebench, [...words.split(" "), ...more], { cwd: folder });
  run("generate --generator rooms --size 60x40 --out", `${NAME}.map`);
  const [solved] = JSON.parse(run("solve --json", `${NAME}.map`));
  const ends = [...solved.path[0], ...solved.path.at(-1)].join("\t");
  fs.writeFileSync(path.join(folder, "a.scen"), `version 1\n0\t${NAME}.map\t60\t40\t${ends}\t0\n`);
  run("run --scen a.scen --out named");
  run("run --sizes 16,32,64 --mazes 3 --out run");
  run("run --suite heuristics --generators dungeon --sizes 16 --densities 0.3 --mazes 4 --out heuristics");
  run("defects --mazes 3 --out defects");
  run("run --terrain --sizes 16 --mazes 1 --algorithms astar,jps --out terrain");
  const row = (y) => Array.from({ length: 512 }, (_, x) => (x % 33 === 32 && y > 8 ? "@" : ".")).join("");
  const rows = Array.from({ length: 512 }, (_, y) => row(y)).join("\n");
  fs.writeFileSync(path.join(folder, "thin.map"), `type octile\nheight 512\nwidth 512\nmap\n${rows}\n`);
  fs.writeFileSync(path.join(folder, "thin.scen"), "version 1\n0 thin.map 512 512 0 0 511 0 511\n");
  run("run --scen thin.scen --algorithms astar,bfs --out thin");
}

// In pixels on the screen, so a chart that is scaled down counts as small.
function smallestText() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const smallest = { page: Infinity, charts: Infinity };
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || element.getClientRects().length === 0) continue;
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    const kind = matrix ? "charts" : "page";
    smallest[kind] = Math.min(smallest[kind], size);
  }
  return smallest;
}

async function checkAgainstSummary(table, file) {
  const [header, ...lines] = fs.readFileSync(file, "utf8").trim().split("\n").map((line) => line.split(","));
  const summary = lines.map((line) => Object.fromEntries(header.map((name, column) => [name, line[column]])));
  const expected = summary.filter((row) => row.goal === "reachable");
  const shown = await table.evaluate((table) =>
    [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  assert.ok(expected.length > 100);
  assert.equal(shown.length, expected.length);
  const near = (a, b, slack, row) => assert.ok(Math.abs(a - b) <= slack, `${a} is not ${b} in ${row}`);
  shown.forEach((cells, place) => {
    const [generator, size, density, algorithm, queries, optimal, expansions, time] = cells;
    const row = expected[place];
    assert.deepEqual([generator, size, algorithm], [row.generator, `${row.width}x${row.height}`, row.algorithm]);
    assert.equal(queries, row.runs);
    near(parseFloat(density), 100 * row.density, 0.051, cells);
    near(parseFloat(optimal), 100 * row.optimal_share, 0.051, cells);
    if (row.expansions_median !== "" && row.expansions_median < 1e9) {
      assert.equal(expansions, Number(row.expansions_median).toLocaleString("en-US"));
    } else {
      const [digits, raised] = expansions.split("×10");
      const exponent = [...raised].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(digit)).join("");
      const log10 = row.expansions_median ? Math.log10(row.expansions_median) : row.log10_expansions_median;
      near(Math.log10(digits) + Number(exponent), log10, 0.025, cells);
    }
    const [amount, unit] = time.split(" ");
    if (row.time_ns_median === "") return assert.equal(time, "–");
    const nanos = amount * { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 }[unit];
    near(nanos, row.time_ns_median, 0.0051 * nanos, cells);
  });
}

// puppeteer's own $$eval makes a round trip for each element, which is too slow for a table or a chart.
const texts = (parent, selector) =>
  parent.evaluate((parent, selector) => {
    return [...parent.querySelectorAll(selector)].map((found) => found.textContent);
  }, selector);

const pageTexts = async (page, selector) => texts(await page.$("body"), selector);

// Sets an input's value as if the user had changed it.
const fill = (parent, value) =>
  parent.$eval("input", (input, value) => {
    input.value = value;
    input.dispatchEvent(new Event("input"));
  }, value);

const shownRows = (box) =>
  box.$eval("tbody", (body) =>
    [...body.rows].filter((row) => row.checkVisibility()).map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

// What the cells of a column sort by. A negative column is counted from the right.
const sortKeys = (box, column) =>
  box.$eval("tbody", (body, column) => {
    return [...body.rows].map((row) => [...row.cells].at(column).dataset.value ?? "");
  }, column);

async function checkLongTable(box) {
  const scroller = await box.$(".wide");
  for (const sign of [1, -1]) {
    await scroller.evaluate((scroller) => scroller.scrollTo(0, 2000));
    await box.$eval("th:last-child button", (button) => button.click());
    assert.equal(await scroller.evaluate((scroller) => scroller.scrollTop), 0, "sorting shows the top");
    const values = await sortKeys(box, -1);
    const known = values.filter(Boolean).toSorted((a, b) => sign * (a - b));
    assert.ok(known.length < values.length, "some times are blank");
    assert.deepEqual(values.slice(0, known.length), known);
  }
  const nameStaysInView = await scroller.evaluate((scroller) => {
    scroller.scrollTo(2000, 0);
    const parts = [scroller, scroller.querySelector("td"), scroller.querySelector("td:last-child")];
    const [frame, name, time] = parts.map((part) => part.getBoundingClientRect());
    return name.left >= frame.left - 1 && name.right <= time.left;
  });
  assert.ok(nameStaysInView, "the name stays beside the last figure");
}

async function checkFilter(box) {
  const rows = await shownRows(box);
  const expect = async (words, isWanted) => {
    const wanted = rows.filter(([generator, size, density, algorithm]) =>
      isWanted({ generator, size, density, algorithm }),
    );
    assert.ok(wanted.length > 0, words);
    await fill(box, words);
    assert.deepEqual(await shownRows(box), wanted, words);
    assert.deepEqual(await texts(box, "output"), [`${wanted.length} of ${rows.length} rows`]);
  };
  await expect("Dijkstra caves", (row) => row.generator === "caves" && row.algorithm === "dijkstra");
  for (const words of ["0.3", ".30", "30%", "30.0%", "30 %", "30"]) {
    await expect(words, (row) => row.density === "30.0%");
  }
  for (const words of ["64×64", "64x64", "64 X 64", "64x", "64"]) await expect(words, (row) => row.size === "64x64");
  await expect("0.3 16×16 bfs", (row) => row.density === "30.0%" && row.size === "16x16" && row.algorithm === "bfs");
  // Each of these is in some row, as a measurement or as a part of a number.
  for (const words of ["µs", "100%", "6", "6x16", rows[0].at(-1)]) {
    assert.ok(rows.some((row) => row.join(" ").includes(words)), words);
    await fill(box, words);
    assert.deepEqual(await shownRows(box), [], words);
  }
  await expect("", () => true);
}

// The controls are worked by keyboard, because a browser restores only what a user has entered.
async function checkBack(page, elsewhere) {
  await (await page.$("#settings input")).type("caves");
  await (await page.$(".replay input")).press("Home");
  await page.goto(elsewhere);
  await page.goBack();
  const { words, generators, frame, counter } = await page.evaluate(async () => {
    // A browser restores the controls a moment after the page has loaded.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const rows = [...document.querySelectorAll("#settings tbody tr")].filter((row) => !row.hidden);
    return {
      words: document.querySelector("#settings input").value,
      generators: [...new Set(rows.map((row) => row.cells[0].textContent))],
      frame: document.querySelector(".replay input").value,
      counter: document.querySelector(".replay output").value,
    };
  });
  assert.equal(generators.length, words === "caves" ? 1 : 4, `the filter says "${words}" and shows ${generators}`);
  assert.ok(counter.startsWith(`Step ${Number(frame).toLocaleString("en-US")} of`), `the slider is at ${frame} and the picture at ${counter}`);
}

async function checkControls(replay) {
  await fill(replay, "3");
  assert.match((await texts(replay, "output"))[0], /^Step 3 of [\d,]+$/);
  assert.match((await texts(replay, "figcaption"))[0], /3 expansions/);
  await replay.$eval("figure:last-child canvas", (canvas) => canvas.scrollIntoView({ block: "center" }));
  const top = await replay.$eval(".controls", (controls) => controls.getBoundingClientRect().top);
  assert.ok(top > -1, "the controls stay in view");
  // Too few cells are expanded by astar for its picture to be without plain floor.
  await (await replay.$("input")).press("End");
  const hasFloor = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, place) => red === 0xee && data[place + 1] === 0xf1 && data[place + 2] === 0xf6);
  };
  assert.ok(await replay.$eval("figure:last-child canvas", hasFloor), "only expanded cells are tinted");
}

async function checkSections(page) {
  const headings = await pageTexts(page, "h2");
  assert.equal(headings[0], "Findings");
  const targets = await page.$eval("nav", (nav) =>
    [...nav.children].map((link) => document.querySelector(link.hash).textContent),
  );
  assert.deepEqual(targets, headings, "each section has a link");
}

async function checkHeuristics(page) {
  const firstChart = await page.$eval("figure", (figure) => figure.getAttribute("aria-label"));
  assert.equal(firstChart, "Each algorithm compared with astar");
  const described = await pageTexts(page, "#algorithms + dl dt");
  const lines = await pageTexts(page, "#algorithms + dl dd");
  assert.deepEqual([described.length, new Set(lines).size], [10, 10], "each algorithm has a line of its own");
  const rows = await shownRows(await page.$("#heuristics ~ div"));
  const inadmissible = rows.filter((row) => row[1] === "no").map((row) => [row[0], row[2]]);
  assert.deepEqual(inadmissible, [["astar-by:manhattan", "42.9%"], ["astar-by:euclidean", "1.0%"]]);
  for (const row of rows.filter((row) => row[1] === "yes")) assert.equal(row[3], "100%", row[0]);
}

function countWalls(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
  const isWall = (x) => data[4 * x + 3] === 255 && data[4 * x + 2] < 0xd0;
  return Array.from({ length: canvas.width }, (_, x) => isWall(x) && !isWall(x - 1)).filter(Boolean).length;
}

async function checkReplays(page, name) {
  const replays = await page.$$(".replay");
  assert.ok(replays.length >= 2);
  for (const replay of replays) {
    const sliderChangesPicture = await replay.evaluate((replay) => {
      const [canvas, slider] = [replay.querySelector("canvas"), replay.querySelector("input")];
      const last = canvas.toDataURL();
      slider.value = 0;
      slider.dispatchEvent(new Event("input"));
      return canvas.toDataURL() !== last;
    });
    assert.ok(sliderChangesPicture, "the slider changes the picture");
  }
  const [first] = replays;
  assert.equal(/costs \d×/.test((await texts(first, ".legend"))[0]), name === "terrain");
  if (name === "thin") assert.equal(await first.$eval("canvas", countWalls), 15);
  if (name === "run") await checkControls(first);
  await fill(first, "0");
  await (await first.$(".play")).click();
  await page.waitForFunction(() => document.querySelector(".replay input").valueAsNumber > 1, { polling: 50 });
  await fill(first, "1");
}

async function checkText(page, name) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");
  const smallest = await page.evaluate(smallestText);
  for (const size of Object.values(smallest)) assert.ok(size >= SMALLEST_TEXT && size < 20, `text of ${size} px`);
  const text = await page.evaluate(() => document.body.innerText);
  assert.ok(!text.replaceAll(NAME, "").includes("`"), "backticks become code");
  const words = await pageTexts(page, "#glossary + dl dt");
  for (const word of ["expansion", "illegal", "teleport", "geometric mean"]) assert.ok(words.includes(word), word);
  if (name === "run" || name === "defects") {
    assert.match(text.slice(text.indexOf("notes")), /^notes”, which are one learner's study notes/);
  }
  if (name === "named") {
    assert.ok(text.includes(`Query 0 of ${NAME}.map`));
    assert.ok((await pageTexts(page, "svg text")).some((text) => text.trim() === `${NAME}.map`));
    assert.ok(!(await pageTexts(page, "b")).some((text) => text.includes('"x')));
  }
}

async function checkSorting(table) {
  await (await table.$("th:nth-child(3) button")).click();
  assert.equal(await table.$eval("th:nth-child(3)", (heading) => heading.getAttribute("aria-sort")), "ascending");
  const values = (await sortKeys(table, 2)).map(Number);
  assert.deepEqual(values, values.toSorted((a, b) => a - b));
}

async function checkPage(page, folder, name, screenshot) {
  const address = (name) => pathToFileURL(path.join(folder, name, "report.html")).href;
  await page.goto(address(name));
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  await checkText(page, name);
  await checkSections(page);
  await checkReplays(page, name);
  if (name === "heuristics") await checkHeuristics(page);
  await checkSorting(await page.$("table.sortable"));
  if (name === "run") {
    assert.ok((await texts(await page.$(".findings"), "code")).includes("mazebench defects"));
    await page.click("#settings summary");
    await checkAgainstSummary(await page.$("#settings table"), path.join(folder, name, "summary.csv"));
    await checkFilter(await page.$("#settings .long"));
    await checkLongTable(await page.$("#settings .long"));
    await checkBack(page, address("terrain"));
  }
}

async function checkInBrowser({ onPhone, ...options }, folder) {
  const browser = await launch(options);
  try {
    const page = await browser.newPage();
    const troubles = [];
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
    for (const width of [DESKTOP, PHONE]) {
      await page.setViewport({ width, height: 900 });
      for (const name of width === PHONE ? onPhone : PAGES) {
        const label = `${name}-${width}-${options.browser}`;
        try {
          await checkPage(page, folder, name, screenshots && path.join(screenshots, `${label}.png`));
          assert.deepEqual(troubles.splice(0), []);
          console.log(`${label}: ok`);
        } catch (error) {
          console.error(`${label}:`, error);
          process.exitCode = 1;
        }
      }
    }
  } finally {
    await browser.close();
  }
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mazebench-"));
  try {
    makePages(folder);
    await Promise.all(BROWSERS.map((browser) => checkInBrowser(browser, folder)));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

main();
