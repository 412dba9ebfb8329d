// The HTML report, in Debian's Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { desert, inFolder, launch, shell, walk } from "./support.js";

const oddName = '<b>&"x.png';
const troubles = [];
let browser;

const drawn = (page) => page.waitForSelector('main[aria-busy="false"]');
const right = (page, selector) => page.locator(selector).last();

async function open(name) {
  const page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url().endsWith(name) || troubles.push(request.url()));
  await page.goto(pathToFileURL(inFolder(name)).href);
  await drawn(page);
  return page;
}

const pixels = (page) =>
  right(page, ".pane canvas").evaluate((c) => [
    ...c.getContext("2d").getImageData(0, 0, c.width, c.height).data,
  ]);

before(async () => {
  browser = await launch();
  fs.mkdirSync(inFolder("art"));
  fs.copyFileSync(path.join(walk, "walk_d1_0001.png"), inFolder(`art/${oddName}`));
  fs.copyFileSync(path.join(walk, "walk_d2_0001.png"), inFolder("art/z<!--<script>{{data}}.png"));
  shell("palkiln compare art -p desert --against vga --hue-shift 25 --sharpen 0.5 -o report.html");
});

afterEach(() => assert.deepEqual(troubles.splice(0), []));

after(() => browser.close());

test("a file's name stays text", async () => {
  const page = await open("report.html");
  assert.equal(await page.textContent("#frame-name"), `1 of 2: ${oddName}`);
  assert.equal(await page.locator("b").count(), 0);
});

test("the command lines on show give the pixels on show", async () => {
  const page = await open("report.html");
  for (const [name, value] of Object.entries({
    palette: "desert",
    metric: "oklab",
    solver: "nearest",
    dither: "pattern",
  })) {
    await right(page, `select[name=${name}]`).selectOption(value);
  }
  await page.fill("#light", "13");
  await drawn(page);
  shell(await right(page, ".commands").textContent());
  const indices = fs.readFileSync(inFolder('out/<b>&"x.tex')).subarray(24);
  const row = fs.readFileSync(inFolder("out/colormap.bin")).subarray(13 * 256);
  const expected = [...indices].flatMap((i) =>
    i === 255 ? [0, 0, 0, 0] : [...desert.subarray(3 * row[i], 3 * row[i] + 3), 255],
  );
  assert.deepEqual(await pixels(page), expected);

  await page.selectOption("#view", "side");
  await page.fill("#zoom", "3");
  await right(page, ".pane").hover({ position: { x: 3 * 64 + 1, y: 3 * 60 + 1 } });
  const index = indices[60 * 128 + 64];
  const hex = desert.toString("hex", 3 * row[index], 3 * row[index] + 3);
  assert.match(
    await right(page, ".readout").textContent(),
    new RegExp(`^64,60: index ${index}, shaded ${row[index]}, #${hex}`),
  );
});

test("the page's error agrees with the program's", async () => {
  const figures = JSON.parse(shell("palkiln compare art/*x.png -p desert -o one.html --json"));
  const page = await open("one.html");
  const shown = (await right(page, ".error").textContent()).match(/([\d.]+) as shown/)[1];
  assert.ok(
    Math.abs(shown - figures.variants.find((v) => v.name === "oklab-tuned").mean_de2000) < 0.01,
  );
});

test("the wipe shows each side in turn, unsmoothed", async () => {
  const page = await open("report.html");
  const shots = [];
  for (const position of ["0", "100"]) {
    await page.fill("#wipe", position);
    shots.push(await page.locator("#panes").screenshot());
  }
  assert.notDeepEqual(shots[0], shots[1]);
  assert.equal(
    await right(page, ".pane canvas").evaluate((c) => getComputedStyle(c).imageRendering),
    "pixelated",
  );
});

test("the keyboard reaches everything", async () => {
  const page = await open("report.html");
  const reached = new Set();
  while (!reached.has("stage")) {
    await page.keyboard.press("Tab");
    reached.add(
      await page.evaluate(() => document.activeElement.id || document.activeElement.name),
    );
  }
  for (const id of ["palette", "dither", "view", "wipe", "zoom", "light", "heat", "play", "frame"])
    assert.ok(reached.has(id), id);
  const plain = await pixels(page);
  await page.keyboard.press("h");
  await drawn(page);
  assert.notDeepEqual(await pixels(page), plain);
  for (const key of ["]", ".", "ArrowUp"]) await page.keyboard.press(key);
  await drawn(page);
  assert.equal(await page.textContent("#light-value"), "1 of 32");
  assert.match(await page.textContent("#frame-name"), /^2 of 2/);
  assert.match(await right(page, ".readout").textContent(), /^64,64: index \d+/);
});

test("500 frames play", async () => {
  fs.mkdirSync(inFolder("long"));
  const frames = fs.readdirSync(walk);
  for (let i = 0; i < 500; i++)
    fs.symlinkSync(path.join(walk, frames[i % frames.length]), inFolder(`long/${i}.png`));
  shell("palkiln compare long -p desert --scale 0.25 -o long.html");
  const page = await open("long.html");
  await page.fill("#frame", "497");
  await page.click("#play");
  await page.locator("#frame-name", { hasText: /^\d of 500/ }).waitFor();
  assert.ok((await pixels(page)).some((byte) => byte !== 0));
});

test("without pictures it shows the colormaps", async () => {
  shell("palkiln compare -p desert -o tables.html");
  const page = await open("tables.html");
  assert.equal(await page.isVisible("#pictures"), false);
  assert.match(await right(page, "dl").textContent(), /brighter steps0/);
  assert.doesNotMatch(await page.locator("dl").first().textContent(), /brighter steps0/);
});
