// CIEDE2000, so that the page can show the error of any pixel in any light.

const DEGREE = Math.PI / 180;

/** @typedef {number[]} Color Red, green and blue from 0 to 255, not necessarily whole. */

/** @param {number} value From 0 to 255. */
function toLinear(value) {
  return value <= 10.31475 ? value / 3294.6 : ((value + 14.025) / 269.025) ** 2.4;
}

/** @param {number} share Of white. */
function labCurve(share) {
  return share > 216 / 24389 ? Math.cbrt(share) : (share * 841) / 108 + 4 / 29;
}

/**
 * @param {number} r Light, from 0 to 1.
 * @param {number} g
 * @param {number} b
 */
function cielabOfLight(r, g, b) {
  const x = labCurve(0.4339499 * r + 0.3762098 * g + 0.1898403 * b);
  const y = labCurve(0.2126729 * r + 0.7151521 * g + 0.072175 * b);
  const z = labCurve(0.0177566 * r + 0.109468 * g + 0.8727754 * b);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** @param {Color} color */
function toCielab(color) {
  return cielabOfLight(toLinear(color[0]), toLinear(color[1]), toLinear(color[2]));
}

/** @param {number} chroma */
function vividness(chroma) {
  const cube = chroma * chroma * chroma;
  return Math.sqrt((cube * cube * chroma) / (cube * cube * chroma + 25 ** 7));
}

/**
 * @param {number} a
 * @param {number} b
 */
function chromaOf(a, b) {
  return Math.sqrt(a * a + b * b); // Math.hypot is several times slower.
}

/**
 * @param {number[]} first In CIELAB.
 * @param {number[]} second
 */
function ciede2000([l1, a1, b1], [l2, a2, b2]) {
  const stretch = 1.5 - vividness((chromaOf(a1, b1) + chromaOf(a2, b2)) / 2) / 2;
  const c1 = chromaOf(stretch * a1, b1);
  const c2 = chromaOf(stretch * a2, b2);
  const h1 = (Math.atan2(b1, stretch * a1) / DEGREE + 360) % 360;
  const h2 = (Math.atan2(b2, stretch * a2) / DEGREE + 360) % 360;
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
