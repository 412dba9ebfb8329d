// Drives the comparison page in Debian's Chromium.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";

import { inFolder, launch } from "./support.js";

const troubles = [];
let browser;

before(async () => (browser = await launch()));
afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(() => browser.close());

export async function settled(page) {
  for (const part of ["#stage", "#figures"])
    await page.waitForSelector(`${part}[aria-busy="false"]`);
}

/** Fails the test on any error in the page, and on any request for another file. */
export async function open(name, address = "", options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ offline: true, permissions, ...options });
  const url = pathToFileURL(inFolder(name)).href;
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
  await page.goto(url + address);
  await settled(page);
  return page;
}

export const right = (page, selector) => page.locator(selector).last();

export async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices))
    await page.selectOption(`[name="${name}"]`, value);
  await settled(page);
}

export async function pixels(page, side = 1) {
  await settled(page);
  const read = (c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data.join();
  return Buffer.from((await page.locator(".pane canvas").nth(side).evaluate(read)).split(","));
}
