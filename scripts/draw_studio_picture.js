// Takes docs/pictures/studio.png from the studio in one file. Run scripts/test-web first.

import path from "node:path";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { root } from "../tests/browser/support.js";

const browser = await puppeteer.launch({
  executablePath: "/usr/bin/chromium",
  args: ["--no-sandbox"],
});
const page = await browser.newPage();
await page.setViewport({ width: 1172, height: 758 });
await page.goto(pathToFileURL(path.join(root, "build/web/palkiln.html")).href);
await page.waitForSelector("#lacking:not([hidden])");
await page.click("#play");
await page.click(".ramp:nth-child(4) .name");
await page.waitForSelector('#hue[style*="gradient"]');
await page.mouse.move(0, 0);
await page.screenshot({ path: path.join(root, "docs/pictures/studio.png") });
await browser.close();
