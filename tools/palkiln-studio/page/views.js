// The stage: asks the program for what is to be seen, and puts its entries on the canvases.

/** @typedef {{colors: number[], entries: Uint8Array, shown: Uint8Array, solid: Uint8Array}} Side */

const WALK_KEYS = { KeyW: 1, ArrowUp: 1, KeyS: -1, ArrowDown: -1 };
const STRAFE_KEYS = { KeyD: 1, KeyA: -1 };
const TURN_KEYS = { ArrowRight: 1, ArrowLeft: -1 };
const FRAME_SECONDS = 1 / 8;
/** Animations rest when nobody has touched the page for so many milliseconds. */
const PATIENCE = 15_000;

const view = {
  /** @type {Side[]} */
  sides: [],
  /** @type {?Uint8ClampedArray} The pictures before they were matched, if they are on show. */
  source: null,
  /** @type {?Point} A clicked point, whose clip and material the next drawing will report. */
  pick: null,
  /** The pane that the pointer was last in: -1 for the right, -2 for the left. */
  pane: -1,
  /** @type {?Ramp} The ramp whose pixels are highlighted. */
  lit: null,
  /** @type {?{x: number, y: number, degrees: number}} */
  camera: null,
  /** The distance, in tiles, that the camera moves with the next drawing. */
  step: { forward: 0, right: 0 },
  /** @type {Set<string>} */
  held: new Set(),
  isWalking: false,
  seconds: 0,
  isPlaying: true,
  timer: 0,
  touchedAt: 0,
};

const refreshStage = oneAtATime("#stage", async () => {
  if (!session.look) return;
  const [x, y, degrees] = session.look.camera;
  const camera = (view.camera ??= { x, y, degrees });
  const { subject, clip } = state;
  const [shade, distance] = [Number(state.shade), Number(state.distance) || session.look.distance];
  const request = {
    subject,
    clip,
    shade,
    distance,
    seconds: view.seconds,
    ...camera,
    ...view.step,
    pick: view.pick,
    lack: state.lack || null,
    source: session.split === "source" || null,
  };
  view.pick = null;
  const { shown, finished } = session;
  view.step = { forward: 0, right: 0 };
  try {
    const bytes = await ask("draw", request);
    const header = takeDrawing(bytes);
    if (subject === "corridor") Object.assign(camera, { x: header.x, y: header.y });
    if (header.picked) {
      sprite.picked = { clip: "", material: "", ...header.picked };
      if (sprite.picked.material) state.panel = "sprite";
      show();
    }
  } catch {
    return; // The last good view stays, and the session says what is wrong.
  }
  stage.fills = subject !== "pictures";
  paintStage();
  layOutStage();
  Object.assign(query("#stage").dataset, { shown, finished });
});

/** @param {ArrayBuffer} bytes A drawing, laid out as Views::draw in views.h says. */
function takeDrawing(bytes) {
  const length = new DataView(bytes).getUint32(0, true);
  const header = parseJson(bytes.slice(4, 4 + length));
  const { width, height } = header;
  view.sides = header.palettes.map((/** @type {number[]} */ colors, /** @type {number} */ i) => {
    const [entries, shown, solid] = [0, 1, 2].map(
      (plane) =>
        new Uint8Array(bytes, 4 + length + (3 * i + plane) * width * height, width * height),
    );
    return { colors, entries, shown, solid };
  });
  const rest = new Uint8ClampedArray(bytes, 4 + length + 3 * view.sides.length * width * height);
  view.source = rest.length > 0 ? rest : null;
  const isSplit = view.sides.length > 1 || view.source !== null;
  Object.assign(stage, { box: { left: 0, top: 0, width, height }, isSplit });
  return header;
}

/**
 * @param {?Ramp} ramp
 * @param {number} entry
 */
function holds(ramp, entry) {
  return ramp !== null && entry >= ramp.first && entry < ramp.first + ramp.colors.length;
}

function paintStage() {
  const DIMMED = 36;
  const { width, height } = stage.box;
  const alphas = new Uint8Array(256).map((_, entry) =>
    !view.lit || holds(view.lit, entry) ? 255 : DIMMED,
  );
  view.sides.forEach(({ colors, entries, shown, solid }, side) => {
    const image = new ImageData(width, height);
    const { data } = image;
    const marksLack = state.lack && solid.includes(2);
    for (let i = 0; i < shown.length; i++) {
      const color = colors[shown[i]];
      data[4 * i] = color >> 16;
      data[4 * i + 1] = (color >> 8) & 255;
      data[4 * i + 2] = color & 255;
      const isPassedOver = marksLack && solid[i] === 1;
      data[4 * i + 3] = solid[i] === 0 ? 0 : isPassedOver ? DIMMED : alphas[entries[i]];
    }
    putImage(panes.at(side - view.sides.length), image);
  });
  if (view.source)
    putImage(panes[0], new ImageData(new Uint8ClampedArray(view.source), width, height));
}

/**
 * @param {HTMLElement | undefined} pane
 * @param {ImageData} image
 */
function putImage(pane, image) {
  const { width, height } = image;
  const canvas = query("canvas", pane);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** @param {?Ramp} ramp */
function lightUp(ramp) {
  if (view.lit === ramp) return;
  view.lit = ramp;
  paintStage();
}

/**
 * The number of the pixel at a point, or -1 outside the picture.
 * @param {?Point} point
 */
function pixelAt(point) {
  const { width, height } = stage.box;
  const isInside = point && point.x >= 0 && point.y >= 0 && point.x < width && point.y < height;
  return isInside ? point.y * width + point.x : -1;
}

/**
 * The ramp of the pixel at a point, and the entry's position in that ramp; null for a hole. It
 * reads the side that the pointer is on, as the saved palette may have its ramps at other indices.
 * @param {?Point} point
 */
function partAt(point) {
  const which = Math.max(view.pane, -view.sides.length);
  const [side, i] = [view.sides.at(which), pixelAt(point)];
  if (!side?.solid[i]) return null;
  for (const [id, [first, length]] of Object.entries(session.sides.at(which)?.ramps ?? {})) {
    const [ramp, entry] = [allRamps().find((one) => one.id === id), side.entries[i] - first];
    if (ramp && entry >= 0 && entry < length)
      return { ramp, entry: Math.min(entry, ramp.colors.length - 1) };
  }
  return null;
}

/**
 * Opens the entry at a point, and asks which picture and material lie there.
 * @param {?Point} point
 */
function pick(point) {
  const part = partAt(point);
  if (part)
    choose(
      part.ramp,
      { entry: part.entry },
      state.panel === "sprite" && state.subject === "pictures" ? "sprite" : "palette",
    );
  if (state.subject !== "pictures") return;
  view.pick = point;
  refreshStage();
}

/** @param {?Point} probe */
function showProbe(probe) {
  const i = pixelAt(probe);
  const readings = view.sides.map(({ colors, entries, shown, solid }, side) => {
    if (!solid[i]) return "";
    // The saved palette may have other ramps.
    const name =
      session.split === "saved" && side === 0
        ? (/** @type {number} */ n) => `entry ${n}`
        : nameOfEntry;
    const shaded = shown[i] === entries[i] ? "" : `, shown as ${name(shown[i])}`;
    return `${name(entries[i])}${shaded} #${colors[shown[i]].toString(16).padStart(6, "0")}`;
  });
  query("#probe").textContent = readings.filter(Boolean).join(" │ ");
  const part = partAt(probe);
  markEntry(part ? part.ramp.first + part.entry : -1);
}

/** @param {number} degrees */
function turn(degrees) {
  if (view.camera) view.camera.degrees += degrees;
  state.probe = "";
  refreshStage();
}

/** Moves the camera once a frame, for as long as a key is held. */
async function walk() {
  if (view.isWalking) return;
  view.isWalking = true;
  const sum = (/** @type {Record<string, number>} */ keys) =>
    Math.sign([...view.held].reduce((total, key) => total + (keys[key] ?? 0), 0));
  for (let last = await new Promise(requestAnimationFrame); view.held.size > 0; ) {
    const now = await new Promise(requestAnimationFrame);
    const seconds = Math.min((now - last) / 1000, 0.05);
    const pace = seconds * (view.held.has("ShiftLeft") || view.held.has("ShiftRight") ? 9 : 3);
    last = now;
    view.step.forward += pace * sum(WALK_KEYS);
    view.step.right += pace * sum(STRAFE_KEYS);
    turn(120 * seconds * sum(TURN_KEYS));
  }
  view.isWalking = false;
}

/** @param {number} frames */
function stepTime(frames) {
  view.seconds = Math.max(0, view.seconds + frames * FRAME_SECONDS);
  refreshStage();
}

function keepPlaying() {
  view.touchedAt = performance.now();
  view.timer ||= setInterval(() => {
    const isAwake = performance.now() - view.touchedAt < PATIENCE && !document.hidden;
    if (isAwake && view.isPlaying && state.subject !== "colormap") return stepTime(1);
    clearInterval(view.timer);
    view.timer = 0;
  }, 1000 * FRAME_SECONDS);
}

function togglePlay() {
  view.isPlaying = !view.isPlaying;
  query("#play").textContent = view.isPlaying ? "Pause" : "Play";
  keepPlaying();
}

/** @param {KeyboardEvent} event */
function pressOnView(event) {
  const isWalkKey =
    event.code in { ...WALK_KEYS, ...STRAFE_KEYS, ...TURN_KEYS } || event.key === "Shift";
  const movesPin = state.probe && !event.code.startsWith("Key");
  if (state.subject === "corridor" && isWalkKey && !movesPin && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    view.held.add(event.code);
    return walk();
  }
  const darken = (/** @type {number} */ step) =>
    update({ shade: `${clamp(Number(state.shade) + step, 0, (session.look?.shades ?? 1) - 1)}` });
  pressOnStage(event, {
    " ": togglePlay,
    p: () => {
      query("#panes").focus();
      moveProbe(0, 0);
    },
    ",": () => stepTime(-1),
    ".": () => stepTime(1),
    "[": () => darken(-1),
    "]": () => darken(1),
  });
}

function saveScreenshot() {
  const count = stage.isSplit ? 2 : 1;
  const { width, height } = stage.box;
  const whole = element("canvas", "", { width: width * count, height });
  const context = /** @type {HTMLCanvasElement} */ (whole).getContext("2d");
  panes.slice(-count).forEach((pane, i) => context?.drawImage(query("canvas", pane), i * width, 0));
  const href = /** @type {HTMLCanvasElement} */ (whole).toDataURL();
  element("a", "", { href, download: `${state.subject}.png` }).click();
}
