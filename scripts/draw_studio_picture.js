// Takes docs/pictures/studio.png, in the example project. Run scripts/test first.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

import puppeteer from "puppeteer-core";

import { bin, root } from "../tests/browser/support.js";

const server = spawn(path.join(bin, "palkiln"), ["studio", "--no-open"], {
  cwd: path.join(root, "docs/example"),
});
const address = `${await once(server.stdout, "data")}`.trim();
const browser = await puppeteer.launch({
  executablePath: "/usr/bin/chromium",
  args: ["--no-sandbox"],
});
const page = await browser.newPage();
await page.setViewport({ width: 1172, height: 758 });
await page.goto(address);
await page.waitForSelector("#lacking:not([hidden])");
await page.click("#play");
await page.click(".ramp:nth-child(4) .name");
await page.waitForSelector('#hue[max="360"]');
await page.mouse.move(0, 0);
await page.screenshot({ path: path.join(root, "docs/pictures/studio.png") });
await browser.close();
server.kill();
