// The palette as ramps, and the editor that opens under the chosen one.

const SLIDERS = ["lightness", "chroma", "hue"];
const NEW_STOPS = ["d8e4f0", "607890", "10141c"];

/** With neither a stop nor an entry, the sliders move the whole ramp. */
const chosen = {
  id: "",
  /** @type {?number} */
  stop: null,
  /** @type {?number} */
  entry: null,
  /** @type {?Record<string, unknown>} What the sliders change, while they are in use. */
  gesture: null,
  /** The colour that the sliders were last set to. */
  hex: "",
};

function allRamps() {
  return session.palette?.ramps ?? [];
}

function chosenRamp() {
  return allRamps().find(({ id }) => id === chosen.id);
}

/** @param {number} entry */
function nameOfEntry(entry) {
  const ramp = allRamps().find((one) => holds(one, entry));
  return ramp ? `${ramp.name}[${entry - ramp.first}] (${entry})` : `entry ${entry}`;
}

/**
 * @param {?Ramp} ramp
 * @param {{stop?: number, entry?: number}} part
 */
function choose(ramp, { stop, entry } = {}) {
  Object.assign(chosen, { id: ramp?.id, stop: stop ?? null, entry: entry ?? null, gesture: null });
  lightUp(null);
  update({ panel: "palette" });
  query("#editor").scrollIntoView({ block: "nearest" });
}

/** @param {number} entry */
function chooseEntry(entry) {
  const ramp = allRamps().find((one) => holds(one, entry));
  if (ramp) choose(ramp, { entry: entry - ramp.first });
}

/** @param {number} entry */
function markEntry(entry) {
  query(".probed")?.classList.remove("probed");
  query(`.ramp [data-entry="${entry}"]`)?.classList.add("probed");
}

/**
 * Gives a strip a child for each colour. Those that it has are kept, with their focus.
 * @param {HTMLElement} strip
 * @param {string[]} colors
 * @param {string} tag
 * @returns {HTMLElement[]}
 */
function fillStrip(strip, colors, tag = "span") {
  while (strip.children.length > colors.length) strip.lastElementChild?.remove();
  return colors.map((hex, i) => {
    const swatch = /** @type {HTMLElement} */ (
      strip.children[i] ?? strip.appendChild(element(tag))
    );
    swatch.style.background = `#${hex}`;
    return swatch;
  });
}

/**
 * The share of the art's pixels that a ramp has.
 * @param {Ramp} ramp
 */
function sayUse(ramp) {
  const usage = session.survey?.usage ?? [];
  const sum = (/** @type {number[]} */ counts) => counts.reduce((all, count) => all + count, 0);
  const share = (100 * sum(usage.filter((_, entry) => holds(ramp, entry)))) / sum(usage);
  return !share ? "" : share < 1 ? "<1%" : `${Math.round(share)}%`;
}

function showRamps() {
  const ramps = allRamps();
  const rows = queryAll(".ramp");
  for (const row of rows.splice(ramps.length)) row.remove();
  ramps.forEach((ramp, i) => {
    const row = (rows[i] ??= instantiate("#ramp", "#ramps"));
    const isChosen = ramp === chosenRamp();
    const marks = `${ramp.glow ? " ✦" : ""}${ramp.cycle ? " ↻" : ""}`;
    Object.assign(query(".name", row), {
      textContent: ramp.name + marks,
      title: ramp.name,
      ariaExpanded: `${isChosen}`,
      onfocus: () => isChosen || lightUp(ramp),
      onblur: () => lightUp(null),
    });
    fillStrip(query(".strip", row), ramp.colors).forEach(
      (swatch, k) => (swatch.dataset.entry = `${ramp.first + k}`),
    );
    Object.assign(query(".use", row), { textContent: sayUse(ramp), title: "Of the art's pixels" });
    row.onclick = () => choose(isChosen ? null : ramp);
    row.onpointerenter = () => lightUp(ramp);
    row.onpointerleave = () => lightUp(null);
    if (!isChosen || row.nextElementSibling === query("#editor")) return;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    row.after(query("#editor"));
    focused.focus({ preventScroll: true });
  });
  const used = ramps.reduce((sum, { colors }) => sum + colors.length, 0);
  query("#room").textContent = `${used} of 256 entries`;
  query("#plain").hidden = !session.palette?.is_plain;
  showEditor();
  showLacks();
}

function showEditor() {
  const ramp = chosenRamp();
  query("#editor").hidden = !ramp;
  if (!ramp) return;
  if (!((chosen.stop ?? 0) in ramp.stops)) chosen.stop = null;
  if (!((chosen.entry ?? 0) in ramp.colors)) chosen.entry = null;
  const { stop, entry } = chosen;
  for (const [part, strip, colors] of /** @type {const} */ ([
    ["stop", "#stops", ramp.stops],
    ["entry", "#entries", ramp.colors],
  ])) {
    fillStrip(query(strip), colors, "button").forEach((button, i) =>
      Object.assign(button, {
        ariaLabel: `${part} ${i}, ${colors[i]}`,
        ariaPressed: `${chosen[part] === i}`,
        tabIndex: i === (chosen[part] ?? 0) ? 0 : -1,
        onclick: () => choose(ramp, { [part]: i }),
      }),
    );
  }
  query("#whole").ariaPressed = `${stop === null && entry === null}`;
  query("#part").textContent =
    stop !== null
      ? `Stop ${stop + 1} of ${ramp.stops.length}`
      : entry !== null
        ? nameOfEntry(ramp.first + entry)
        : "";

  const all = ramp.stops.length > 0 && entry === null ? ramp.stops : ramp.colors;
  const hex = (entry === null && ramp.color) || all[stop ?? entry ?? all.length >> 1];
  setField(query("#hex"), hex);
  if (!chosen.gesture && hex !== chosen.hex) refreshSliders();
  chosen.hex = hex;

  query("#shape").hidden = session.palette?.is_plain || ramp.is_key;
  const counts = [...new Set([0, 2, 3, 4, 5, 6, ramp.stops.length])].map(String);
  offer(query('[data-edit="stops"]'), counts, (count) => (count === "0" ? "each entry" : count));
  const values = { ...ramp, length: ramp.colors.length, stops: ramp.stops.length };
  for (const field of queryAll("[data-edit]"))
    setField(field, /** @type {any} */ (values)[field.dataset.edit]);
  const next = allRamps()[allRamps().indexOf(ramp) + 1];
  const last = allRamps()[allRamps().indexOf(ramp) - 1];
  query("#raise").disabled = !last || last.is_key;
  query("#lower").disabled = !next || next.is_key;
}

function sliderValues() {
  return Object.fromEntries(SLIDERS.map((name) => [name, query(`#${name}`).valueAsNumber]));
}

/** In a gesture the sliders stay where the hand has put them, and only their tracks follow. */
const refreshSliders = oneAtATime("#editor", async () => {
  await null; // Until the caller has set `chosen`.
  const color = chosen.gesture ? sliderValues() : { hex: chosen.hex };
  const sliders = await post("act", { do: "color", ...color }).then(
    (answer) => answer.json(),
    () => ({}),
  );
  for (const [name, { value, most, track }] of Object.entries(sliders)) {
    const slider = query(`#${name}`);
    slider.style.background = `linear-gradient(90deg, #${track.join(", #")})`;
    if (!chosen.gesture) Object.assign(slider, { max: most, value });
  }
});

function recoloring() {
  return { do: "recolor", ramp: chosen.id, stop: chosen.stop, entry: chosen.entry };
}

function dragSlider() {
  chosen.gesture ??= { ...recoloring(), gesture: newGesture() };
  act({ ...chosen.gesture, ...sliderValues() });
  refreshSliders();
}

/** The sliders go to the colour that came of the gesture, which the gamut may have held back. */
async function endGesture() {
  const { gesture } = chosen;
  await link.queue;
  if (!gesture || chosen.gesture !== gesture) return;
  chosen.gesture = null;
  refreshSliders();
}

function showLacks() {
  const { lacks = [], missing = [] } = session.survey ?? {};
  query("#lacking").hidden = lacks.length === 0;
  query("#lacks").replaceChildren(
    ...lacks.slice(0, 3).map(({ color, gets, de2000, pictures }) => {
      const row = element("div", "", { className: "lack", title: `#${color} becomes #${gets}` });
      fillStrip(row.appendChild(element("span", "", { className: "strip" })), [color, gets]);
      row.append(
        element("span", `ΔE ${de2000.toFixed(1)} in ${pictures.join(", ")}`, {
          className: "faint",
        }),
      );
      return row;
    }),
  );
  query("#add-missing").hidden = missing.length === 0;
  fillStrip(query("#add-missing .strip"), missing);
}

/** @param {string[]} stops */
async function addRamp(stops) {
  const known = allRamps().map(({ id }) => id);
  if (await act({ do: "add", stops }))
    choose(allRamps().find(({ id }) => !known.includes(id)) ?? null);
}

/** @param {KeyboardEvent} event The arrows go along a strip of buttons. */
function pressOnStrip(event) {
  const button = /** @type {HTMLElement} */ (event.target);
  const next = /** @type {?HTMLElement} */ (
    { ArrowLeft: button.previousElementSibling, ArrowRight: button.nextElementSibling }[event.key]
  );
  next?.click();
  next?.focus();
}

function listenToRamps() {
  const edit = (/** @type {string} */ action, /** @type {unknown} */ value = null) =>
    act({ do: action, ramp: chosen.id, value });
  for (const name of SLIDERS) {
    Object.assign(query(`#${name}`), {
      oninput: dragSlider,
      onpointerup: endGesture,
      onblur: endGesture,
    });
  }
  query("#hex").onchange = () => act({ ...recoloring(), hex: takeField(query("#hex")) });
  for (const field of queryAll("[data-edit]")) {
    field.onchange = () => {
      const text = takeField(field);
      const action = field.dataset.edit;
      edit(
        action,
        action === "name" ? text.trim() : action === "glow" ? field.checked : Number(text),
      );
    };
  }
  query("#stops").onkeydown = query("#entries").onkeydown = pressOnStrip;
  query("#whole").onclick = () => choose(chosenRamp() ?? null);
  for (const way of ["raise", "lower"]) query(`#${way}`).onclick = () => edit(way);
  query("#remove").onclick = async () => (await edit("remove")) && choose(null);
  query("#add").onclick = () => addRamp(NEW_STOPS);
  query("#add-missing").onclick = () => addRamp(session.survey?.missing ?? []);
  query("#to-ramps").onclick = () => edit("ramps");
}
