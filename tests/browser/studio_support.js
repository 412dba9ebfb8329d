// Drives the studio under a real mouse and keys, in Debian's Chromium and Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";

import puppeteer from "puppeteer-core";

import { bin, inFolder } from "./support.js";

const BROWSERS = {
  chromium: { executablePath: "/usr/bin/chromium", args: ["--no-sandbox"] },
  firefox: { browser: "firefox", executablePath: "/usr/bin/firefox-esr" },
};

let browser, troubles;
export let page, server;

export const read = (name) => fs.readFileSync(inFolder(`game/${name}`));
export const textOf = (selector) => page.$eval(selector, (item) => item.value || item.textContent);
export const until = (condition, ...values) =>
  page.waitForFunction(condition, { polling: 20 }, ...values);
export const untilText = (selector, text) =>
  until(
    (s, t) => document.querySelector(`${s}:not([hidden])`)?.textContent.includes(t),
    selector,
    text,
  );
export const canvas = () => page.$$eval("canvas", (all) => all[1].toDataURL());
export const untilRedrawn = (old) =>
  until((url) => document.querySelectorAll("canvas")[1].toDataURL() !== url, old);

/** Waits until the stage shows the final look of all that the server has been asked. */
export const settled = () =>
  until(async () => {
    const { revision, is_building } = await (await fetch("state")).json();
    const { dataset, ariaBusy } = document.querySelector("#stage");
    return (
      dataset.finished === `${revision}` &&
      ariaBusy === "false" &&
      !is_building &&
      document.body.ariaBusy !== "true"
    );
  });

export async function pixelsOf(side) {
  const get = (all, i) =>
    all[i].getContext("2d").getImageData(0, 0, all[i].width, all[i].height).data.join();
  return Buffer.from((await page.$$eval("canvas", get, side)).split(","));
}

export async function chord(modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

export async function retype(selector, text) {
  await page.focus(selector);
  await chord("Control", "a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** A point of the last element that fits, by shares of its sides. */
export async function pointOn(selector, across, down) {
  const { x, y, width, height } = await (await page.$$(selector)).at(-1).boundingBox();
  return [Math.round(x + across * width), Math.round(y + down * height)];
}

/** Starts the studio in the folder `game`, or in `folder`, and opens its page. */
export async function start(words = [], folder = "game") {
  server = spawn(path.join(bin, "palkiln"), ["studio", "--no-open", ...words], {
    cwd: inFolder(folder),
  });
  const address = `${await once(server.stdout, "data")}`.trim();
  page.removeAllListeners("request");
  page.on("request", (request) => {
    if (!["http://127.0.0.1:", "data:"].some((own) => request.url().startsWith(own)))
      troubles.push(request.url());
  });
  await page.goto(address);
  await settled();
  await page.click("#play");
  await settled();
}

/** Drops files, given by their names, on the page. */
export function drop(contents) {
  const lists = Object.entries(contents).map(([name, bytes]) => [
    name,
    typeof bytes === "number" ? bytes : [...bytes],
  ]);
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  }, lists);
}

/** Runs each story, by its title, in each browser. */
export function tell(stories) {
  for (const [name, options] of Object.entries(BROWSERS)) {
    describe(name, () => {
      before(async () => (browser = await puppeteer.launch({ ...options, timeout: 120_000 })));
      after(() => browser.close());
      beforeEach(async () => {
        troubles = [];
        page = await browser.newPage();
        page.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
        page.on("pageerror", (error) => troubles.push(error.message));
        await page.setViewport({ width: 1024, height: 700 });
      });
      afterEach(async () => {
        server?.kill();
        await page.close();
        assert.deepEqual(troubles, []);
      });

      for (const [title, story] of Object.entries(stories)) test(title, story);
    });
  }
}
