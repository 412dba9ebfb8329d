// Whole jobs in the studio, with no waiting between actions. Each ends by holding the built files
// against what was shown.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import {
  built,
  chord,
  crashAndStart,
  drop,
  page,
  pixelsOf,
  pointOn,
  read,
  retype,
  settled,
  start,
  tell,
  textOf,
  until,
  untilText,
} from "./studio_support.js";
import { inFolder, shell, walk } from "./support.js";

const EXAMPLE = path.join(walk, "../..");
const FENNEC = path.join(walk, "../fennec/fennec_walk_d0_0001.png");
const CAT = path.join(walk, "walk_d1_0001.png");
const SHADE = 9;

const valueOf = (selector) => page.$eval(selector, (field) => field.value);
// The rows move whenever an answer comes, so a pointer could miss one.
const chooseRamp = (name) => page.$eval(`.ramp .name[title="${name}"]`, (row) => row.click());

async function choose(selector, value) {
  await until(
    (s, v) => [...document.querySelector(s).options].some((one) => one.value === v),
    selector,
    value,
  );
  await page.select(selector, value);
}

/** Saves, and requires that some texture in `folder`, lit by the built files, is the picture on show. */
async function expectBuiltAsShown(folder, colormap = "out/colormap.bin", button = "#save") {
  await page.$eval(
    "[name=shade]",
    (slider, value) => Object.assign(slider, { value }).oninput(),
    SHADE,
  );
  await settled();
  const pixels = await pixelsOf(1);
  const shown = pixels.filter((_, i) => i % 4 !== 3 && pixels[i - (i % 4) + 3] !== 0);
  await page.click(button);
  await untilText("#note", "The build made");
  await built();
  assert.ok(await page.$eval("#problem", (box) => box.hidden), await textOf("#trouble"));
  const [colors, table] = [read("out/palette.pal"), read(colormap)];
  const lit = (tex) =>
    [...tex.subarray(24)]
      .filter((index) => !(tex[5] & 2) || index !== tex[6])
      .flatMap((index) => [...colors.subarray(3 * table[SHADE * 256 + index]).subarray(0, 3)]);
  const names = fs.readdirSync(inFolder(`game/${folder}`)).filter((name) => name.endsWith(".tex"));
  assert.ok(
    shown.length > 0 &&
      names.some((name) => shown.equals(Buffer.from(lit(read(`${folder}/${name}`))))),
  );
}

async function fromNothing() {
  shell("rm -rf game && mkdir game");
  await start();
  await untilText("#welcome", "no pictures yet");
  await drop({
    "cat.png": fs.readFileSync(CAT),
    "notes.txt": Buffer.from("To do."),
    "big.png": 39 << 20,
  });
  await untilText("#refusals", "big.png: it has 39 MB, and the page takes at most 32");
  assert.match(await textOf("#refusals pre"), /^notes.txt: it is no picture/);
  await page.click("#refusals button");
  await until(() => document.querySelector("[name=clip]").value === "cat (tried)");
  await page.click("#keep");
  await until(() => document.querySelector("[name=clip]").value === "cat");
  await page.click("#fit-palette");
  await untilText("#title", "fitted.toml");
  await expectBuiltAsShown("out/sprites", "out/colormap.bin", "#start");
  assert.ok(read("renders/cat.png").equals(fs.readFileSync(CAT)));
}

async function aSecondTeam() {
  shell(`rm -rf game && palkiln init game && cp ${FENNEC} game/renders/fox.png`);
  fs.appendFileSync(
    inFolder("game/palkiln.toml"),
    '[[atlas]]\ninput = "renders"\noutput = "out/atlas.json"\n',
  );
  await start();
  await page.click("[data-subject=pictures]");
  await page.select("#split", "source");
  await settled();
  assert.ok(!(await pixelsOf(0)).equals(await pixelsOf(1)));
  await page.mouse.click(...(await pointOn("canvas", 0.5, 46.5 / 64)));
  await untilText("#material", "cloth");
  await page.select("#tie", "cactus");
  await retype("[data-setting=tones]", "4");
  await page.select("[data-setting=outline]", "ramp");
  await page.click("[data-setting=lines]");
  await untilText("#note", "This changes out/sprites, out/atlas.json");
  await page.click("#outputs p:last-child input");
  await page.select("#swap-from", "cactus");
  await page.select("#swap-to", "blood");
  await expectBuiltAsShown("out/sprites");
  const project = `${read("palkiln.toml")}`;
  assert.deepEqual(
    ["cloth=cactus", "tones = 4", "lines = true", "cactus:blood"].map(
      (text) => project.split(text).length - 1,
    ),
    [2, 2, 2, 1],
  );
  assert.ok(
    read("out/sprites/fox.tex")
      .subarray(24)
      .some((index) => index >= 128 && index < 144),
  );
}

async function reshapingTheExample() {
  shell(
    `rm -rf game && mkdir -p game/renders/walk && cp -r ${EXAMPLE}/recipes game && cp ${CAT} game/renders/walk`,
  );
  fs.writeFileSync(
    inFolder("game/palkiln.toml"),
    `palette = "desert"\nfullbright = "152-155"\ndither = "pattern"
[[palette-convert]]\noutput = "out/palette.pal"
[[colormap]]\noutput = "out/colormap.bin"
[[colormap]]\noutput = "out/fog.bin"\nfade = "8090b0"
[[convert]]\ninput = "renders/walk"\noutput = "out/sprites"
[[compose]]\ninput = "recipes"\noutput = "out/walls"\n`,
  );
  await start("game/renders");
  await chooseRamp("fire");
  await page.click("#raise");
  await page.click("#raise");
  await chooseRamp("sand");
  await retype("[data-edit=name]", "dune");
  await page.mouse.click(...(await pointOn("#lightness", 0.4, 0.5)));
  await page.$eval("#add", (button) => button.click());
  await page.$eval("#add", (button) => button.click());
  await choose("[name=clip]", "walk_d1_0001");
  await page.click("[data-panel=sprite]");
  await until(() => document.querySelector("#dither").value === "pattern");
  await page.select("#dither", "none");
  await page.click("[data-panel=light]");
  await page.select("#colormaps", await page.$eval("#colormaps", (list) => list.options[1].value));
  await page.click("#option-art");
  await choose("[name=clip]", "door_red");
  await expectBuiltAsShown("out/walls", "out/fog.bin");
  const project = `${read("palkiln.toml")}`;
  assert.match(
    project,
    /fullbright = "128-131"[^]*art = \["renders\/walk", "out\/walls"\][^]*dither = "none"/,
  );
  assert.match(`${read("recipes/sandstone.toml")}`, /ramp = "dune/);
}

async function afterACrash() {
  shell(`rm -rf game && palkiln init game && cp ${CAT} game/renders/cat.png`);
  await page.setViewport({ width: 600, height: 600 });
  await start();
  await chooseRamp("grey");
  for (const [slider, share] of [
    ["#hue", 0.4],
    ["#chroma", 0.3],
  ]) {
    await page.$eval(slider, (field) => field.scrollIntoView({ block: "center" }));
    await page.mouse.click(...(await pointOn(slider, share, 0.5)));
  }
  await retype("[data-edit=name]", "moss");
  await untilText(".ramp:nth-child(2) .name", "moss");
  await settled();
  const hex = await valueOf("#hex");
  assert.ok(
    hex.slice(2, 4) > hex.slice(0, 2) && hex.slice(2, 4) > hex.slice(4),
    `${hex} is no green`,
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 600);

  await crashAndStart();
  await page.click("#restore");
  await untilText(".ramp:nth-child(2) .name", "moss");
  await page.focus("#panes");
  for (const key of ["p", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  await untilText("#part", "[");
  await page.click("[data-subject=pictures]");
  await chord("Control", "z");
  await chord("Control", "y");
  await expectBuiltAsShown("out/sprites");
  assert.match(`${read("palette.toml")}`, /name = "moss"/);
}

tell({
  "from an empty folder to a built game": fromNothing,
  "a sprite gets its ramps, its lines and a second team": aSecondTeam,
  "ramps move, are renamed and are added under recipes, from a subfolder": reshapingTheExample,
  "edits in a narrow window outlast the program": afterACrash,
});
