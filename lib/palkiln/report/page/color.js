// CIEDE2000 and the hue shift, so that the page can show the error of any pixel in any light.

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

/**
 * As `shift_hue` in colormap/shade_target.cpp, in Oklab.
 * @param {Color} color
 * @param {number} degrees
 * @param {PageData["shadow"]} shadow
 */
function shiftHue(color, degrees, { hue, tint, limit }) {
  const [red, green, blue] = color.map(toLinear);
  let l = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  let m = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  let s = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  const lightness = 0.2104542553 * l + 0.793617785 * m - 0.0040720468 * s;
  let a = 1.9779984951 * l - 2.428592205 * m + 0.4505937099 * s;
  let b = 0.0259040371 * l + 0.7827717662 * m - 0.808675766 * s;
  if (degrees === 0 || lightness <= 0) return color;

  const [chroma, own] = [chromaOf(a, b), Math.atan2(b, a) / DEGREE];
  const gap = ((hue - own + 540) % 360) - 180;
  const turn = Math.sign(gap) * Math.min(Math.abs(degrees * Math.sin(gap * DEGREE)), Math.abs(gap));
  const gain = Math.min(tint * degrees, limit / 2) * Math.max(0, lightness - chroma / limit);
  a = chroma * Math.cos((own + turn) * DEGREE) + gain * Math.cos(hue * DEGREE);
  b = chroma * Math.sin((own + turn) * DEGREE) + gain * Math.sin(hue * DEGREE);
  l = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  m = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  s = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return [
    4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
    -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
    -0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s,
  ].map((light) => {
    const clipped = Math.min(Math.max(light, 0), 1);
    return clipped <= 0.0031308 ? clipped * 3294.6 : 269.025 * clipped ** (1 / 2.4) - 14.025;
  });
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
