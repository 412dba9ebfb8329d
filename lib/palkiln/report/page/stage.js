// The two panes, which zoom and pan together, and the probe. The studio has them too.
//
// A page that uses them defines `state`, with the keys zoom, centre, probe, view and wipe;
// `update`, which changes that and calls `layOutStage`; and `showProbe`.

/**
 * @typedef {Record<string, string>} State
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 */

const SIDES = ["left", "right"];
const MOST_ZOOM = 64;
const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, MOST_ZOOM];
// As in stage.css.
const PANE_GAP = 6;
const CAPTION_HEIGHT = 24;
/** The whole of what is on show, fitted to its pane. */
const WHOLE_VIEW = { zoom: "", centre: "" };

const panes = SIDES.map(() => instantiate("#pane", "#panes"));
const lastFrame = query(".frame", panes[1]);
const stage = {
  /** @type {Box} What the canvases cover. */
  box: { left: 0, top: 0, width: 1, height: 1 },
  /** What the probe reads: a pixel, or a cell of the colormap. */
  cell: { width: 1, height: 1 },
  isSplit: true,
  /** It fits by fractions too, where filling the pane counts for more than even pixels. */
  fills: false,
  /** The wheel zooms without Ctrl, as the page has nothing to scroll. */
  takesWheel: false,
  /** @type {?(dx: number) => void} Takes a drag in place of panning. */
  onDrag: null,
  zoom: 1,
  centre: { x: 0, y: 0 },
  /** @type {?Point} Under the pointer. A pinned probe is in the state. */
  hovered: null,
};

/**
 * @param {string} text "X,Y", or empty.
 * @returns {?Point}
 */
function toPoint(text) {
  const [x, y] = text.split(",").map(Number);
  return text ? { x, y } : null;
}

/** Stacks the panes if that shows more, and returns the zoom at which all fits. */
function arrangePanes() {
  const { clientWidth: width, clientHeight: height } = query("#panes");
  const caption = stage.isSplit ? CAPTION_HEIGHT : 0;
  const fit = (/** @type {number} */ across, /** @type {number} */ down) => {
    const exact = Math.min(
      across / stage.box.width,
      (down - caption) / stage.box.height,
      MOST_ZOOM,
    );
    return exact < 1 || stage.fills ? exact : Math.floor(exact);
  };
  const fits = {
    sides: fit((width - PANE_GAP) / 2, height),
    stacked: fit(width, (height - PANE_GAP) / 2),
    wipe: fit(width, height),
    single: fit(width, height),
  };
  const both = state.view === "wipe" ? "wipe" : fits.stacked > fits.sides ? "stacked" : "sides";
  const way = stage.isSplit ? both : "single";
  query("#stage").className = `${way} ${state.zoom ? "zoomed" : ""}`;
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
    const left = Math.round(lastFrame.clientWidth / 2 - stage.centre.x * zoom) + area.left * zoom;
    const top = Math.round(lastFrame.clientHeight / 2 - stage.centre.y * zoom) + area.top * zoom;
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
    Math.abs(x + 0.5 - centre.x) * zoom < lastFrame.clientWidth / 2 &&
    Math.abs(y + 0.5 - centre.y) * zoom < lastFrame.clientHeight / 2;
  update(
    { probe: spellPoint({ x, y }), centre: isInView ? state.centre : spellPoint({ x, y }) },
    true,
  );
}

/**
 * What the keys do on the picture.
 * @param {KeyboardEvent} event
 * @param {Record<string, () => void>} own The page's, which overrule ours.
 */
function pressOnStage(event, own) {
  const stride = event.shiftKey ? 8 : 1;
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => moveProbe(-stride, 0),
    ArrowRight: () => moveProbe(stride, 0),
    ArrowUp: () => moveProbe(0, -stride),
    ArrowDown: () => moveProbe(0, stride),
    Escape: () => update({ probe: "" }),
    "-": () => stepZoom(-1),
    "+": () => stepZoom(1),
    "=": () => stepZoom(1),
    0: () => update(WHOLE_VIEW),
    ...own,
  };
  const action = actions[event.key] ?? actions[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** @param {HTMLElement} frame The part of a pane that holds its canvas. */
function listenToPointer(frame) {
  const LEAST_DRAG = 4;
  const NOTCH = 50; // A touchpad sends many small turns, which add up to this.
  const PINCH_STEP = 1.3;
  /** @type {?{x: number, y: number, centre: Point, hasMoved: boolean}} */
  let drag = null;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let [turn, pinchedAt] = [0, 0];
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { x, y } = pointOf(event);
    return { x: Math.floor(x), y: Math.floor(y) };
  };
  const spread = () => {
    const [a, b] = fingers.values();
    return Math.hypot(a.x - b.x, a.y - b.y);
  };
  const pinch = () => {
    const growth = spread() / pinchedAt;
    if (Math.max(growth, 1 / growth) < PINCH_STEP) return;
    stepZoom(Math.sign(growth - 1));
    pinchedAt = spread();
  };
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const { clientX: x, clientY: y } = event;
    fingers.set(event.pointerId, { x, y });
    drag = fingers.size === 1 ? { x, y, centre: stage.centre, hasMoved: false } : null;
    if (fingers.size > 1) pinchedAt = spread();
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (last) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (fingers.size > 1) return pinch();
    stage.hovered = pixelOf(event);
    const [dx, dy] = drag ? [event.clientX - drag.x, event.clientY - drag.y] : [0, 0];
    if (!drag || !last || (!drag.hasMoved && Math.hypot(dx, dy) < LEAST_DRAG)) return layOutStage();
    drag.hasMoved = true;
    if (stage.onDrag) return stage.onDrag(event.clientX - last.x);
    const centre = { x: drag.centre.x - dx / stage.zoom, y: drag.centre.y - dy / stage.zoom };
    update({ centre: spellPoint(centre) }, true);
  });
  frame.onpointerup = frame.onpointercancel = (event) => {
    const probe = spellPoint(pixelOf(event));
    if (drag && !drag.hasMoved && event.type === "pointerup")
      update({ probe: probe === state.probe ? "" : probe });
    drag = null;
    fingers.delete(event.pointerId);
  };
  // A pinch on a touchpad comes as the wheel with Ctrl, in far smaller turns.
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !stage.takesWheel) return;
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    turn += event.deltaY * (!isInPixels ? NOTCH : event.ctrlKey ? 3 : 1);
    if (Math.abs(turn) < NOTCH) return;
    stepZoom(-Math.sign(turn), pointOf(event));
    turn = 0;
  });
}

function listenToStage() {
  queryAll(".frame").forEach(listenToPointer);
  query("#zoom-in").onclick = () => stepZoom(1);
  query("#zoom-out").onclick = () => stepZoom(-1);
  query("#fit").onclick = () => update(WHOLE_VIEW);
  new ResizeObserver(layOutStage).observe(query("#panes"));
}
