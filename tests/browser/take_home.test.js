// The commands and tables that the comparison page offers must give the pixels that it shows.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { choose, open, pixels, right } from "./report_support.js";
import { inFolder, shell, walk } from "./support.js";

const freedoom = "/usr/share/games/doom/freedoom2.wad";
const SHADE = 13;
fs.copyFileSync(path.join(walk, "walk_d1_0001.png"), inFolder("cat.png"));

/** Lights a TEX as an engine would. Its header has the key at 6 and the width at 8. */
function lit(name, palette, { phases = 1, firstRow = 0 }) {
  const tex = fs.readFileSync(inFolder(`out/right/converted/${name}`));
  const [width, key] = [tex.readUInt16LE(8), tex[6]];
  const table = fs.readFileSync(inFolder("out/right/colormap.bin"));
  const colors = shell(`palkiln palette convert ${palette} --format raw -o -`);
  const rgba = [...tex.subarray(24)].flatMap((index, i) => {
    const phase = ((i % width) + Math.floor(i / width)) % phases;
    const entry = table[(firstRow + phase * 32 + SHADE) * 256 + index];
    return index === key ? [0, 0, 0, 0] : [...colors.subarray(3 * entry, 3 * entry + 3), 255];
  });
  return Buffer.from(rgba);
}

async function copied(page, what) {
  await right(page, `button:text("Copy the ${what}")`).click();
  await right(page, `button[data-said=copied]:text("Copy the ${what}")`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function expectSamePixels(page, name, palette, { input = "", ...layout } = {}) {
  const shown = await pixels(page);
  assert.ok(shown.includes(0) && shown.includes(255));
  fs.writeFileSync(inFolder("palkiln.toml"), await copied(page, "tables"));
  for (const line of [`{\n${await copied(page, "commands")}} ${input}`, "palkiln build"]) {
    fs.rmSync(inFolder("out"), { recursive: true, force: true });
    fs.rmSync(inFolder(".palkiln"), { recursive: true, force: true });
    shell(line);
    assert.ok(shown.equals(lit(name, palette, layout)), line);
  }
}

test("with many options, odd names and a skipped file", async () => {
  fs.mkdirSync(inFolder("-my art"));
  fs.copyFileSync(inFolder("cat.png"), inFolder(`-my art/it's "x".png`));
  fs.writeFileSync(inFolder("-my art/broken.png"), "");
  shell(`palkiln compare './-my art' --skip 'bro*' -p desert --hue-shift 25 --sharpen 0.5 --origin=-3,5 \\
         --outline 95 --shade-into 1-15:64-79 --light ffe0c0 -o rich.html`);
  const page = await open("rich.html", `#shade=${SHADE}`);
  await expectSamePixels(page, `it's "x".tex`, "desert");
  for (const [key, value] of Object.entries({
    metric: "oklab",
    dither: "pattern",
    shift: "32",
    detail: "0",
    into: "off",
    phases: "2",
  })) {
    await choose(page, { [`right.${key}`]: value });
    assert.equal(await page.inputValue(`[name="right.${key}"]`), value);
    await expectSamePixels(page, `it's "x".tex`, "desert", { phases: key === "phases" ? 2 : 1 });
  }
});

test("a picture with holes on a Doom palette, from standard input", async () => {
  shell(`palkiln compare - -p ${freedoom} -o doom.html < cat.png`);
  fs.copyFileSync(inFolder("cat.png"), inFolder("picture.png"));
  const page = await open("doom.html", `#shade=${SHADE}&right.dither=diffusion`);
  await expectSamePixels(page, "picture.tex", freedoom, { input: "< cat.png" });
});

test("a TEX against another palette, under an engine's rules", async () => {
  shell("palkiln convert cat.png -p desert -o made.tex");
  shell("palkiln compare made.tex -p desert --against vga --engine quake -o tex.html");
  const page = await open("tex.html", `#shade=${SHADE}&right.dither=bayer`);
  await expectSamePixels(page, "made.tex", "vga", { firstRow: 31 });
  await choose(page, { "right.phases": "2" });
  await expectSamePixels(page, "made.tex", "vga", { phases: 2 });
});
