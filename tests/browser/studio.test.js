// The studio's controls, and the comparison page, under a real mouse and keys.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import {
  ONE_FILE,
  built,
  canvas,
  chord,
  drop,
  page,
  pixelsOf,
  pointOn,
  read,
  retype,
  server,
  settled,
  start,
  tell,
  textOf,
  until,
  untilRedrawn,
  untilText,
} from "./studio_support.js";
import { desert, inFolder, shell, walk } from "./support.js";

const ODD_NAME = '<img src=x onerror="throw 1">';

/** With `settings` at the top of its [[convert]], the project is built first. */
async function openStudio(settings = "") {
  shell("rm -rf game && palkiln init game");
  fs.copyFileSync(path.join(walk, "walk_d1_0001.png"), inFolder("game/renders/cat.png"));
  if (settings) {
    const project = `${read("palkiln.toml")}`.replace("\n[[convert]]\n", `$&${settings}`);
    fs.writeFileSync(inFolder("game/palkiln.toml"), project);
    shell("palkiln build game");
  }
  await start();
}

async function dragging() {
  await openStudio();
  const [saved, first] = [read("palette.toml"), await canvas()];
  await page.click(".ramp:nth-child(4) .name");
  await page.mouse.move(...(await pointOn("#hue", 0.3, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn("#hue", 0.7, 0.5)), { steps: 8 });
  await untilRedrawn(first);
  await page.mouse.up();
  await until(() => /^[2-6]...[89a]/.test(document.querySelector("#hex").value));
  await chord("Control", "z");
  await until(() => document.querySelector("#undo").disabled);
  await settled();
  assert.equal(await canvas(), first);

  await page.click("#redo");
  await untilRedrawn(first);
  await page.click("[data-subject=pictures]");
  await page.focus("#panes");
  for (let i = 0; i < 9; i++) await page.keyboard.press("]");
  await page.reload();
  await settled();
  const shown = await pixelsOf(1);
  assert.ok(read("palette.toml").equals(saved));
  await chord("Control", "s");
  await built();
  await untilText("#note", "The build made");
  const [colors, table] = [read("out/palette.pal"), read("out/colormap.bin")];
  assert.ok(!colors.equals(desert));
  const lit = [...read("out/sprites/cat.tex").subarray(24)].flatMap((index) =>
    index === 255
      ? [0, 0, 0, 0]
      : [...colors.subarray(3 * table[9 * 256 + index]).subarray(0, 3), 255],
  );
  assert.ok(shown.equals(Buffer.from(lit)));
}

async function pointing() {
  await openStudio();
  await page.click("[data-subject=colormap]");
  await until(() => document.querySelectorAll("canvas")[1].width === 512);
  await page.mouse.click(...(await pointOn("canvas", 35.5 / 256, 0.02)));
  await untilText("#part", "sand[3] (35)");
  assert.equal(await textOf("#hex"), desert.toString("hex", 105, 108));
  await page.hover(".ramp:nth-child(2) .name");
  const alphas = (await pixelsOf(1)).filter((_, i) => i % 8 === 3).subarray(0, 256);
  assert.deepEqual(
    [...alphas.keys()].filter((entry) => alphas[entry] === 255),
    [...Array(15).keys()].map((i) => i + 1),
  );
}

async function byKeyboard() {
  await openStudio();
  const first = await canvas();
  await page.keyboard.down("w");
  await untilRedrawn(first);
  await page.keyboard.up("w");
  await page.focus(".ramp:nth-child(3) .name");
  for (const key of ["Enter", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await untilText("#part", "beige[1]");
  await retype("#hex", "123456");
  await retype("[data-edit=name]", "<b>bone</b>");
  await untilText("#note", "starts with a letter");
  await retype("[data-edit=name]", "b<b>one");
  await untilText(".ramp:nth-child(3) .name", "b<b>one");
  await page.click("[data-panel=light]");
  await retype("#option-hue-shift", "25");
  await untilText("#command", "--hue-shift 25");
  await page.click("#save");
  await built();
  await untilText("#note", "The build made");
  assert.match(`${read("palette.toml")}`, /"b<b>one"\ncolors = \[\n {2}"f8eacc", "123456"/);
  assert.match(`${read("palkiln.toml")}`, /\nhue-shift = 25\n/);
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]),
    [1024, 700],
  );
}

const sprite = () => read("out/sprites/cat.tex").subarray(24);

async function save() {
  await until(() => !document.querySelector("#save").disabled);
  await page.click("#save");
  await built();
}

async function undoingBesideAnEditor() {
  await openStudio();
  await page.click(".ramp:nth-child(4) .name");
  await retype("#hex", "112233");
  await until(() => !document.querySelector("#undo").disabled);
  const table = '\n[[colormap]]\noutput = "out/an_hours_work.bin"\n';
  fs.appendFileSync(inFolder("game/palkiln.toml"), table);
  await page.click("#undo");
  await until(() => document.querySelector("#undo").disabled);
  await retype("#hex", "a0d070");
  await save();
  assert.ok(`${read("palkiln.toml")}`.endsWith(table));
  assert.ok(read("out/an_hours_work.bin").length > 0);
}

async function movingAndRenaming() {
  await openStudio('only = "32-47"\n');
  const [project, before] = [read("palkiln.toml"), sprite()];
  const movedBy = (step) => before.map((index) => (index === 255 ? index : index + step));
  await page.click(".ramp:nth-child(4) .name");
  await page.click("#lower");
  await save();
  assert.ok(sprite().equals(movedBy(16)));
  await page.click("#undo");
  await save();
  assert.ok(sprite().equals(before) && read("palkiln.toml").equals(project));

  // Indexed art keeps its indices, though its ramp has a new name and no longer looks the same.
  fs.copyFileSync(inFolder("game/out/sprites/cat.tex"), inFolder("game/renders/cat.tex"));
  fs.rmSync(inFolder("game/renders/cat.png"));
  await retype("[data-edit=name]", "lagoon");
  await untilText(".ramp:nth-child(4) .name", "lagoon");
  await page.mouse.click(...(await pointOn("#hue", 0.7, 0.5)));
  await settled();
  await save();
  assert.ok(sprite().equals(before) && !read("out/palette.pal").equals(desert));
}

async function inTrouble() {
  await openStudio();
  await drop({ [`${ODD_NAME}.png`]: fs.readFileSync(path.join(walk, "walk_d2_0001.png")) });
  await untilText("[name=clip]", ODD_NAME);
  await page.select("#split", "classic");
  await untilText(".caption", "Classic");
  await settled();
  assert.ok(!(await pixelsOf(0)).equals(await pixelsOf(1)));
  const good = await canvas();
  fs.writeFileSync(inFolder("game/palette.toml"), '[[ramp]]\nname = "<img src=x>"');
  await untilText("#trouble", "palette.toml: line 2");
  assert.equal((await page.$$("img")).length, 0);
  server?.kill();
  if (!ONE_FILE) await untilText("#trouble", "has gone");
  assert.equal(await canvas(), good);
}

async function comparing() {
  await page.setViewport({ width: 600, height: 600 });
  await page.goto(pathToFileURL(inFolder("report.html")).href);
  await untilText("#verdict", "is closer");
  await page.click("#presets button:nth-child(4)");
  await untilText("#verdict", "flicker");
  assert.equal(await textOf("#differences"), "Only the dither differs between the sides.");
  await page.select("[name=subject]", "colormap");
  await page.select('[name="right.phases"]', "2");
  await page.focus("#panes");
  // About half of the cells mix two entries, so the probe walks until it meets one.
  await page.keyboard.press("ArrowUp");
  await untilText(".readout:nth-of-type(3)", "index");
  for (let step = 0; !(await textOf(".readout:nth-of-type(3)")).includes(" and "); step++) {
    assert.ok(step < 100, "no cell has two entries");
    await page.keyboard.press("ArrowRight");
  }
  // The source is the true colour, whatever a side aims at.
  const source = await textOf(".readout");
  await page.select('[name="left.shift"]', "32");
  await until(() => document.body.textContent.includes("hue shift 32°"));
  assert.match(source, /^Source#[0-9a-f]{6}$/);
  assert.equal(await textOf(".readout"), source);
  await page.$eval("#stage", (stage) => stage.scrollIntoView());
  const [panes, probe] = await Promise.all(
    ["#panes", "#probe"].map(async (id) => (await page.$(id)).boundingBox()),
  );
  assert.ok(panes.y > -1 && probe.y >= panes.y + panes.height - 1 && probe.y + probe.height <= 601);
}

async function comparingMaterials() {
  await page.goto(pathToFileURL(inFolder("materials.html")).href);
  await untilText("#verdict", "keeps to its ramp");
  assert.equal(
    await textOf("#differences"),
    "Only the use of materials differs between the sides.",
  );
  const cellsOf = (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()));
  const rows = await page.$$eval("#figures tr", cellsOf);
  const [, byColor, byMaterial] = rows.find(([name]) => name === "wood");
  assert.ok(Number(byColor) < 100 && Number(byMaterial) === 100);
  assert.match(await textOf("#home .commands"), /--material.'\*=any'/);
}

shell(`palkiln compare ${walk}/../fennec -p desert -o materials.html`);
shell(`palkiln compare ${walk}/walk_d1_0001.png -p desert -o report.html`);

tell(
  {
    "a drag shows at once, is one step to undo, outlasts a reload, and is built as shown": dragging,
    "a pixel leads to its entry, and a ramp lights up its pixels": pointing,
    "the keyboard walks and edits, in a window of 1024 pixels": byKeyboard,
    "undo leaves what an editor has saved meanwhile": undoingBesideAnEditor,
    "settings and art follow a move, its undo after a save, and a rename": movingAndRenaming,
    "names stay text, and errors show over the last good view": inTrouble,
    ...(!ONE_FILE && {
      "the comparison's probe reads both phases and the source in a narrow window": comparing,
      "the comparison holds colour against material": comparingMaterials,
    }),
  },
  [undoingBesideAnEditor, movingAndRenaming, inTrouble],
);
