// Binds the controls to `session`, which the program sends, and to `state`, which the page keeps,
// and redraws the page from the two.

/** @type {Record<string, string[]>} The sides' captions. The split "metric" uses metrics' names. */
const SPLIT_NAMES = {
  saved: ["Saved", "Edited"],
  source: ["Source", "Result"],
  classic: ["Classic", "Ours"],
};
/** @type {Record<string, string>} */
const HINTS = {
  corridor: "W A S D walk · drag or ← → turns · a click picks the entry · P picks by the arrows",
  pictures: "The wheel zooms · [ ] shade · , . step · a click picks the entry",
  colormap: "A column for each entry, darker downward · a click picks the entry",
};

/** @type {State} How the draft is looked at. The tab keeps it over a reload. */
const state = {
  ...WHOLE_VIEW,
  panel: "palette",
  subject: "corridor",
  clip: "",
  shade: "0",
  distance: "",
  view: "sides",
  wipe: "50",
  lack: "",
  ...JSON.parse(sessionStorage.getItem("state") ?? "{}"),
  probe: "",
};
/** What the stage was last asked for. */
let asked = "";

/** @type {(changes: State, isGesture?: boolean) => void} */
const update = (changes, isGesture = false) => {
  Object.assign(state, changes);
  sessionStorage.setItem("state", JSON.stringify(state));
  if (changes.probe) pick(toPoint(changes.probe));
  // In the corridor a click does not pin the probe, which would not stay on its wall as the camera
  // moves. A probe that the arrow keys move stays pinned until the camera moves.
  if (state.subject === "corridor" && !isGesture) state.probe = "";
  show();
};

/**
 * The changes to `state` that show a clip, or the overview if `clip` is empty.
 * @param {string} clip
 */
function lookAt(clip) {
  sprite.ticks.clear();
  if (clip !== sprite.picked.clip) sprite.picked = { clip: "", material: "" };
  return { subject: "pictures", clip, probe: "", ...WHOLE_VIEW };
}

function showFiles() {
  const { palette, build, is_loose: isLoose, is_edited: isEdited } = session;
  query("#title").textContent = `${palette?.name ?? ""}${isLoose ? "" : ` in ${session.project}`}`;
  document.title = `${isEdited ? "• " : ""}${palette?.name ?? ""} – palkiln studio`;
  query("#undo").disabled = !session.can_undo;
  query("#redo").disabled = !session.can_redo;
  query("#start").hidden = !isLoose;
  Object.assign(query("#save"), {
    textContent: isLoose ? "Save the palette" : "Save and build",
    className: isEdited ? "due" : "",
    disabled: session.is_building || (isLoose && !isEdited),
  });
  const building = session.is_building ? "Building…" : build ? `The build ${build.summary}.` : "";
  Object.assign(query("#note"), {
    textContent: link.refusal || `${session.note} ${building}`,
    className: link.refusal ? "refused" : "",
  });
}

/**
 * @param {HTMLElement} pane
 * @param {number} side
 */
function showCaption(pane, side) {
  const metric = session.split === "metric" ? (session.sides[side]?.metric ?? "") : "";
  query("strong", pane).textContent = SPLIT_NAMES[session.split]?.[side] ?? metric;
  const isInUse = session.colormap?.options.some(
    ({ name, value }) => name === "metric" && value === metric,
  );
  fillList(
    query(".about", pane),
    metric ? [metric] : [],
    () => element("button"),
    (button) =>
      Object.assign(button, {
        textContent: isInUse ? "in use" : "Use this",
        disabled: isInUse,
        onclick: () => act({ do: "set", name: "metric", value: metric }),
      }),
  );
}

function showViewControls() {
  const { clips = [], shades = 1, distance = 0 } = session.look ?? {};
  for (const key of ["panel", "subject"]) {
    for (const tab of queryAll(`[data-${key}]`))
      tab.ariaPressed = `${tab.dataset[key] === state[key]}`;
  }
  for (const panel of queryAll("aside > section")) panel.hidden = panel.id !== state.panel;
  offer(
    query("[name=clip]"),
    ["", ...clips.map(({ name }) => name)],
    (name) => name || "an overview",
  );
  for (const part of queryAll("[data-for]"))
    part.hidden = !part.dataset.for.includes(state.subject);
  query("[name=shade]").max = shades - 1;
  if (session.shown === session.revision && !clips.some(({ name }) => name === state.clip))
    state.clip = "";
  for (const control of queryAll("main [name]")) setField(control, state[control.name]);
  query("[name=distance]").value = state.distance || distance;
  query("#shade").textContent = query("[name=shade]").value;
  setField(query("#split"), session.split);
  query("#metrics").ariaPressed = `${session.split === "metric"}`;
  query("#view").hidden = !session.split;
  panes.forEach(showCaption);
  query("#keys").textContent = HINTS[state.subject];
}

/** Makes the whole page agree with the session and the state. */
function show() {
  document.body.ariaBusy = `${link.pending > 0}`;
  showMessages();
  if (session.version < 0) return;
  query("#stage").dataset.revision = session.revision;
  showAwaited();
  showFiles();
  showTray();
  showViewControls();
  showRamps();
  showLacks();
  showSprite();
  showLight();
  stage.onDrag = state.subject === "corridor" && !state.zoom ? (dx) => turn(0.25 * dx) : null;
  layOutStage();
  const wanted = [
    session.shown,
    session.finished,
    state.subject,
    state.clip,
    state.shade,
    state.distance,
    state.lack,
    session.split,
  ].join();
  if (wanted !== asked) refreshStage();
  asked = wanted;
}

/** @param {string} action */
function command(action) {
  /** @type {?HTMLElement} */ (document.querySelector("[data-is-typed]"))?.blur();
  act({ do: action });
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const action = { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }[
    event.key.toLowerCase()
  ];
  if (
    (event.ctrlKey || event.metaKey) &&
    action &&
    (action === "save" || !target.dataset.isTyped)
  ) {
    event.preventDefault();
    return command(action);
  }
  // Letter keys reach the view wherever the focus is, unless it is in a field that takes letters.
  const takesLetters = target.matches("select, input:not([type=range], [type=checkbox])");
  if (target.matches("body, #panes") || (!takesLetters && event.code.startsWith("Key")))
    pressOnView(event);
}

function listen() {
  Object.assign(stage, { takesWheel: true, isSplit: false });
  listenToStage();
  listenToRamps();
  listenToFields();
  listenToSprite();
  listenToFiles();
  listenToMessages();
  for (const action of ["undo", "redo", "save", "start"])
    query(`#${action}`).onclick = () => command(action);
  for (const tab of queryAll("[data-panel]")) {
    const { panel } = tab.dataset;
    const turns = () => panel === "sprite" && state.subject !== "pictures";
    tab.onclick = () => update({ panel, ...(turns() && lookAt(state.clip)) });
  }
  for (const tab of queryAll("[data-subject]")) {
    const { subject } = tab.dataset;
    tab.onclick = () =>
      update({
        subject,
        probe: "",
        isWelcomed: "yes",
        ...WHOLE_VIEW,
        ...(subject === "colormap" && { panel: "light" }),
      });
  }
  for (const control of queryAll("main [name]")) {
    control.oninput = () =>
      update(control.name === "clip" ? lookAt(control.value) : { [control.name]: control.value });
  }
  query("#metrics").onclick = () =>
    act({ do: "split", value: session.split === "metric" ? "" : "metric" });
  query("#split").onchange = () => {
    const value = takeField(query("#split"));
    act({ do: "split", value });
    if (value === "source" && state.subject !== "pictures") update(lookAt(state.clip));
  };
  query("#colormaps").onchange = () =>
    act({ do: "colormap", value: takeField(query("#colormaps")) });
  query("#play").onclick = togglePlay;
  query("#shot").onclick = saveScreenshot;
  panes.forEach((pane, side) => {
    for (const type of ["pointerdown", "pointermove"])
      pane.addEventListener(type, () => (view.pane = side - 2), true);
  });
  query("#panes").onpointerleave = () => {
    stage.hovered = null;
    layOutStage();
  };

  addEventListener("keydown", pressKey);
  addEventListener("keyup", ({ code }) => view.held.delete(code));
  addEventListener("blur", () => view.held.clear());
  for (const type of ["pointermove", "pointerup", "keydown"]) addEventListener(type, keepPlaying);
}

listen();
connect();
keepPlaying();
