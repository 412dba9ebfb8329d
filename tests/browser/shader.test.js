// The example's GLSL shader, against the look-up that an engine does in software.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { desert, inFolder, launch, root, shell, walk } from "./support.js";

const SIDE = 128;

// Runs in the page. The light falls by one shade every four columns.
async function draw({ fragment, pictures, phases, side }) {
  const gl = new OffscreenCanvas(side, side).getContext("webgl2", { antialias: false });
  const vertex = `#version 300 es
    out vec2 uv;
    out float light;
    void main() {
      uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
      light = 1.0 - uv.x;
      gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
    }`;
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);

  for (const [unit, [name, bytes]] of Object.entries(pictures).entries()) {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]), {
      colorSpaceConversion: "none",
    });
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  gl.uniform1i(gl.getUniformLocation(program, "phases"), phases);
  gl.uniform1i(gl.getUniformLocation(program, "transparent"), 255);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  const pixels = new Uint8Array(4 * side * side);
  gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

test("WebGL lights every pixel as the table does, in one phase and in two", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const fragment = fs.readFileSync(path.join(root, "docs/example/shaders/lit.frag"), "utf8");
  const bytesOf = (name) => [...fs.readFileSync(inFolder(name))];
  for (const phases of [1, 2]) {
    shell(`export PALKILN_PALETTE=desert
      palkiln convert ${walk}/walk_d1_0001.png -o a.tex
      palkiln convert a.tex --format index-png -o a.png
      palkiln colormap --phases ${phases} -o table.bin
      palkiln colormap --phases ${phases} --format rgb-png -o table.png`);
    const table = bytesOf("table.bin");
    const expected = bytesOf("a.tex")
      .slice(24)
      .flatMap((index, at) => {
        const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
        const lit = table[(((x + y) % phases) * 32 + (x >> 2)) * 256 + index];
        return index === 255 ? [0, 0, 0, 0] : [...desert.subarray(3 * lit, 3 * lit + 3), 255];
      });
    const pictures = { indices: bytesOf("a.png"), colormap: bytesOf("table.png") };
    const drawn = await page.evaluate(draw, { fragment, pictures, phases, side: SIDE });
    assert.equal(expected.filter((value, at) => value !== drawn[at]).length, 0);
  }
});
