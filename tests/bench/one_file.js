// node one_file.js PROJECT: times the studio in one file, and in the same page the native studio
// on one thread. Each time runs from the user's input until the page shows the result.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

import * as studio from "../browser/studio_support.js";
import { bin, inFolder, shell } from "../browser/support.js";

const ROUNDS = 9;
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const rest = () => studio.settled().then(() => new Promise((resume) => setTimeout(resume, 900)));

/** Runs in the page. Moves the hue's slider, or without a hue saves, and returns the wait. */
function timeInput(hue) {
  const [stage, note, slider] = ["#stage", "#note", "#hue"].map((id) => document.querySelector(id));
  const revision = Number(stage.dataset.revision);
  const isDone = () =>
    hue ? Number(stage.dataset.shown) > revision : note.textContent.includes("The build made");
  const start = performance.now();
  if (hue) Object.assign(slider, { value: hue }).oninput();
  else document.querySelector("#save").click();
  return new Promise((take) => {
    const observer = new MutationObserver(() => isDone() && take(performance.now() - start));
    observer.observe(hue ? stage : note, { attributes: true, childList: true });
  });
}

async function dragAndBuild() {
  await studio.page.click('.ramp .name[title="sand"]');
  const [drags, builds] = [[], []];
  for (let round = 1; round <= ROUNDS; round++) {
    await rest();
    drags.push(await studio.page.evaluate(timeInput, 35 * round));
    if (round % 3 !== 0) continue;
    await rest();
    builds.push(await studio.page.evaluate(timeInput, 0));
  }
  return [median(drags), median(builds)];
}

async function timeNative() {
  const server = spawn(path.join(bin, "palkiln"), ["studio", "--no-open", "-j", "1"], {
    cwd: inFolder("game"),
  });
  await studio.page.goto(`${await once(server.stdout, "data")}`.trim());
  await (await studio.page.waitForSelector("#stage[data-finished] ~ * #play")).click();
  return dragAndBuild().finally(() => server.kill());
}

async function timeFirstPicture() {
  await studio.page.goto(studio.ONE_FILE);
  await studio.page.waitForSelector("#stage[data-shown]");
  return studio.page.evaluate(() => performance.now());
}

const inGame = (work) => () => (shell(`rm -rf game && cp -r ${process.argv[2]} game`), work());
const timeOneFile = (opens) => async () => {
  await studio.visit(studio.ONE_FILE);
  await opens();
  return dragAndBuild();
};

for (const name of Object.keys(studio.BROWSERS)) {
  const inNewProfile = async (work) => {
    await studio.openProfile();
    return work().finally(studio.closeProfile);
  };
  await studio.launchBrowser(name);
  const firsts = [];
  for (let round = 0; round < 3; round++) firsts.push(await inNewProfile(timeFirstPicture));
  console.log(`  ${name}: the first picture after ${firsts.map(Math.round).join(", ")} ms`);
  const rows = { "native, one thread": timeNative, "a copy": timeOneFile(studio.openZipOfGame) };
  if (name === "chromium") rows["a folder on disk"] = timeOneFile(studio.openGame);
  let native;
  for (const [title, work] of Object.entries(rows)) {
    const times = await inNewProfile(inGame(work));
    native ??= times;
    const [drag, build] = times.map(
      (time, i) => `${time.toFixed(0).padStart(5)} ms ${(time / native[i]).toFixed(2)}x`,
    );
    console.log(`    ${title.padEnd(20)} a drag ${drag}   a build of 200 sprites ${build}`);
  }
  await studio.closeBrowser();
}
