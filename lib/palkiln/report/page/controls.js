// Binds the controls to the drawing. Users' text only ever goes into textContent.

const FIGURE_NAMES = {
  mean_de2000: "mean ΔE",
  turned_grey: "turned grey",
  wrong_hue: "wrong hue",
  brighter_steps: "brighter steps",
  hue_jitter: "hue jitter",
  glowing: "glowing",
  lost_edges_percent: "% of edges lost",
};

/**
 * @param {string} selector
 * @param {ParentNode} parent
 * @returns {any}
 */
function query(selector, parent = document) {
  return parent.querySelector(selector);
}

/**
 * @param {string} template
 * @param {string} parent
 * @returns {HTMLElement}
 */
function instantiate(template, parent) {
  return query(parent).appendChild(query(template).content.firstElementChild.cloneNode(true));
}

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @type {Record<string, HTMLInputElement>} */
const inputs = Object.fromEntries(
  ["view", "wipe", "zoom", "light", "heat", "rate", "frame"].map((id) => [id, query(`#${id}`)]),
);
const hasPictures = report.pictures.length > 0;
/** @type {?{x: number, y: number}} */
let probe = null;
let isPlaying = false;
let playTimer = 0;

/** The left or the right half of the page. */
class Side {
  /**
   * @param {string} name
   * @param {Choices} start
   */
  constructor(name, start) {
    this.name = name;
    this.chooser = instantiate("#chooser", "#choosers");
    this.pane = instantiate("#pane", "#panes");
    this.detail = instantiate("#detail", "#details");
    /** @type {?LitPicture} */
    this.lit = null;
    /** @type {?Colormap} */
    this.colormap = null;
    query("legend", this.chooser).textContent = name;
    if (hasPictures) this.offer("show", ["result", "source"], "result");
    for (const key of ["palette", "metric", "solver", "dither"]) {
      const values = [...report.colormaps, ...report.conversions].map((item) => item.choices[key]);
      this.offer(key, [...new Set(values.filter(Boolean))], start[key]);
    }
    this.pane.addEventListener("pointermove", (event) => this.point(event));
    this.pane.addEventListener("pointerdown", (event) => this.point(event));
  }

  /**
   * @param {string} name
   * @param {string[]} values
   * @param {string} value
   */
  offer(name, values, value) {
    const select = Object.assign(document.createElement("select"), { name });
    select.append(...values.map((text) => new Option(text, text, false, text === value)));
    const label = this.chooser.appendChild(element("label", `${name} `));
    label.append(select);
    label.hidden = values.length < 2;
  }

  /** @returns {Choices} */
  get choices() {
    return Object.fromEntries(
      [...this.chooser.querySelectorAll("select")].map((s) => [s.name, s.value]),
    );
  }

  /** @param {PointerEvent} event */
  point(event) {
    const box = this.pane.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    probe = {
      x: Math.floor(x / inputs.zoom.valueAsNumber),
      y: Math.floor(y / inputs.zoom.valueAsNumber),
    };
    if (event.buttons === 1) inputs.wipe.valueAsNumber = (100 * x) / box.width;
    layOut();
  }

  async draw() {
    const { choices } = this;
    const colormap = chosen(report.colormaps, choices);
    const conversion = chosen(report.conversions, choices);
    const { palette, metric, solver, dither } = choices;
    const words = [
      palette,
      metric,
      `${solver} solver`,
      ...(hasPictures ? [`dither ${dither}`] : []),
    ];
    query("h2", this.detail).textContent = `${this.name}: ${words.join(", ")}`;
    query(".commands", this.detail).textContent = [conversion?.command, colormap.command]
      .join("\n")
      .trim();
    query("dl", this.detail).replaceChildren(
      ...Object.entries(FIGURE_NAMES).flatMap(([key, name]) => [
        element("dt", name),
        element("dd", `${colormap.figures[key]}`),
      ]),
    );
    if (this.colormap !== colormap) {
      await drawIndices(query(".colormap", this.detail), colormap.table, 256, colormap);
      await drawIndices(query(".view", this.detail), colormap.view, colormap.view_width, colormap);
    }
    this.colormap = colormap;
    if (!hasPictures) return;

    const picture = report.pictures[inputs.frame.valueAsNumber];
    this.lit = await LitPicture.load(picture, choices, inputs.light.valueAsNumber);
    this.lit.draw(query("canvas", this.pane), inputs.heat.checked);
    const here = isPlaying ? "" : `; ${this.lit.meanError().toFixed(2)} as shown`;
    query(".error", this.detail).textContent =
      choices.show === "source"
        ? "The source is on show."
        : `Mean ΔE ${conversion.mean_de2000} over all pictures at full light${here}`;
  }

  layOut() {
    const zoom = inputs.zoom.valueAsNumber;
    const canvas = query("canvas", this.pane);
    canvas.style.width = `${canvas.width * zoom}px`;
    const marker = query(".probe", this.pane);
    marker.hidden = !probe;
    if (!probe || !this.lit) return;
    const [left, top, size] = [probe.x, probe.y, 1].map((pixels) => `${pixels * zoom}px`);
    Object.assign(marker.style, { left, top, width: size, height: size });
    query(".readout", this.detail).textContent = this.lit.describe(probe);
  }
}

const sides = [
  new Side("Left", { ...report.start, ...report.colormaps[0].choices, dither: "none" }),
  new Side("Right", report.start),
];

/** Applies the controls that need no drawing. */
function layOut() {
  query("#panes").className = inputs.view.value;
  query("#panes").style.setProperty("--wipe", `${inputs.wipe.value}%`);
  inputs.wipe.disabled = inputs.view.value !== "wipe";
  query("#legend").hidden = !inputs.heat.checked;
  query("#zoom-value").textContent = `${inputs.zoom.value}x`;
  query("#light-value").textContent = `${inputs.light.value} of ${report.shades}`;
  const frame = inputs.frame.valueAsNumber;
  query("#frame-name").textContent =
    `${frame + 1} of ${report.pictures.length}: ${report.pictures[frame]?.name}`;
  for (const side of sides) side.layOut();
}

let isStale = false;

/** Draws until the page shows the controls as they are; changes meanwhile do not queue up. */
async function redraw() {
  isStale = true;
  if (query("main").ariaBusy === "true") return;
  query("main").ariaBusy = "true";
  while (isStale) {
    isStale = false;
    await Promise.all(sides.map((side) => side.draw()));
    layOut();
  }
  query("main").ariaBusy = "false";
}

/** @param {number} step */
function stepFrame(step) {
  const count = report.pictures.length;
  inputs.frame.valueAsNumber = (inputs.frame.valueAsNumber + step + count) % count;
}

function togglePlay() {
  isPlaying = !isPlaying;
  query("#play").ariaPressed = `${isPlaying}`;
  query("#play").textContent = isPlaying ? "Pause" : "Play";
  clearTimeout(playTimer);
  const tick = () => {
    if (isPlaying) stepFrame(1);
    redraw();
    if (isPlaying) playTimer = setTimeout(tick, 1000 / Math.max(inputs.rate.valueAsNumber || 1, 1));
  };
  tick();
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function moveProbe(dx, dy) {
  const { width, height } = query("canvas", sides[0].pane);
  const { x, y } = probe ?? { x: (width >> 1) - dx, y: (height >> 1) - dy };
  probe = {
    x: Math.min(Math.max(x + dx, 0), width - 1),
    y: Math.min(Math.max(y + dy, 0), height - 1),
  };
  layOut();
  query(".probe", sides[0].pane).scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const stride = event.shiftKey ? 8 : 1;
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => moveProbe(-stride, 0),
    ArrowRight: () => moveProbe(stride, 0),
    ArrowUp: () => moveProbe(0, -stride),
    ArrowDown: () => moveProbe(0, stride),
    ",": () => stepFrame(-1),
    ".": () => stepFrame(1),
    " ": togglePlay,
    "[": () => inputs.light.stepDown(),
    "]": () => inputs.light.stepUp(),
    "-": () => inputs.zoom.stepDown(),
    "+": () => inputs.zoom.stepUp(),
    h: () => inputs.heat.click(),
  };
  const action = actions[event.key] ?? actions[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  if (!event.key.startsWith("Arrow")) redraw();
}

query("#title").textContent = report.title;
query("#pictures").hidden = !hasPictures;
inputs.light.max = `${report.shades - 1}`;
inputs.frame.max = `${report.pictures.length - 1}`;
inputs.zoom.valueAsNumber = Math.floor(
  Math.min(700 / (frameBox.right - frameBox.left), 520 / (frameBox.bottom - frameBox.top)),
);
query("#play").disabled = report.pictures.length < 2;
query("#play").addEventListener("click", togglePlay);
query("#stage").addEventListener("keydown", pressKey);
document.addEventListener("input", ({ target }) => {
  const needsNoDrawing = [inputs.view, inputs.wipe, inputs.zoom, inputs.rate].some(
    (input) => input === target,
  );
  (needsNoDrawing ? layOut : redraw)();
});
redraw();
