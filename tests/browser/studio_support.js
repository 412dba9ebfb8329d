// Drives the studio under a real mouse and keys, in Debian's Chromium and Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { bin, inFolder, shell } from "./support.js";

/** The address of the studio in one file, if that is to be tested in place of the server. */
export const ONE_FILE = process.env.PALKILN_PAGE && pathToFileURL(process.env.PALKILN_PAGE).href;

export const BROWSERS = {
  // Only this build of Chromium lets a page write to a folder without a person's consent.
  chromium: ONE_FILE
    ? {
        executablePath: "/usr/bin/chromium-headless-shell",
        headless: "shell",
        args: ["--no-sandbox", "--enable-experimental-web-platform-features"],
      }
    : { executablePath: "/usr/bin/chromium", args: ["--no-sandbox"] },
  firefox: {
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": inFolder("downloads"),
    },
  },
};

const opensFolders = (name) => !ONE_FILE || name === "chromium";

let browser, profile, troubles;
export let page, server;
/** False where the studio works on a copy of the folder `game`, as the one file does in Firefox. */
export let seesFolder;

export const read = (name) => fs.readFileSync(inFolder(`game/${name}`));
export const textOf = (selector) => page.$eval(selector, (item) => item.value || item.textContent);
export const until = (condition, ...values) =>
  page.waitForFunction(condition, { polling: 20 }, ...values).catch(async (error) => {
    const says = await page.$$eval("header, #messages", (all) => all.map((part) => part.innerText));
    throw new Error(`${values} ${error.message}; the page says ${JSON.stringify(says)}`);
  });
export const untilText = (selector, text) =>
  until(
    (s, t) => document.querySelector(`${s}:not([hidden])`)?.textContent.includes(t),
    selector,
    text,
  );
export const canvas = () => page.$$eval("canvas", (all) => all[1].toDataURL());
export const untilRedrawn = (old) =>
  until((url) => document.querySelectorAll("canvas")[1].toDataURL() !== url, old);

/** Waits until the stage shows the final look of all that the studio has been asked. */
export const settled = () =>
  until(async (hasServer) => {
    const { dataset, ariaBusy } = document.querySelector("#stage");
    const { revision, is_building } = hasServer ? await (await fetch("state")).json() : dataset;
    return (
      dataset.finished === `${revision}` &&
      ariaBusy === "false" &&
      !is_building &&
      document.body.ariaBusy !== "true"
    );
  }, !ONE_FILE);

/** Waits for the build that a save has begun, until its files are in the folder `game`. */
export async function built() {
  await untilText("#note", "The build");
  await settled();
  if (!seesFolder) await download("game");
}

/** Unpacks what "Download zip" gives, as a new `folder`. */
export async function download(folder) {
  shell("rm -rf downloads && mkdir downloads");
  await page.click("#download");
  const isWhole = () => shell("unzip -tq downloads/*.zip >&2 && echo yes || true").length > 0;
  for (const end = Date.now() + page.getDefaultTimeout(); !isWhole(); ) {
    assert.ok(Date.now() < end, "no zip came");
    await new Promise((resume) => setTimeout(resume, 100));
  }
  shell(`rm -rf ${folder} && LC_ALL=C.UTF-8 unzip -q downloads/*.zip -d ${folder}`);
  await settled();
}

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

export async function newPage() {
  page = await profile.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
  page.on("pageerror", (error) => troubles.push(error.message));
  await page.setViewport({ width: 1024, height: 700 });
}

/** Opens the studio's page, which may ask for nothing that is not its own. */
export async function visit(address) {
  page.removeAllListeners("request");
  page.on("request", (request) => {
    const own = [ONE_FILE ? address : "http://127.0.0.1:", "data:", "blob:"];
    if (!own.some((one) => request.url().startsWith(one))) troubles.push(request.url());
  });
  await page.goto(address);
  await settled();
  await page.click("#play");
  await settled();
}

/** Drags a file or a folder from the disk onto the page, in Chromium. */
export async function dropFromDisk(name) {
  const session = await page.createCDPSession();
  const data = { items: [], files: [inFolder(name)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

export async function chooseZip(name) {
  await (await page.$("#zip-chooser")).uploadFile(inFolder(name));
}

export async function openZipOfGame() {
  shell("rm -f game.zip && cd game && /usr/bin/python3 -m zipfile -c ../game.zip .");
  if (fs.readdirSync(inFolder("game")).length > 0) await chooseZip("game.zip");
  else await page.$eval("#new-game", (button) => button.click());
  await untilText("#choose-project", "game");
  await settled();
}

/** Has the one file open the folder `game`, or in Firefox a zip of it. */
export async function openGame() {
  if (!seesFolder) return openZipOfGame();
  // No test can work the system's dialog, so the folder's handle comes from a drop.
  await page.evaluate(() => {
    const take = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      const handle = event.dataTransfer.items[0].getAsFileSystemHandle();
      window.showDirectoryPicker = () => handle;
    };
    addEventListener("drop", take, { capture: true, once: true });
  });
  await dropFromDisk("game");
  await page.click("#choose-project");
  await (await page.waitForSelector("#open-folder", { visible: true })).click();
  await page.mouse.move(0, 0); // Or the ramp that it rests on would light up.
  await untilText("#choose-project", "game");
  await settled();
}

/** Starts the studio on the folder `game`, and opens its page. A server starts in `folder`. */
export async function start(folder = "game") {
  if (ONE_FILE) return visit(ONE_FILE).then(openGame);
  server = spawn(path.join(bin, "palkiln"), ["studio", "--no-open"], { cwd: inFolder(folder) });
  await visit(`${await once(server.stdout, "data")}`.trim());
}

/** Ends the studio without a warning, and starts it again. */
export async function crashAndStart() {
  if (!ONE_FILE) {
    server.kill("SIGKILL");
    await once(server, "exit");
    return start();
  }
  const [old, viewport] = [page, page.viewport()];
  await newPage();
  await old.close();
  await page.setViewport(viewport);
  await visit(ONE_FILE);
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

export async function launchBrowser(name) {
  browser = await puppeteer.launch({ ...BROWSERS[name], timeout: 120_000 });
  seesFolder = opensFolders(name);
}

export const closeBrowser = () => browser.close();

/** A new page, in a profile that has stored nothing. */
export async function openProfile() {
  troubles = [];
  const downloadBehavior = { policy: "allow", downloadPath: inFolder("downloads") };
  profile = await browser.createBrowserContext({ downloadBehavior });
  await newPage();
}

export async function closeProfile() {
  server?.kill();
  await profile.close();
  assert.deepEqual(troubles, []);
}

/**
 * Runs each story, by its title, in each browser. The stories in `needFolder` have another program
 * change the studio's files.
 */
export function tell(stories, needFolder = []) {
  for (const name of Object.keys(BROWSERS)) {
    describe(name, () => {
      before(() => launchBrowser(name));
      after(closeBrowser);
      beforeEach(openProfile);
      afterEach(closeProfile);
      for (const [title, story] of Object.entries(stories)) {
        const lacksFolder = !opensFolders(name) && needFolder.includes(story);
        test(title, { skip: lacksFolder && "this browser opens no folder" }, story);
      }
    });
  }
}
