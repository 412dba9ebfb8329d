import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const walk = path.join(root, "docs/example/renders/walk");
export const desert = fs.readFileSync(path.join(root, "palettes/desert.pal"));
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "palkiln-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

export const bin = path.join(process.env.PALKILN_BUILD ?? path.join(root, "build"), "bin");

export const inFolder = (name) => path.join(folder, name);

export const shell = (line) =>
  execFileSync("sh", ["-ec", line], {
    cwd: folder,
    env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
    stdio: "pipe",
  });

export const launch = () =>
  chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
