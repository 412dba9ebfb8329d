// The palette as ramps, and the editor that opens under the chosen one.

const SLIDERS = ["lightness", "chroma", "hue"];

/** The ramp being edited. If no stop or entry of it is chosen, the sliders move the whole ramp. */
const chosen = {
  id: "",
  /** @type {?number} */
  stop: null,
  /** @type {?number} */
  entry: null,
  /**
   * The id of the gesture: a run of drags with nothing else done in between. During a gesture the
   * sliders stay where the user put them, even if the colour cannot follow because it is a grey,
   * which has no hue, or has reached the edge of the gamut.
   */
  gesture: "",
  /** @type {Record<string, number>} The sliders that the gesture has moved. */
  moved: {},
  /** The id of the drag that is under way. */
  step: "",
  /** The colour that the sliders were last set to, and from which a gesture starts. */
  hex: "",
};

function allRamps() {
  return session.palette?.ramps ?? [];
}

function chosenRamp() {
  return allRamps().find(({ id }) => id === chosen.id);
}

/**
 * How a setting refers to a ramp: by its name, or in a plain palette by its indices.
 * @param {Ramp} ramp
 */
function spellRamp({ name, first, colors }) {
  return session.palette?.is_plain ? `${first}-${first + colors.length - 1}` : name;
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
function choose(ramp, { stop, entry } = {}, panel = "palette") {
  Object.assign(chosen, {
    id: ramp?.id,
    stop: stop ?? null,
    entry: entry ?? null,
    gesture: "",
    hex: "",
  });
  lightUp(null);
  state.panel = panel;
  show();
  query("#editor").scrollIntoView({ block: "nearest" });
}

/** @param {number} entry */
function markEntry(entry) {
  query(".probed")?.classList.remove("probed");
  query(`.ramp [data-entry="${entry}"]`)?.classList.add("probed");
}

/**
 * Gives a strip a child for each colour. Existing children are reused, so they keep the focus.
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
  const usage = session.survey?.usage ?? {};
  const share =
    (100 * usage[ramp.id]) / Object.values(usage).reduce((all, count) => all + count, 0);
  return !share ? "" : share < 1 ? "<1%" : `${Math.round(share)}%`;
}

function showRamps() {
  const ramps = allRamps();
  const rows = queryAll(".ramp");
  for (const row of rows.splice(ramps.length)) row.remove();
  ramps.forEach((ramp, i) => {
    const row = (rows[i] ??= instantiate("#ramp", "#ramps"));
    const isChosen = ramp === chosenRamp();
    const marks = `${ramp.glow ? " ✦" : ""}${ramp.cycle ? " ↻" : ""}${ramp.reserved ? " ⚑" : ""}`;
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
  const donors = ramps.filter(({ colors }) => colors.length > 1);
  offer(
    query("#donor"),
    ["", ...donors.map(({ id }) => id)],
    (id) => donors.find((ramp) => ramp.id === id)?.name ?? "where the art has none",
  );
  query("#donor").parentElement.hidden ||= used < 253;
  query("#fill").hidden =
    session.palette?.is_plain || (used === 256 && !ramps.some((ramp) => ramp.is_spare));
  query("#fit-palette").hidden = !allClips().some(({ table }) => table);
  showEditor();
  showOrderButtons();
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
  if (chosen.gesture && link.pending === 0 && !chosen.step && session.gesture !== chosen.gesture)
    Object.assign(chosen, { gesture: "", hex: "" });
  if (!chosen.gesture && hex !== chosen.hex) refreshSliders();
  if (!chosen.gesture) chosen.hex = hex;

  query("#shape").classList.toggle("plain", Boolean(session.palette?.is_plain));
  query("[data-edit=hue-shift]").parentElement.hidden = !ramp.color;
  query("[data-edit=key]").parentElement.hidden = ramp.colors.length > 1;
  const counts = [...new Set([0, 2, 3, 4, 5, 6, ramp.stops.length])].map(String);
  offer(query('[data-edit="stops"]'), counts, (count) =>
    count !== "0" ? count : ramp.color ? "one colour" : "each entry",
  );
  const values = { ...ramp, length: ramp.colors.length, stops: ramp.stops.length };
  for (const field of queryAll("[data-edit]"))
    setField(field, /** @type {any} */ (values)[field.dataset.edit]);
}

/** These buttons stay in one place while the ramp moves, so that quick clicks all find them. */
function showOrderButtons() {
  const ramp = chosenRamp();
  const beside = (/** @type {number} */ step) =>
    ramp && allRamps()[allRamps().indexOf(ramp) + step];
  query("#order").hidden = state.panel !== "palette" || session.palette?.is_plain;
  query("#raise").disabled = beside(-1)?.key ?? true;
  query("#lower").disabled = beside(1)?.key ?? true;
  query("#remove").disabled = !ramp;
  query("#ordered").textContent = ramp?.name ?? "Click a ramp to edit it.";
}

/** Sets the sliders to the chosen colour. A slider that the gesture moved gets only a new track. */
const refreshSliders = oneAtATime("#editor", async () => {
  await null; // Lets the caller finish setting `chosen` first.
  const moved = () => (chosen.gesture ? chosen.moved : {});
  const sliders = await ask("act", { do: "color", hex: chosen.hex, ...moved() }).then(
    parseJson,
    () => ({}),
  );
  for (const [name, { value, track }] of Object.entries(sliders)) {
    const slider = query(`#${name}`);
    slider.style.background = `linear-gradient(90deg, #${track.join(", #")})`;
    if (!(name in moved())) slider.value = value;
  }
});

function recoloring() {
  return { do: "recolor", ramp: chosen.id, stop: chosen.stop, entry: chosen.entry };
}

/** @param {string} name */
function dragSlider(name) {
  if (!chosen.gesture) Object.assign(chosen, { gesture: newId(), moved: {} });
  chosen.step ||= newId();
  chosen.moved[name] = query(`#${name}`).valueAsNumber;
  act({ ...recoloring(), ...chosen.moved, gesture: chosen.gesture, step: chosen.step });
  refreshSliders();
}

function endDrag() {
  chosen.step = "";
}

/** @param {{stops: string[]} | {hex: string}} colors */
async function addRamp(colors) {
  await link.queue;
  const known = allRamps().map(({ id }) => id);
  if (!(await act({ do: "add", ...colors, from: query("#donor").value || null }))) {
    if (link.refusal.includes("make room")) query("#donor").focus();
    return;
  }
  query("#donor").value = "";
  choose(allRamps().find(({ id }) => !known.includes(id)) ?? null);
}

/** @param {KeyboardEvent} event The arrow keys move along a strip of buttons. */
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
      oninput: () => dragSlider(name),
      onpointerup: endDrag,
      onblur: endDrag,
    });
  }
  query("#hex").onchange = () => act({ ...recoloring(), hex: takeField(query("#hex")) });
  for (const field of queryAll("[data-edit]")) {
    field.onchange = () => {
      const text = takeField(field);
      const action = field.dataset.edit;
      const number = text === "" && action === "hue-shift" ? null : Number(text);
      edit(
        action,
        action === "name" ? text.trim() : field.type === "checkbox" ? field.checked : number,
      );
    };
  }
  query("#stops").onkeydown = query("#entries").onkeydown = pressOnStrip;
  query("#whole").onclick = () => choose(chosenRamp() ?? null);
  for (const way of ["raise", "lower"]) query(`#${way}`).onclick = () => edit(way);
  query("#remove").onclick = async () => (await edit("remove")) && choose(null);
  query("#add").onclick = () => addRamp({ hex: query("#new-color").value });
  query("#fill").onclick = () => edit("fill");
  query("#fit-palette").onclick = () => edit("fit");
  query("#to-ramps").onclick = () => edit("ramps");
}
