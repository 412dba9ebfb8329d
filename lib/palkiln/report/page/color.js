// CIEDE2000, so that the page can show the error of any pixel in any light.

const DEGREE = Math.PI / 180;

/** @typedef {number[]} Color Red, green and blue from 0 to 255, not necessarily whole. */

/** @param {Color} color */
function toCielab(color) {
  const [r, g, b] = color.map((v) =>
    v <= 10.31475 ? v / 3294.6 : ((v + 14.025) / 269.025) ** 2.4,
  );
  const [x, y, z] = [
    0.4339499 * r + 0.3762098 * g + 0.1898403 * b,
    0.2126729 * r + 0.7151521 * g + 0.072175 * b,
    0.0177566 * r + 0.109468 * g + 0.8727754 * b,
  ].map((v) => (v > 216 / 24389 ? Math.cbrt(v) : (v * 841) / 108 + 4 / 29));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** @param {number} chroma */
function vividness(chroma) {
  return Math.sqrt(chroma ** 7 / (chroma ** 7 + 25 ** 7));
}

/**
 * @param {Color} first
 * @param {Color} second
 */
function colorDifference(first, second) {
  const labs = [first, second].map(toCielab);
  const [plain1, plain2] = labs.map(([, a, b]) => Math.hypot(a, b));
  const stretch = 1.5 - vividness((plain1 + plain2) / 2) / 2;
  const [[l1, c1, h1], [l2, c2, h2]] = labs.map(([l, a, b]) => [
    l,
    Math.hypot(stretch * a, b),
    (Math.atan2(b, stretch * a) / DEGREE + 360) % 360,
  ]);
  const wraps = Math.abs(h2 - h1) > 180;
  const turn = h2 - h1 - (wraps ? Math.sign(h2 - h1) * 360 : 0);
  const hue = ((h1 + h2) / 2 + (wraps ? 180 : 0)) % 360;
  const chroma = (c1 + c2) / 2;
  const offMiddle = ((l1 + l2) / 2 - 50) ** 2;
  const wave = (/** @type {number} */ times, /** @type {number} */ phase) =>
    Math.cos((times * hue + phase) * DEGREE);
  const weight =
    1 - 0.17 * wave(1, -30) + 0.24 * wave(2, 0) + 0.32 * wave(3, 6) - 0.2 * wave(4, -63);

  const dl = (l2 - l1) / (1 + (0.015 * offMiddle) / Math.sqrt(20 + offMiddle));
  const dc = (c2 - c1) / (1 + 0.045 * chroma);
  const dh =
    (2 * Math.sqrt(c1 * c2) * Math.sin((turn / 2) * DEGREE)) / (1 + 0.015 * chroma * weight);
  const tilt = 2 * vividness(chroma) * Math.sin(60 * DEGREE * Math.exp(-(((hue - 275) / 25) ** 2)));
  return Math.sqrt(dl * dl + dc * dc + dh * dh - tilt * dc * dh);
}

/**
 * Black, through red and yellow, to white at an error of 20.
 * @param {number} error
 */
function heatColor(error) {
  return [0, 1, 2].map((channel) => 255 * Math.min(Math.max((error * 3) / 20 - channel, 0), 1));
}

/** @param {Color} color */
function toHex(color) {
  return `#${color.map((v) => Math.round(v).toString(16).padStart(2, "0")).join("")}`;
}
