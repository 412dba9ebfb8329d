// From the report's data to pixels. compare_page.cpp writes that data.

/**
 * @typedef {Record<string, string>} Choices
 * @typedef {{choices: Choices, command: string, mean_de2000: number}} Conversion
 * @typedef {{choices: Choices, command: string, colors: Color[], transparent: ?number,
 *            table: string, view: string, view_width: number, figures: Record<string, number>}} Colormap
 * @typedef {{name: string, width: number, height: number, origin: number[], source: string,
 *            results: string[]}} Picture
 * @typedef {{title: string, fade: Color, light: Color, shades: number, darkness: number[], start: Choices,
 *            conversions: Conversion[], colormaps: Colormap[], pictures: Picture[]}} PageData
 */

/** @type {PageData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The rectangle that holds every picture when their origins coincide. */
const frameBox = report.pictures.reduce(
  (box, { width, height, origin: [x, y] }) => ({
    left: Math.min(box.left, -x),
    top: Math.min(box.top, -y),
    right: Math.max(box.right, width - x),
    bottom: Math.max(box.bottom, height - y),
  }),
  { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity },
);

/** @param {string} text */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @template {{choices: Choices}} Item
 * @param {Item[]} items
 * @param {Choices} choices
 */
function chosen(items, choices) {
  const fits = (/** @type {Item} */ item) =>
    Object.entries(item.choices).every(([key, value]) => choices[key] === value);
  return items.find(fits) ?? items[0];
}

/** One picture as one side shows it, in one light. */
class LitPicture {
  /**
   * @param {Picture} picture
   * @param {Choices} choices
   * @param {number} row
   */
  static async load(picture, choices, row) {
    const colormap = chosen(report.colormaps, choices);
    const result = picture.results[report.conversions.indexOf(chosen(report.conversions, choices))];
    const [source, indices, table] = await Promise.all(
      [picture.source, result, colormap.table].map(unpack),
    );
    const lit = new LitPicture(picture, row, source, indices);
    lit.shades = table.subarray(256 * row);
    lit.colors = choices.show === "source" ? [] : colormap.colors;
    return lit;
  }

  /**
   * @param {Picture} picture
   * @param {number} row
   * @param {Uint8Array} source
   * @param {Uint8Array} indices
   */
  constructor(picture, row, source, indices) {
    this.picture = picture;
    this.darkness = report.darkness[row];
    this.source = source;
    this.indices = indices;
    this.shades = new Uint8Array();
    /** @type {Color[]} Empty if the source is on show. */
    this.colors = [];
    /** @type {Map<number, number>} */
    this.errors = new Map();
    this.left = -picture.origin[0] - frameBox.left;
    this.top = -picture.origin[1] - frameBox.top;
  }

  /** @param {number} i */
  isHole(i) {
    return this.source[3 * this.indices.length + i] === 0;
  }

  /** @param {number} i */
  ideal(i) {
    return report.fade.map(
      (fade, channel) =>
        this.source[channel * this.indices.length + i] *
          (report.light[channel] / 255) *
          (1 - this.darkness) +
        fade * this.darkness,
    );
  }

  /** @param {number} i */
  shown(i) {
    return this.colors[this.shades[this.indices[i]]] ?? this.ideal(i);
  }

  /** @param {number} i */
  error(i) {
    const { source, indices } = this;
    const key =
      (source[i] << 24) |
      (source[indices.length + i] << 16) |
      (source[2 * indices.length + i] << 8) |
      indices[i];
    const error = this.errors.get(key) ?? colorDifference(this.ideal(i), this.shown(i));
    this.errors.set(key, error);
    return error;
  }

  meanError() {
    let total = 0;
    let count = 0;
    for (let i = 0; i < this.indices.length; i++) {
      if (this.isHole(i)) continue;
      total += this.error(i);
      count++;
    }
    return total / Math.max(count, 1);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} asHeat
   */
  draw(canvas, asHeat) {
    canvas.width = frameBox.right - frameBox.left;
    canvas.height = frameBox.bottom - frameBox.top;
    const image = paint(this.picture.width, this.picture.height, (i) => {
      if (this.isHole(i)) return null;
      return asHeat ? heatColor(this.error(i)) : this.shown(i);
    });
    canvas.getContext("2d")?.putImageData(image, this.left, this.top);
  }

  /** @param {{x: number, y: number}} point On the canvas. */
  describe(point) {
    const [x, y] = [point.x - this.left, point.y - this.top];
    if (x < 0 || y < 0 || x >= this.picture.width || y >= this.picture.height) return "";
    const i = y * this.picture.width + x;
    if (this.isHole(i)) return `${x},${y}: transparent`;
    const source = `source ${toHex(this.ideal(i))}`;
    if (this.colors.length === 0) return `${x},${y}: ${source}`;
    const shaded = this.darkness > 0 ? `, shaded ${this.shades[this.indices[i]]}` : "";
    return `${x},${y}: index ${this.indices[i]}${shaded}, ${toHex(this.shown(i))}; ${source}; ΔE ${this.error(i).toFixed(2)}`;
  }
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(i: number) => ?Color} colorAt Null for a hole.
 */
function paint(width, height, colorAt) {
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i);
    if (!color) continue;
    image.data.set(color, 4 * i);
    image.data[4 * i + 3] = 255;
  }
  return image;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} packed
 * @param {number} width
 * @param {Colormap} colormap
 */
async function drawIndices(canvas, packed, width, { colors, transparent }) {
  const cells = await unpack(packed);
  canvas.width = width;
  canvas.height = cells.length / width;
  const image = paint(width, canvas.height, (i) =>
    cells[i] === transparent ? null : colors[cells[i]],
  );
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
