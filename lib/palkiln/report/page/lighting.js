// From the data to pixels, as an engine would light them.

/**
 * @typedef {object} Unlit A picture, the walls or the colormap, before a table is applied.
 * @property {Box} box Where it lies, from its origin.
 * @property {Uint8Array} indices
 * @property {(i: number) => ?Color} sourceAt Null for a hole.
 * @property {(i: number) => boolean} isHole In the result.
 * @property {Uint8Array} [rows] The shade of each pixel, if that varies.
 */

/** A cell of the colormap is drawn as a patch, in which both of its phases show. */
const CELL = { width: 3, height: Math.max(2, Math.floor(192 / shadeCount)) };

/**
 * @param {Picture} picture
 * @param {Choices} choices
 * @returns {Promise<Unlit>}
 */
async function loadPicture({ width, height, origin, source, results }, choices) {
  const result = results[report.conversions.indexOf(chosen(report.conversions, choices))];
  const [colors, indices] = await Promise.all([source, result].map(unpack));
  const count = width * height;
  const [x, y] = origin ?? [0, 0];
  return {
    box: { left: -x, top: -y, width, height },
    indices,
    sourceAt: (i) =>
      colors[3 * count + i] ? [colors[i], colors[count + i], colors[2 * count + i]] : null,
    isHole: (i) => indices[count + i] === 1,
  };
}

/**
 * @param {Palette} palette
 * @returns {Promise<Unlit>}
 */
async function loadWalls({ walls, colors }) {
  const [indices, rows] = await Promise.all([walls.texels, walls.rows].map(unpack));
  return {
    box: { left: 0, top: 0, width: walls.width, height: indices.length / walls.width },
    indices,
    rows,
    sourceAt: (i) => colors[indices[i]],
    isHole: () => false,
  };
}

/**
 * @param {Palette} palette
 * @returns {Unlit}
 */
function loadColormap({ colors, visible }) {
  const [width, height] = [256 * CELL.width, shadeCount * CELL.height];
  const pixels = new Uint8Array(width * height);
  const indices = pixels.map((_, i) => (i % width) / CELL.width);
  const isVisible = colors.map((_, index) => visible.includes(index));
  return {
    box: { left: 0, top: 0, width, height },
    indices,
    rows: pixels.map((_, i) => i / width / CELL.height),
    sourceAt: (i) => (isVisible[indices[i]] ? colors[indices[i]] : null),
    isHole: (i) => !isVisible[indices[i]],
  };
}

/** What one side shows. Pixels go by their number, in reading order. */
class LitImage {
  /**
   * @param {Picture | string} subject A picture, "walls" or "colormap".
   * @param {Choices} choices
   * @param {number} row
   */
  static async load(subject, choices, row) {
    const palette =
      report.palettes.find(({ name }) => name === choices.palette) ?? report.palettes[0];
    const loadOwn = subject === "walls" ? loadWalls : loadColormap;
    const colormap = chosen(report.colormaps, choices);
    const [unlit, cells, aims] = await Promise.all([
      typeof subject === "string" ? loadOwn(palette) : loadPicture(subject, choices),
      unpack(colormap.cells),
      unpack(colormap.aims),
    ]);
    return new LitImage(unlit, cells, new Int8Array(aims.buffer), palette, row, choices);
  }

  /**
   * @param {Unlit} unlit
   * @param {Uint8Array} cells The colormap, one phase below the other.
   * @param {Int8Array} aims How far each cell's target is from its true shade, in three planes.
   * @param {Palette} palette
   * @param {number} row
   * @param {Choices} choices
   */
  constructor(unlit, cells, aims, palette, row, choices) {
    this.unlit = unlit;
    this.box = unlit.box;
    this.cells = cells;
    this.phases = cells.length / 256 / shadeCount;
    this.palette = palette;
    this.colors = palette.colors;
    this.isFullbright = palette.colors.map((_, index) => palette.fullbrights.includes(index));
    this.row = row;
    this.choices = choices;
    this.isSource = choices.show === "source";
    this.aims = aims;
  }

  /** @param {number} row */
  inShade(row) {
    return new LitImage(this.unlit, this.cells, this.aims, this.palette, row, this.choices);
  }

  /**
   * The number of the pixel at a point, or -1 outside the picture.
   * @param {Point} point
   */
  pixelAt({ x, y }) {
    const { left, top, width, height } = this.box;
    const isInside = x >= left && y >= top && x < left + width && y < top + height;
    return isInside ? (y - top) * width + x - left : -1;
  }

  /** @param {number} i */
  rowAt(i) {
    return this.unlit.rows?.[i] ?? this.row;
  }

  /** @param {number} i */
  entryAt(i) {
    const { width } = this.box;
    const phase = ((i % width) + Math.floor(i / width)) % this.phases;
    return this.cells[(phase * shadeCount + this.rowAt(i)) * 256 + this.unlit.indices[i]];
  }

  /**
   * What its cell of the colormap holds, for each phase.
   * @param {number} i
   */
  entriesAt(i) {
    const cell = this.rowAt(i) * 256 + this.unlit.indices[i];
    return [0, 1].slice(0, this.phases).map((phase) => this.cells[phase * shadeCount * 256 + cell]);
  }

  /**
   * Whether the pixel is meant to stay as it is in any light.
   * @param {number} i
   */
  glowsAt(i) {
    return this.isFullbright[this.unlit.indices[i]];
  }

  /**
   * The source in the light that this side aims at; null for a hole.
   * @param {number} i
   */
  ideal(i) {
    const color = this.unlit.sourceAt(i);
    if (!color || this.glowsAt(i)) return color;
    const row = this.rowAt(i);
    const { light, fade } = report;
    const darkness = report.darkness[row];
    return color.map((value, channel) => {
      const plain = value * (light[channel] / 255) * (1 - darkness) + fade[channel] * darkness;
      const lead = this.aims[(channel * shadeCount + row) * 256 + this.unlit.indices[i]];
      return clamp(plain + (this.isSource ? 0 : lead), 0, 255);
    });
  }

  /**
   * Null for a hole.
   * @param {number} i
   */
  shown(i) {
    if (this.isSource) return this.ideal(i);
    return this.unlit.isHole(i) ? null : this.colors[this.entryAt(i)];
  }
}

/**
 * CIEDE2000 that remembers its answers, since pictures repeat their colours.
 * @returns {(first: Color, second: Color) => number}
 */
function rememberingDifference() {
  const known = new Map();
  const pack = (/** @type {Color} */ color) =>
    color.reduce((sum, v) => sum * 256 + Math.round(v), 0);
  return (first, second) => {
    const key = pack(first) * 2 ** 24 + pack(second);
    if (!known.has(key)) known.set(key, ciede2000(toCielab(first), toCielab(second)));
    return known.get(key);
  };
}

/**
 * @param {?Color} first
 * @param {?Color} second
 */
function areAlike(first, second) {
  if (!first || !second) return first === second;
  return first.every((value, channel) => Math.round(value) === Math.round(second[channel]));
}

/**
 * @param {LitImage} image
 * @param {LitImage} other That of the other side.
 * @param {string} overlay "colours", "error" or "differences".
 */
function paint(image, other, overlay) {
  const difference = rememberingDifference();
  const colorAt = (/** @type {number} */ i) => {
    const color = image.shown(i);
    if (!color || overlay === "colours") return color;
    if (overlay === "error") return heatColor(difference(image.ideal(i) ?? color, color));
    const rival = other.shown(i);
    if (areAlike(color, rival)) return Array(3).fill((color[0] + color[1] + color[2]) / 9);
    return heatColor(4 + (rival ? difference(color, rival) : 20));
  };
  const pixels = new ImageData(image.box.width, image.box.height);
  for (let i = 0; i < pixels.width * pixels.height; i++) {
    const color = colorAt(i);
    if (!color) continue;
    for (let channel = 0; channel < 3; channel++) pixels.data[4 * i + channel] = color[channel];
    pixels.data[4 * i + 3] = 255;
  }
  return pixels;
}
