// How far a picture is from its source, by the method of analysis/image_quality.cpp.

const GAUSSIAN = [0, 1, 2, 3].map((distance) => Math.exp(-(distance ** 2) / 2));
const MOST_SAMPLES = 16384;
const VISIBLE_EDGE = 1.5;
const SHADOW_ROWS = [1, 2, 3].map((quarters) => Math.floor((shadeCount * quarters) / 4));

/**
 * Reads a picture's light a pixel at a time. It runs millions of times, so it only looks things up.
 * @param {LitImage} image
 * @param {Uint8Array} source Planes of red, green, blue and alpha.
 */
function lightMeter(image, source) {
  const { width, height } = image.box;
  const area = width * height;
  /** @type {Map<number, number[]>} */
  const ideals = new Map();
  const idealAt = (/** @type {number} */ i) => {
    const index = image.unlit.indices[i];
    const key = (index << 24) | (source[i] << 16) | (source[area + i] << 8) | source[2 * area + i];
    const light = ideals.get(key) ?? (image.ideal(i) ?? [0, 0, 0]).map(toLinear);
    ideals.set(key, light);
    return light;
  };
  const shown = image.colors.map((color) => color.map(toLinear));
  const isSolid = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 &&
    y >= 0 &&
    x < width &&
    y < height &&
    source[3 * area + y * width + x] !== 0 &&
    !image.unlit.isHole(y * width + x);

  /**
   * The source and the result around a solid pixel, in CIELAB.
   * @param {number} x
   * @param {number} y
   * @param {number} reach 0 for the pixel alone, 3 for the whole blur.
   */
  const read = (x, y, reach) => {
    const sum = [0, 0, 0, 0, 0, 0];
    let total = 0;
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        if (!isSolid(x + dx, y + dy)) continue;
        const i = (y + dy) * width + x + dx;
        const weight = GAUSSIAN[Math.abs(dx)] * GAUSSIAN[Math.abs(dy)];
        const ideal = idealAt(i);
        const entry = shown[image.entryAt(i)];
        for (let channel = 0; channel < 3; channel++) {
          sum[channel] += weight * ideal[channel];
          sum[3 + channel] += weight * entry[channel];
        }
        total += weight;
      }
    }
    return {
      ideal: cielabOfLight(sum[0] / total, sum[1] / total, sum[2] / total),
      shown: cielabOfLight(sum[3] / total, sum[4] / total, sum[5] / total),
    };
  };
  return { isSolid, read };
}

/**
 * @param {LitImage} image
 * @param {Uint8Array} source
 * @returns {Figures}
 */
function measure(image, source) {
  const { width, height } = image.box;
  const { isSolid, read } = lightMeter(image, source);
  const solid = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (isSolid(x, y)) solid.push(y * width + x);
  }
  // A large picture is sampled, at a stride that is odd so as not to fall in step with a dither.
  const stride = Math.ceil(solid.length / MOST_SAMPLES) | 1;
  let [count, error, blurred, edges, lost] = [0, 0, 0, 0, 0];
  for (let k = 0; k < solid.length; k += stride, count++) {
    const [x, y] = [solid[k] % width, Math.floor(solid[k] / width)];
    const [own, far] = [read(x, y, 0), read(x, y, 3)];
    error += ciede2000(own.ideal, own.shown);
    blurred += ciede2000(far.ideal, far.shown);
    const left = isSolid(x - 1, y) ? read(x - 1, y, 0) : own;
    const edge = own.ideal[0] - left.ideal[0];
    if (Math.abs(edge) < VISIBLE_EDGE) continue;
    edges++;
    if (edge * (own.shown[0] - left.shown[0]) <= 0) lost++;
  }
  return {
    error: error / (count || 1),
    blurred: blurred / (count || 1),
    lost: (100 * lost) / (edges || 1),
  };
}

/**
 * @typedef {{light: Figures, shadow: Figures}} PictureFigures
 * @type {Map<string, PictureFigures>}
 */
const measured = new Map();

/**
 * The figures at full light, and their means over a quarter, half and three quarters of the dark.
 * @param {Picture} picture
 * @param {Choices} choices
 */
async function figuresOf(picture, choices) {
  const key = JSON.stringify([picture.name, choices]);
  const known = measured.get(key);
  if (known) return known;
  const image = await LitImage.load(picture, choices, 0);
  const source = await unpack(picture.source);
  const each = [];
  for (const row of [0, ...SHADOW_ROWS]) {
    await new Promise((resume) => setTimeout(resume)); // Lets the page answer its reader.
    each.push(measure(image.inShade(row), source));
  }
  const [light, ...dark] = each;
  const mean = (/** @type {string} */ name) =>
    dark.reduce((sum, one) => sum + one[name], 0) / dark.length;
  const shadow = Object.fromEntries(Object.keys(light).map((name) => [name, mean(name)]));
  measured.set(key, { light, shadow });
  return { light, shadow };
}

/**
 * How many pixels, or cells of a colormap, are not the same colour on both sides.
 * @param {LitImage[]} images
 * @param {{width: number, height: number}} cell
 */
function countDifferences([left, right], cell) {
  const { width, height } = left.box;
  const differs = (/** @type {number} */ i) => !areAlike(left.shown(i), right.shown(i));
  let [count, total] = [0, 0];
  for (let y = 0; y < height; y += cell.height) {
    for (let i = y * width; i < (y + 1) * width; i += cell.width) {
      if (!left.shown(i) && !right.shown(i)) continue;
      total++;
      if (differs(i) || (cell.width > 1 && differs(i + 1))) count++;
    }
  }
  return { count, total };
}
