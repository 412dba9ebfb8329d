// Atlases in Phaser, PixiJS and three.js.
/* global Phaser, PIXI */

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { read } from "ktx-parse";

import { desert, inFolder, launch, root, shell, walk } from "./support.js";

const names = fs.readdirSync(walk).map((name) => path.parse(name).name);
const indicesOf = (file) => [...fs.readFileSync(inFolder(file)).subarray(24)];
const colorsOf = (indices) =>
  indices.flatMap((i) => (i === 255 ? [0, 0, 0] : [...desert.subarray(3 * i, 3 * i + 3)]));
let browser;

// Every request is answered from files; nothing goes to a network.
async function open(address, script) {
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (name === "") return route.fulfill({ contentType: "text/html", body: "<body></body>" });
    return route.fulfill({
      path: name.startsWith("node_modules/") ? path.join(root, name) : inFolder(name),
    });
  });
  await page.goto(`http://localhost/${address}`);
  if (script) await page.addScriptTag({ url: `/node_modules/${script}` });
  await page.evaluate(() => {
    window.colorsOn = (canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return [...copy.getImageData(0, 0, canvas.width, canvas.height).data]
        .filter((_, i) => i % 4 < 3)
        .join();
    };
  });
  return page;
}

function assertDrawn(drawn) {
  assert.equal(drawn.length, names.length);
  names.forEach((name, i) =>
    assert.ok(drawn[i] === colorsOf(indicesOf(`whole/${name}.tex`)).join(), name),
  );
}

before(async () => {
  browser = await launch();
  const atlas = `palkiln atlas '${walk}' -p desert --trim --origin 64,116 --effort fast`;
  shell(`${atlas} -o upright-one.json; ${atlas} --max-size 300x200 -o upright-many.json`);
  shell(
    `${atlas} --rotate -o one.json; ${atlas} --rotate --max-size 300x200 -o many.json; palkiln convert '${walk}' -p desert -o whole`,
  );
  for (const name of ["one.json", "many.json"])
    assert.match(fs.readFileSync(inFolder(name), "utf8"), /"rotated": true/);
  assert.ok(fs.existsSync(inFolder("many-2.png")));
});

after(() => browser.close());

for (const atlas of ["one", "many"]) {
  // Phaser reads "rotated", but neither of its renderers turns such a frame back.
  test(`Phaser draws every frame of upright-${atlas}.json at its anchor`, async () => {
    const page = await open("", "phaser/dist/phaser.js");
    const draw = ([atlas, names]) =>
      new Promise((resolve) => {
        const scene = {
          preload() {
            if (atlas === "one") this.load.atlas("walk", "upright-one.png", "upright-one.json");
            else this.load.multiatlas("walk", "upright-many.json");
          },
          async create() {
            const drawn = [];
            for (const name of names) {
              const sprite = this.add.sprite(64, 116, "walk", name);
              await new Promise((done) => this.game.events.once("postrender", done));
              drawn.push(window.colorsOn(this.game.canvas));
              sprite.destroy();
            }
            resolve(drawn);
          },
        };
        new Phaser.Game({
          type: Phaser.WEBGL,
          width: 128,
          height: 128,
          pixelArt: true,
          preserveDrawingBuffer: true,
          audio: { noAudio: true },
          scene,
        });
      });
    assertDrawn(await page.evaluate(draw, [atlas, names]));
  });

  test(`PixiJS draws every frame of ${atlas}.json through its animations`, async () => {
    const page = await open("", "pixi.js/dist/pixi.js");
    const draw = async (atlas) => {
      const renderer = await PIXI.autoDetectRenderer({
        preference: "webgl",
        width: 128,
        height: 128,
      });
      PIXI.Assets.setPreferences({ preferWorkers: false });
      const first = await PIXI.Assets.load(`${atlas}.json`);
      const animations = Object.assign(
        {},
        ...[first, ...first.linkedSheets].map((sheet) => sheet.animations),
      );
      return Object.keys(animations)
        .sort()
        .flatMap((name) => animations[name])
        .map((texture) => {
          const stage = new PIXI.Container();
          stage.addChild(new PIXI.Sprite({ texture, x: 64, y: 116 }));
          renderer.render(stage);
          return window.colorsOn(renderer.canvas);
        });
    };
    assertDrawn(await page.evaluate(draw, atlas));
  });
}

test("Phaser plays an animation for as long as its GIF says", async () => {
  shell(`ffmpeg -v error -framerate 4 -i '${walk}/walk_d1_%04d.png' -final_delay 70 cat.gif
         palkiln atlas cat.gif --all-frames -p desert -o cat.json`);
  const page = await open("", "phaser/dist/phaser.js");
  const play = () =>
    new Promise((resolve) => {
      const scene = {
        preload() {
          this.load.atlas("cat", "cat.png", "cat.json");
          this.load.animation("anims", "cat.json");
        },
        create() {
          const { anims } = this.add.sprite(0, 0).play("cat");
          const shown = [];
          for (let time = 0; time < 2100; time += 100) {
            shown.push(anims.getFrameName().slice(-1));
            anims.update(time, 100);
          }
          resolve(shown.join(""));
        },
      };
      new Phaser.Game({ type: Phaser.CANVAS, audio: { noAudio: true }, scene });
    });
  assert.equal(await page.evaluate(play), "111223334455566666661");
});

test("the three.js example lights a layer through the colormap", async () => {
  fs.copyFileSync(path.join(root, "docs/example/three.html"), inFolder("three.html"));
  shell(`palkiln atlas '${walk}' -p desert --array --format ktx2 -o out/walk.json
         palkiln colormap -p desert -o out/colormap.bin; palkiln palette convert desert -o out/palette.pal`);
  const page = await open("three.html?layer=7&row=12");
  await page.waitForSelector("canvas");
  const row = fs.readFileSync(inFolder("out/colormap.bin")).subarray(12 * 256);
  const expected = colorsOf(indicesOf(`whole/${names[7]}.tex`).map((i) => row[i]));
  assert.ok(
    (await page.evaluate(() => window.colorsOn(document.querySelector("canvas")))) ===
      expected.join(),
  );
});

test("ktx-parse reads a true-colour array", () => {
  shell(`palkiln atlas '${walk}' --rgba --array --mips 3 -o colors.json`);
  const file = read(fs.readFileSync(inFolder("colors.ktx2")));
  assert.deepEqual(
    [file.vkFormat, file.layerCount, file.levels[2].levelData.length],
    [43, 48, 48 * 32 * 32 * 4],
  );
  const [format] = file.dataFormatDescriptor;
  assert.deepEqual(
    [format.transferFunction, ...format.samples.map((s) => s.channelType)],
    [2, 0, 1, 2, 0x1f],
  );
});
