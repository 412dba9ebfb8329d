// What only the studio in one file does. Its builds are held against the native program's.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

import {
  ONE_FILE,
  built,
  chooseZip,
  download,
  drop,
  dropFromDisk,
  newPage,
  page,
  pixelsOf,
  read,
  retype,
  settled,
  start,
  tell,
  textOf,
  until,
  untilText,
  visit,
} from "./studio_support.js";
import { inFolder, root, shell, walk } from "./support.js";

const CAT = path.join(walk, "walk_d1_0001.png");
const FORMATS = path.join(root, "tests/data/formats");

/** Builds a copy of `folder` from nothing with the native program, and requires the same files. */
function expectNativeBytes(folder) {
  shell(`rm -rf native && cp -r ${folder} native && rm -rf native/out native/.palkiln`);
  shell("cd native && palkiln build");
  assert.equal(`${shell(`diff -rq -x .palkiln ${folder} native || true`)}`, "");
}

async function saveAndBuild() {
  await page.click("#save");
  await built();
}

async function recolorSand(hex) {
  await page.click('.ramp .name[title="sand"]');
  await retype("#hex", hex);
  await until(() => !document.querySelector("#undo").disabled);
  await settled();
}

async function expectSand(hex) {
  if (await page.$eval("#editor", (editor) => editor.hidden))
    await page.click('.ramp .name[title="sand"]');
  await until((wanted) => document.querySelector("#hex").value === wanted, hex);
}

function initGame(tables = "") {
  shell(`rm -rf game && palkiln init game && cp ${CAT} game/renders/cat.png`);
  fs.appendFileSync(inFolder("game/palkiln.toml"), tables);
}

async function theFirstMinute() {
  await visit(ONE_FILE);
  await page.click("#metrics");
  await untilText("#panes", "euclidean");
  await settled();
  assert.ok(!(await pixelsOf(0)).equals(await pixelsOf(1)));
  await recolorSand("60a0c0");
  await download("mine");
  assert.match(fs.readFileSync(inFolder("mine/palkiln.toml"), "utf8"), /palette = "palette.toml"/);
  expectNativeBytes("mine");
  assert.match(`${shell("palkiln build mine 2>&1")}`, /^made 0/);
}

async function ownFilesOnTheExample() {
  await visit(ONE_FILE);
  const vga = fs.readFileSync(`${root}/palettes/vga.pal`);
  await drop({ "cat.png": fs.readFileSync(CAT), "vga.pal": vga });
  await untilText("#tried", "vga.pal");
  await page.click("#new-with-tried");
  await untilText("#note", "The palette is now vga.pal");
  await download("mine");
  assert.deepEqual(fs.readdirSync(inFolder("mine/out/sprites")), ["cat.tex"]);
  assert.ok(fs.readFileSync(inFolder("mine/out/palette.pal")).equals(vga));
  expectNativeBytes("mine");
}

async function everyTable() {
  shell(`rm -rf game && cp -r ${walk}/../.. game && cd game && rm -rf out .palkiln renders/walk/*[2-6].png
    mkdir -p formats mod/sprites mod/flats && cp ${FORMATS}/png_* ${FORMATS}/tga_* ${FORMATS}/bmp_* formats
    cp ${CAT} 'formats/größe 猫.png' && cp ${CAT} mod/sprites/CATSA0.png
    cat ${root}/tests/browser/every_table.toml >>palkiln.toml`);
  await start();
  await saveAndBuild();
  assert.equal(await textOf("#trouble"), "");
  assert.ok(read("out/formats/größe 猫.tex").length > 128 * 128);
  expectNativeBytes("game");
}

const modelTables = (name) => `[[blender]]\ninput = "${name}.blend"\noutput = "frames/${name}"
blender = "./blender"\n[[convert]]\ninput = "frames/${name}"\noutput = "out/${name}"\n`;

async function withRenderedFrames() {
  initGame(modelTables("fox"));
  const standIn = `#!/bin/sh\nwhile [ "$1" != --output ]; do shift; done
mkdir -p "$2" && cp ${walk}/../fennec/*d0_000[12].png "$2"\n`;
  fs.writeFileSync(inFolder("game/blender"), standIn, { mode: 0o755 });
  shell("cd game && echo old >fox.blend && palkiln build && rm -r out && echo new >fox.blend");
  await start();
  await untilText("[name=clip]", "fennec_walk_d0");
  await saveAndBuild();
  assert.match(await textOf("#warnings pre"), /fox.blend: .*needs Blender.*used as they are/);
  assert.deepEqual(
    ["frames/fox", "out/fox"].map((name) => fs.readdirSync(inFolder(`game/${name}`)).length),
    [2, 2],
  );
  shell("chmod +x game/blender");
  assert.match(`${shell("palkiln build game --explain 2>&1")}`, /fox.blend changed/);
}

async function withNeither() {
  initGame(`${modelTables("owl")}[[convert]]\ninput = "exr_half_zip.exr"\noutput = "out/exr"\n`);
  shell(`echo >game/owl.blend && cp ${FORMATS}/exr_half_zip.exr game`);
  await start();
  await saveAndBuild();
  const errors = await textOf("#trouble");
  assert.match(errors, /owl.blend: .*needs Blender.*frames\/owl/);
  assert.match(errors, /exr_half_zip.exr: .*needs OpenImageIO/);
  assert.ok(read("out/sprites/cat.tex").length > 128 * 128);
}

async function replacing() {
  initGame();
  shell("palkiln build game && echo painted >game/out/colormap.bin");
  await visit(ONE_FILE);
  await dropFromDisk("game");
  await untilText("#choose-project", "game, in its folder");
  await settled();
  shell("mv game/renders/cat.png game/renders/lynx.png");
  await saveAndBuild();
  assert.equal(`${shell("cat game/.palkiln/replaced/*/colormap.bin")}`, "painted\n");
  assert.deepEqual(fs.readdirSync(inFolder("game/out/sprites")), ["lynx.tex"]);
  expectNativeBytes("game");

  // Another program saves an output after the studio has looked at the folder, and before it writes.
  await page.exposeFunction("paint", () => void shell("echo late >game/out/colormap.bin"));
  await recolorSand("60a0c0");
  await page.evaluate(() => {
    const { close } = FileSystemWritableFileStream.prototype;
    FileSystemWritableFileStream.prototype.close = async function () {
      FileSystemWritableFileStream.prototype.close = close;
      await window.paint();
      return close.call(this);
    };
  });
  await saveAndBuild();
  await untilText("#refusals", "out/colormap.bin: another program saved it meanwhile");
  assert.equal(`${shell("cat game/.palkiln/replaced/*/out/colormap.bin")}`, "late\n");
  expectNativeBytes("game");
}

async function outsideTheFolder() {
  initGame('[[colormap]]\noutput = "../engine/colormap.bin"\n');
  await start();
  await saveAndBuild();
  assert.match(await textOf("#trouble"), /\.\.\/engine/);
  await untilText("#outside", "open the folder above");
}

async function tooLarge() {
  shell(`/usr/bin/python3 -c '
from PIL import Image
from zipfile import ZipFile, ZIP_DEFLATED
Image.new("1", (9000, 9000)).save("huge.png")
with ZipFile("bomb.zip", "w", ZIP_DEFLATED, compresslevel=1) as bomb:
    for name in "abc":
        bomb.writestr(name, bytes(200 << 20))
with ZipFile("climber.zip", "w") as climber:
    climber.writestr("../up.png", "")'`);
  await visit(ONE_FILE);
  await recolorSand("60a0c0");
  await drop({ "huge.png": fs.readFileSync(inFolder("huge.png")) });
  await untilText("#refusals", "huge.png: the picture is 9000x9000, and a browser has room");
  await chooseZip("bomb.zip");
  await untilText("#refusals", "bomb.zip: its files have more than the 500 MB");
  await chooseZip("climber.zip");
  await untilText("#refusals", 'climber.zip: it has the name "../up.png"');
  await expectSand("60a0c0");
  assert.match(await textOf("#choose-project"), /^example/);

  // The worker dies, as it may when the memory runs out.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = postMessage;
      this.postMessage(null);
    };
  });
  await page.click("[data-subject=pictures]");
  await untilText("#refusals", "It has started again with your edits");
  await expectSand("60a0c0");
  await retype("#hex", "c06060");
  await expectSand("c06060");
}

/** Returns the page's address on a host of static files, whose other addresses are blank. */
async function serveThePage() {
  const host = http.createServer(({ url }, response) => {
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" });
    response.end(url === "/" ? fs.readFileSync(process.env.PALKILN_PAGE) : "<!doctype html>");
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${host.address().port}/`;
}

async function fromAStaticHost() {
  const address = await serveThePage();
  await visit(address);
  await recolorSand("60a0c0");
  await drop({ "cat.png": fs.readFileSync(CAT) });
  await untilText("#tried", "cat.png");
  await settled();
  await page.reload();
  await untilText("#tried", "cat.png");
  await expectSand("60a0c0");

  // Another project leaves this one as it is.
  await page.click("#choose-project");
  await (await page.waitForSelector("#new-game", { visible: true })).click();
  await untilText("#welcome", "no pictures yet");
  await page.click("#choose-project");
  await (await page.waitForSelector(".open:enabled", { visible: true })).click();
  await (await page.waitForSelector("#restore", { visible: true })).click();
  await expectSand("60a0c0");

  // Two tabs would mix their files, so the older one stops keeping its own.
  const older = page;
  await newPage();
  await visit(address);
  await older.bringToFront();
  await older.click("#undo");
  await older.waitForSelector("#unkept", { visible: true });
}

/** Each line of the sample is a store's name, a key, and a value, whose bytes are in base 64. */
async function whatWasStoredWithRelease3() {
  const sample = path.join(root, "tests/data/stored-3.0-browser/indexeddb.txt");
  const rows = fs.readFileSync(sample, "utf8").trim().split("\n").map(JSON.parse);
  const address = await serveThePage();
  await page.goto(`${address}blank`);
  await page.evaluate((all) => {
    const request = indexedDB.open("palkiln", 1);
    request.onupgradeneeded = () => {
      for (const name of ["projects", "files", "tried"]) request.result.createObjectStore(name);
      for (const [name, key, value] of all) {
        const bytes = name !== "projects" && Uint8Array.from(atob(value), (c) => c.charCodeAt(0));
        request.transaction.objectStore(name).put(bytes || value, key);
      }
    };
    return new Promise((take) => (request.onsuccess = () => take(request.result.close())));
  }, rows);
  await visit(address);
  await untilText("#tried", "drawn.png");
  await untilText("[name=clip]", "tile");
  await page.click("#restore");
  await page.click('.ramp .name[title="rust"]');
  await until(() => document.querySelector("#hex").value === "60a0c0");
}

tell(
  {
    "the example compares the metrics in a click, and its zip builds natively": theFirstMinute,
    "a palette and a picture that are dropped on the example start a game": ownFilesOnTheExample,
    "every table gives the native program's bytes": everyTable,
    "rendered frames stand in for Blender": withRenderedFrames,
    "what needs Blender or OpenImageIO says so, and the rest is built": withNeither,
    "a dropped folder is built in place, and nothing of the user's is replaced": replacing,
    "an output outside the folder is refused": outsideTheFolder,
    "what is too large is refused, and the edits outlast the worker": tooLarge,
    "from a static host, projects outlast a reload and each other": fromAStaticHost,
    "what a browser has stored with release 3.0 opens": whatWasStoredWithRelease3,
  },
  [replacing],
);
