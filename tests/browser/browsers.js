// Starting the browsers. They need `chromium` and `firefox-esr` on PATH, or their paths in CHROMIUM and FIREFOX.
// NODE_PATH must lead to the version of puppeteer-core that .ci/run installs, because later ones send commands that
// Firefox 140 does not know.
"use strict";

const { execFileSync } = require("node:child_process");
const puppeteer = require("puppeteer-core");

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

const CHROMIUM = {
  browser: "chrome",
  program: process.env.CHROMIUM ?? "chromium",
  // Chromium does not start as root with its sandbox. Without its cache of whole pages, Back loads the page anew.
  args: ["--no-sandbox", "--disable-back-forward-cache", ...QUIET],
};

const FIREFOX = {
  browser: "firefox",
  program: process.env.FIREFOX ?? "firefox-esr",
  extraPrefsFirefox: { "browser.sessionhistory.max_total_viewers": 0 },
};

function launch({ program, ...options }) {
  return puppeteer.launch({ executablePath: execFileSync("which", [program]).toString().trim(), ...options });
}

module.exports = { CHROMIUM, FIREFOX, launch };
