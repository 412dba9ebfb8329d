// The comparison page, as its reader uses it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { choose, open, pixels, right, settled } from "./report_support.js";
import { inFolder, shell, walk } from "./support.js";

const oddName = 'z<b>&"<!--<script>{{data}}.png';
const first = "walk_d1_0001.png";
fs.mkdirSync(inFolder("art"));
for (const name of fs.readdirSync(walk).filter((name) => /_d[12]_000[123]/.test(name)))
  fs.copyFileSync(path.join(walk, name), inFolder(`art/${name}`));
shell(`palkiln convert art/${first} -p desert --scale 0.25 -o small.png`);
fs.renameSync(inFolder("small.png"), inFolder(`art/${oddName}`));
shell("palkiln compare art -p desert --outline 95 -o report.html");

const texts = (page, selector) => page.locator(selector).allTextContents();
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const figures = async (page, group) =>
  (await texts(page, `tbody:nth-of-type(${group}) td`)).map(Number);

test("it opens on the classic way beside ours, and says which is closer", async () => {
  const page = await open("report.html");
  assert.deepEqual(await texts(page, ".caption"), [
    "The classic way Euclidean matching, nearest solver, no hue shift",
    "The palkiln way Tuned Oklab matching, ramp solver, usual hue shift",
  ]);
  assert.match(
    await page.textContent("#verdict"),
    /^At full light, the palkiln way is closer.*In shadow, /,
  );
  assert.equal(
    await page.textContent("#differences"),
    "The sides differ in metric, solver and hue shift.",
  );
  for (const key of ["Metric", "Solver", "Dither"]) {
    await click(page, `${key} alone`);
    assert.equal(
      await page.textContent("#differences"),
      `Only the ${key.toLowerCase()} differs between the sides.`,
    );
  }
  await click(page, "Solver alone");
  assert.equal(
    (await texts(page, ".caption"))[1],
    "Ramp solver Tuned Oklab matching, usual hue shift",
  );
  await choose(page, { "left.phases": "2" }); // Only the ramp solver's table has those.
  assert.equal(
    await page.textContent("#differences"),
    "Only the number of phases differs between the sides.",
  );
  const [left, ours] = await texts(page, ".commands");
  assert.ok(
    left.includes("out/left/") && !left.includes("out/right/") && ours.includes("out/right/"),
  );
});

test("the wheel scrolls the page, a pinch zooms, and frames of other sizes keep the zoom", async () => {
  shell(`mkdir sizes && for n in 1 2; do palkiln convert art/${first} -p desert --scale 0.$((n + 2)) -o sizes/f_$n.png; done
         palkiln compare sizes -p desert --shades 4 -o sizes.html`);
  const page = await open("sizes.html", "#zoom=2", { hasTouch: true });
  const { x, y } = await right(page, ".frame").boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 44],
    ["touchMove", 60],
    ["touchEnd"],
  ]) {
    const touchPoints = (reach ? [-reach, reach] : []).map((dx) => ({
      x: x + 200 + dx,
      y: y + 99,
    }));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.locator("#zoom-value", { hasText: "3×" }).waitFor();
  await page.fill("#frame", "1");
  await page.mouse.move(x + 99, y + 99);
  await page.mouse.wheel(0, 200);
  // The page's security policy forbids the eval that waitForFunction needs.
  for (const deadline = Date.now() + 30_000; (await page.evaluate(() => scrollY)) === 0; )
    assert.ok(Date.now() < deadline, "the page did not scroll");
  assert.deepEqual(await texts(page, "#frame-name, #zoom-value"), ["3×", "f_2.png"]);
});

test("against a palette, only the palette differs; without pictures, the tables are judged", async () => {
  shell("palkiln compare -p desert --against vga --shades 8 -o tables.html");
  const page = await open("tables.html");
  assert.equal(
    await page.textContent("#differences"),
    "Only the palette differs between the sides.",
  );
  assert.match(await page.textContent("#verdict"), /^In shadow, palette desert is closer/);
  assert.equal(await page.isVisible("#frame"), false);
});

async function assertFiguresAgree(page, words) {
  const { variants } = JSON.parse(shell(`palkiln compare ${words} --json`));
  const mean = (shades, key) => shades.reduce((sum, shade) => sum + shade[key], 0) / shades.length;
  for (const [group, from, to] of [
    [1, 0, 1],
    [2, 1, 4],
  ]) {
    const expected = ["mean_de2000", "blurred_de2000", "lost_edges_percent"].flatMap((key) =>
      [variants[3], variants[2]].map(({ shades }) => mean(shades.slice(from, to), key)),
    );
    const shown = await figures(page, group);
    expected.forEach((value, i) =>
      assert.ok(Math.abs(shown[i] - value) < (i < 4 ? 0.011 : 0.2), `${shown} ${expected}`),
    );
  }
}

test("a fullbright is no error in the dark", async () => {
  shell(`palkiln convert art/${first} -p desert -o indexed.png`);
  const words = "indexed.png -p desert --keep-indices --fullbright 0-127";
  shell(`palkiln compare ${words} -o glowing.html`);
  await assertFiguresAgree(await open("glowing.html"), words);
});

test("its figures agree with the program's, and the better side is marked", async () => {
  const page = await open("report.html");
  await assertFiguresAgree(page, `art/${first} -p desert --outline 95`);

  await click(page, "Metric alone");
  await choose(page, { "left.metric": "oklab-tuned", "right.dither": "diffusion" });
  const [plain, , , ditheredBlurred] = await figures(page, 1);
  assert.deepEqual((await texts(page, ".better")).slice(0, 2).map(Number), [
    plain,
    ditheredBlurred,
  ]);
});

test("an outline is not part of the source", async () => {
  const page = await open("report.html", "#left.show=source");
  const solid = (bytes) => bytes.filter((byte, i) => i % 4 === 3 && byte).length;
  shell(`palkiln convert art/${first} -p desert -o plain.tex`);
  const plain = fs
    .readFileSync(inFolder("plain.tex"))
    .subarray(24)
    .filter((index) => index !== 255);
  assert.equal(solid(await pixels(page, 0)), plain.length);
  assert.ok(solid(await pixels(page, 1)) > plain.length);
});

test("zoom keeps the pixel under the pointer, a drag moves both sides, and a click pins", async () => {
  const page = await open("report.html");
  const boxes = () =>
    Promise.all([0, 1].map((i) => page.locator(".pane canvas").nth(i).boundingBox()));
  const [{ x, y, width }] = await boxes();
  const at = [x + (width * 60.5) / 128, y + (width * 40.5) / 128];
  await page.mouse.move(...at);
  await page.keyboard.down("Control");
  for (const zoom of ["4×", "6×", "8×"]) {
    await page.mouse.wheel(0, -100);
    await page.locator("#zoom-value", { hasText: zoom }).waitFor();
  }
  await page.keyboard.up("Control");
  await page.mouse.click(...at);
  assert.equal(await page.textContent("#probe-place"), "Pixel 60,40, shade 0 (pinned)");

  const before = await boxes();
  await page.mouse.down();
  await page.mouse.move(at[0] + 40, at[1] - 24, { steps: 3 });
  await page.mouse.up();
  const moves = (await boxes()).map((box, i) => [box.x - before[i].x, box.y - before[i].y]);
  assert.deepEqual(moves, [
    [40, -24],
    [40, -24],
  ]);
  assert.equal(await page.textContent("#probe-place"), "Pixel 60,40, shade 0 (pinned)");
  const hex = (await pixels(page)).toString("hex", 4 * (40 * 128 + 60), 4 * (40 * 128 + 60) + 3);
  assert.match(await right(page, ".reading").textContent(), new RegExp(`^index \\d+\\n#${hex}`));
});

test("a picture of another size gets its own zoom, and its name stays text", async () => {
  const page = await open("report.html", "#zoom=2");
  await page.selectOption("#actor", { index: 1 });
  await settled(page);
  assert.equal(await page.textContent("#frame-name"), oddName);
  assert.equal(await page.locator("b").count(), 0);
  const [canvas, pane] = await Promise.all(
    [".pane canvas", ".frame"].map((part) => right(page, part).boundingBox()),
  );
  const room = Math.min(pane.width, pane.height);
  assert.ok(canvas.width <= room && canvas.width > room - 32);
});

test("the colormaps can be probed, and their differences are counted", async () => {
  const [classic, ours] = ["--metric rgb --solver nearest --hue-shift 0", ""].map((flags) =>
    shell(`palkiln colormap -p desert -o - ${flags}`),
  );
  const page = await open(
    "report.html",
    `#subject=colormap&overlay=differences&probe=${70 * 3},${20 * 6}`,
  );
  const count = classic.filter((entry, i) => entry !== ours[i]).length;
  assert.match(
    await page.textContent("#legend"),
    new RegExp(`^${count} of ${255 * 32} cells differ`),
  );
  assert.match(
    await right(page, ".reading").textContent(),
    new RegExp(`^index 70, shaded to ${ours[20 * 256 + 70]}\\n`),
  );
});

test("the walls are those of the preview", async () => {
  const page = await open("report.html", "#subject=walls");
  const colors = shell("palkiln palette convert desert --format raw -o -");
  shell("palkiln preview -p desert -o view.png && palkiln convert view.png -p desert -o view.tex");
  const view = [...fs.readFileSync(inFolder("view.tex")).subarray(24)];
  const expected = view.flatMap((i) => [...colors.subarray(3 * i, 3 * i + 3), 255]);
  assert.ok((await pixels(page)).equals(Buffer.from(expected)));
});

test("one sequence loops, and the lists work while it plays", async () => {
  const page = await open("report.html", "#rate=30");
  const watch = () =>
    page.evaluate(async () => {
      const name = document.getElementById("frame-name");
      const seen = [];
      while (seen.length < 8) {
        if (name.textContent !== seen.at(-1)) seen.push(name.textContent);
        await new Promise(requestAnimationFrame);
      }
      return [...new Set(seen.map((text) => text.slice(0, 7)))];
    });
  await click(page, "Play");
  assert.deepEqual(await watch(), ["walk_d1"]);
  await page.selectOption("#direction", "2");
  await page.selectOption('[name="right.dither"]', "bayer");
  assert.deepEqual(await watch(), ["walk_d2"]);
  assert.match(await right(page, ".about").textContent(), /bayer dither/);
});

test("reload, Back and a link keep the state, in the controls and in the picture", async () => {
  const page = await open("report.html");
  const plain = await pixels(page);
  await choose(page, { "right.dither": "pattern" });
  const [dithered, link] = [await pixels(page), new URL(page.url()).hash];
  assert.ok(!plain.equals(dithered));
  const expectState = async (tab, dither, expected) => {
    assert.ok((await pixels(tab)).equals(expected));
    assert.equal(await tab.inputValue('[name="right.dither"]'), dither);
  };
  await page.reload();
  await expectState(page, "pattern", dithered);
  await page.goto("about:blank");
  await page.goBack();
  await expectState(page, "pattern", dithered);
  await page.goBack();
  await expectState(page, "none", plain);
  await expectState(await open("report.html", link), "pattern", dithered);
  await expectState(
    await open(
      "report.html",
      "#right.dither=x&shade=99&zoom=-1&centre=a&__proto__=1&constructor=2",
    ),
    "none",
    plain,
  );
});

test("the wipe shows each side in turn, unsmoothed", async () => {
  const page = await open("report.html", "#view=wipe");
  const shots = [];
  for (const position of ["0", "100"]) {
    await page.fill("[name=wipe]", position);
    shots.push(await right(page, ".pane canvas").screenshot());
  }
  assert.ok(!shots[0].equals(shots[1]));
  assert.equal(
    await right(page, ".pane canvas").evaluate((c) => getComputedStyle(c).imageRendering),
    "pixelated",
  );
});

test("the keyboard reaches every control, with a visible focus, and works the picture", async () => {
  const page = await open("report.html");
  const controls = await page
    .locator(":is(button, select, input, #panes):visible:not(:disabled)")
    .all();
  for (const control of controls) {
    await page.keyboard.press("Tab");
    assert.ok(
      await control.evaluate(
        (c) => c === document.activeElement && getComputedStyle(c).outlineStyle === "solid",
      ),
    );
  }
  await page.focus("#panes");
  const plain = await pixels(page);
  await page.keyboard.press("h");
  assert.ok(!plain.equals(await pixels(page)));
  for (const key of ["]", ".", "ArrowUp", "Shift+ArrowLeft", "+"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await page.textContent("#frame-name"), "walk_d1_0002.png");
  assert.equal(await page.textContent("#probe-place"), "Pixel 56,64, shade 1 (pinned)");
  assert.equal(await page.textContent("#zoom-value"), "4×");
});

test("nothing scrolls sideways at 400 pixels", async () => {
  for (const address of ["#zoom=32&probe=60,60", "#subject=colormap&view=wipe"]) {
    const page = await open("report.html", address, { viewport: { width: 400, height: 800 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  }
});
