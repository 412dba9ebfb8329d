// The report's data, which compare_page.cpp writes.

/**
 * @typedef {Record<string, string>} Choices
 * @typedef {Record<string, number>} Figures
 * @typedef {{choices: Choices, commands: string[], tables: string[], figures: ?Figures}} Making
 * @typedef {Making & {cells: string, aims: string}} Colormap
 * @typedef {Making & {materials: Figures}} Conversion
 * @typedef {{name: string, colors: Color[], visible: number[], fullbrights: number[],
 *            walls: {width: number, texels: string, rows: string}}} Palette
 * @typedef {{name: string, actor: string, direction: number, width: number, height: number,
 *            origin: ?number[], source: string, results: string[]}} Picture
 * @typedef {{title: string, fade: Color, light: Color, darkness: number[], ours: Choices,
 *            notes: string[], measured: number, palettes: Palette[], conversions: Conversion[], colormaps: Colormap[],
 *            pictures: Picture[]}} PageData
 */

/** @type {PageData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
const shadeCount = report.darkness.length;
const hasPictures = report.pictures.length > 0;
const hasMaterials = report.ours.by === "material";

/** @param {string} text */
async function unpack(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @template {Making} Item
 * @param {Item[]} items
 * @param {Choices} choices
 */
function chosen(items, choices) {
  const fits = (/** @type {Item} */ item) =>
    Object.entries(item.choices).every(([key, value]) => choices[key] === value);
  return items.find(fits) ?? items[0];
}

/**
 * @template Item
 * @param {Item[]} items
 */
function distinct(items) {
  return [...new Set(items)];
}

/**
 * The values that a side can have for one choice.
 * @param {string} key
 */
function valuesOf(key) {
  if (key === "show") return ["result", "source"];
  const values = [...report.colormaps, ...report.conversions].map((item) => item.choices[key]);
  return distinct([...values, report.ours[key]].filter(Boolean));
}

/** @param {string} actor */
function picturesOf(actor) {
  return report.pictures.filter((picture) => picture.actor === actor);
}

/**
 * The frames that loop with `picture`.
 * @param {Picture} picture
 */
function sequenceOf({ actor, direction }) {
  return picturesOf(actor).filter((other) => other.direction === direction);
}

/**
 * The rectangle around the origin that holds `picture` and all that line up with it: those of its
 * actor that have origins if it has one, and otherwise those that have none.
 * @param {Picture} picture
 * @returns {Box}
 */
function boxOf(picture) {
  const peers = picturesOf(picture.actor).filter(({ origin }) => !origin === !picture.origin);
  const boxes = peers.map(({ width, height, origin }) => {
    const [x, y] = origin ?? [0, 0];
    return [-x, -y, width - x, height - y];
  });
  const [left, top, right, bottom] = boxes.reduce((all, box) =>
    all.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, box[i])),
  );
  return { left, top, width: right - left, height: bottom - top };
}
