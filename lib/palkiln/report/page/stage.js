// The two panes, which zoom and pan together, and the probe.

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, MOST_ZOOM];
const PANE_GAP = 6;

const panes = SIDES.map(() => instantiate("#pane", "#panes"));
const stage = {
  /** @type {LitImage[]} */
  images: [],
  /** @type {Box} What the canvases cover. */
  box: { left: 0, top: 0, width: 1, height: 1 },
  /** What the probe reads: a pixel, or a cell of the colormap. */
  cell: { width: 1, height: 1 },
  zoom: 1,
  centre: { x: 0, y: 0 },
  /** @type {?Point} Under the pointer. A pinned probe is in the state. */
  hovered: null,
  /** What the canvases were last drawn from. */
  drawn: "",
};

/** @param {Picture} picture */
async function drawStage(picture) {
  const sides = SIDES.map(choicesOf);
  const { subject, shade, overlay } = state;
  const wanted = JSON.stringify([sides, subject, shade, overlay, picture?.name]);
  if (wanted !== stage.drawn) {
    const isPicture = subject === "picture";
    const images = await Promise.all(
      sides.map((side) => LitImage.load(isPicture ? picture : subject, side, Number(shade))),
    );
    const box = isPicture ? boxOf(picture) : images[0].box;
    const cell = subject === "colormap" ? CELL : { width: 1, height: 1 };
    Object.assign(stage, { images, box, cell, drawn: wanted });
    images.forEach((image, i) => {
      const canvas = Object.assign(query("canvas", panes[i]), {
        width: box.width,
        height: box.height,
      });
      const pixels = paint(image, images[1 - i], overlay);
      canvas
        .getContext("2d")
        .putImageData(pixels, image.box.left - box.left, image.box.top - box.top);
    });
    query("#legend").hidden = overlay === "colours";
    query("#legend-text").textContent =
      overlay === "differences" ? sayDifferences() : "ΔE from the source, 0 to 20:";
  }
  layOutStage();
}

function sayDifferences() {
  const { count, total } = countDifferences(stage.images, stage.cell);
  return `${count} of ${total} ${stage.cell === CELL ? "cells" : "pixels"} differ, from slightly to much:`;
}

/** Stacks the panes if that shows more, and returns the zoom at which all fits. */
function arrangePanes() {
  const { clientWidth: width, clientHeight: height } = query("#panes");
  const fit = (/** @type {number} */ across, /** @type {number} */ down) => {
    const exact = Math.min(across / stage.box.width, down / stage.box.height, MOST_ZOOM);
    return exact < 1 ? exact : Math.floor(exact);
  };
  const fits = {
    sides: fit((width - PANE_GAP) / 2, height),
    stacked: fit(width, (height - PANE_GAP) / 2),
    wipe: fit(width, height),
  };
  const way = state.view === "wipe" ? "wipe" : fits.stacked > fits.sides ? "stacked" : "sides";
  query("#stage").className = way;
  query("#stage").style.setProperty("--wipe", `${state.wipe}%`);
  return fits[way];
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

function layOutStage() {
  const { box, cell } = stage;
  const fitting = arrangePanes();
  const zoom = (stage.zoom = Number(state.zoom) || fitting);
  const { x, y } = toPoint(state.centre) ?? {
    x: box.left + box.width / 2,
    y: box.top + box.height / 2,
  };
  stage.centre = {
    x: clamp(x, box.left, box.left + box.width),
    y: clamp(y, box.top, box.top + box.height),
  };
  const place = (/** @type {HTMLElement} */ item, /** @type {Box} */ area) => {
    const left = Math.round(panes[0].clientWidth / 2 - stage.centre.x * zoom) + area.left * zoom;
    const top = Math.round(panes[0].clientHeight / 2 - stage.centre.y * zoom) + area.top * zoom;
    const sizes = { left, top, width: area.width * zoom, height: area.height * zoom };
    for (const [name, pixels] of Object.entries(sizes)) item.style.setProperty(name, `${pixels}px`);
  };
  const probe = toPoint(state.probe) ?? stage.hovered;
  for (const pane of panes) {
    place(query("canvas", pane), box);
    query("canvas", pane).classList.toggle("shrunk", zoom < 1);
    query(".marker", pane).hidden = !probe;
    if (!probe) continue;
    const [left, top] = [probe.x - (probe.x % cell.width), probe.y - (probe.y % cell.height)];
    place(query(".marker", pane), { left, top, ...cell });
  }
  query("#zoom-value").textContent = `${Number(zoom.toFixed(2))}×`;
  showProbe(probe);
}

/** @param {?Point} probe */
function showProbe(probe) {
  const [first] = stage.images;
  if (!first) return;
  const i = probe ? first.pixelAt(probe) : -1;
  let place = "Point to probe, click to pin.";
  if (probe) {
    const where =
      stage.cell === CELL ? "Cell" : `Pixel ${probe.x - first.box.left},${probe.y - first.box.top}`;
    place = `${where}${i < 0 ? "" : `, shade ${first.rowAt(i)}`}${state.probe ? " (pinned)" : ""}`;
  }
  query("#probe-place").textContent = place;
  query("#probe").ariaLive = state.probe && !player.isPlaying ? "polite" : "off";
  query("#unpin").hidden = !state.probe;
  const source = Object.assign(first.inShade(first.row), { isSource: true });
  queryAll(".readout").forEach((readout, k) => {
    const { color, text } = probe
      ? describePixel([source, ...stage.images][k], probe)
      : { color: null, text: "" };
    query(".swatch", readout).style.background = color ? toHex(color) : "";
    query(".reading", readout).textContent = text;
  });
}

/**
 * Where the pointer is, in the picture's pixels and their fractions.
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const { left, top } = query(
    "canvas",
    /** @type {HTMLElement} */ (event.currentTarget),
  ).getBoundingClientRect();
  return {
    x: stage.box.left + (event.clientX - left) / stage.zoom,
    y: stage.box.top + (event.clientY - top) / stage.zoom,
  };
}

/** @param {Point} point */
function spellPoint({ x, y }) {
  return `${Number(x.toFixed(2))},${Number(y.toFixed(2))}`;
}

/**
 * @param {number} direction 1 to zoom in, -1 to zoom out.
 * @param {Point} anchor It stays where it is on the screen.
 */
function stepZoom(direction, anchor = toPoint(state.probe) ?? stage.centre) {
  const further = ZOOMS.filter((zoom) => direction * (zoom - stage.zoom) > 0);
  const zoom = further.at(direction > 0 ? 0 : -1) ?? stage.zoom;
  const share = stage.zoom / zoom;
  const centre = {
    x: anchor.x + (stage.centre.x - anchor.x) * share,
    y: anchor.y + (stage.centre.y - anchor.y) * share,
  };
  update({ zoom: `${zoom}`, centre: spellPoint(centre) }, true);
}

/**
 * Moves the pinned probe by so many cells. The view follows if it would leave the pane.
 * @param {number} dx
 * @param {number} dy
 */
function moveProbe(dx, dy) {
  const { box, cell, centre, zoom } = stage;
  const old = toPoint(state.probe);
  const x = clamp(
    old ? old.x + dx * cell.width : Math.floor(centre.x),
    box.left,
    box.left + box.width - 1,
  );
  const y = clamp(
    old ? old.y + dy * cell.height : Math.floor(centre.y),
    box.top,
    box.top + box.height - 1,
  );
  const isInView =
    Math.abs(x + 0.5 - centre.x) * zoom < panes[0].clientWidth / 2 &&
    Math.abs(y + 0.5 - centre.y) * zoom < panes[0].clientHeight / 2;
  update(
    { probe: spellPoint({ x, y }), centre: isInView ? state.centre : spellPoint({ x, y }) },
    true,
  );
}

/** @param {HTMLElement} pane */
function listenToPointer(pane) {
  const LEAST_DRAG = 4;
  const NOTCH = 50; // A touchpad sends many small turns, which add up to this.
  /** @type {?{x: number, y: number, centre: Point, hasMoved: boolean}} */
  let drag = null;
  let turn = 0;
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { x, y } = pointOf(event);
    return { x: Math.floor(x), y: Math.floor(y) };
  };
  pane.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drag = { x: event.clientX, y: event.clientY, centre: stage.centre, hasMoved: false };
    pane.setPointerCapture(event.pointerId);
  });
  pane.addEventListener("pointermove", (event) => {
    stage.hovered = pixelOf(event);
    const [dx, dy] = drag ? [event.clientX - drag.x, event.clientY - drag.y] : [0, 0];
    if (!drag || (!drag.hasMoved && Math.hypot(dx, dy) < LEAST_DRAG)) return layOutStage();
    drag.hasMoved = true;
    update(
      {
        centre: spellPoint({
          x: drag.centre.x - dx / stage.zoom,
          y: drag.centre.y - dy / stage.zoom,
        }),
      },
      true,
    );
  });
  pane.addEventListener("pointerup", (event) => {
    const probe = spellPoint(pixelOf(event));
    if (drag && !drag.hasMoved) update({ probe: probe === state.probe ? "" : probe });
    drag = null;
  });
  pane.addEventListener("pointercancel", () => (drag = null));
  pane.addEventListener("wheel", (event) => {
    event.preventDefault();
    turn += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH;
    if (Math.abs(turn) < NOTCH) return;
    stepZoom(-Math.sign(turn), pointOf(event));
    turn = 0;
  });
}
