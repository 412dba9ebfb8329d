// Binds the controls to the session and to the state, and those to all that is shown.

/** @type {Record<string, string[]>} */
const SPLIT_NAMES = {
  saved: ["Saved", "Edited"],
  metric: ["Euclidean", "Oklab"],
  classic: ["Classic", "Ours"],
};
/** @type {Record<string, string>} */
const HINTS = {
  corridor: "W A S D walk · drag or ← → turns · Shift runs · a click picks the entry",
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
  probe: "",
  ...JSON.parse(sessionStorage.getItem("state") ?? "{}"),
};
/** What the stage was last asked for. */
let asked = "";

/** @type {(changes: State, isGesture?: boolean) => void} */
const update = (changes) => {
  Object.assign(state, changes);
  sessionStorage.setItem("state", JSON.stringify(state));
  if (changes.probe) chooseEntry(entryAt(toPoint(changes.probe)));
  if (state.subject === "corridor") state.probe = ""; // It would not stay on its wall.
  show();
};

/**
 * Leaves a field alone while something is being typed into it.
 * @param {HTMLInputElement} field
 * @param {unknown} value
 */
function setField(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (!field.dataset.isTyped) field.value = `${value}`;
}

/** @param {HTMLInputElement} field */
function takeField(field) {
  delete field.dataset.isTyped;
  return field.value;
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
  query("#contest").hidden = !session.is_contested;
}

function showMessages() {
  const all = (/** @type {keyof Messages} */ kind) => [
    ...new Set([session.look, session.build].flatMap((part) => part?.[kind] ?? [])),
  ];
  const errors = link.isLost
    ? ["The studio's server has gone. Run palkiln studio again, and open its new address."]
    : session.trouble
      ? [session.trouble]
      : all("errors");
  Object.assign(query("#trouble"), { hidden: errors.length === 0, textContent: errors.join("\n") });
  const warnings = all("warnings");
  query("#warnings").hidden = warnings.length === 0;
  query("#warnings summary").textContent =
    `${warnings.length} warning${warnings.length > 1 ? "s" : ""}`;
  query("#warnings pre").textContent = warnings.join("\n");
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
  const clip = clips.find(({ name }) => name === state.clip) ?? clips[0];
  query("#dither").parentElement.hidden ||= !clip?.table;
  Object.assign(query("#dither"), {
    value: clip?.dither,
    onchange: () =>
      act({ do: "set", name: "dither", table: clip.table, value: query("#dither").value }),
  });
  query("[name=shade]").max = shades - 1;
  for (const control of queryAll("main [name]")) control.value = state[control.name];
  query("[name=distance]").value = state.distance || distance;
  query("#shade").textContent = query("[name=shade]").value;
  query("#split").value = session.split;
  query("#view").hidden = !session.split;
  panes.forEach(
    (pane, i) => (query("strong", pane).textContent = SPLIT_NAMES[session.split]?.[i] ?? ""),
  );
  query("#empty").hidden = state.subject !== "pictures" || clips.length > 0;
  query("#keys").textContent = HINTS[state.subject];
}

/** Makes the whole page agree with the session and the state. */
function show() {
  showMessages();
  if (session.version < 0) return;
  showFiles();
  showViewControls();
  showRamps();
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
  ].join();
  if (wanted !== asked) refreshStage();
  asked = wanted;
}

/** @param {File[]} files */
async function tryPictures(files) {
  const results = await Promise.all(
    files.map((file) => act({}, `drop?name=${encodeURIComponent(file.name)}`, file)),
  );
  if (results.includes(true)) update({ subject: "pictures", clip: "", ...WHOLE_VIEW });
}

/** @param {string} action */
function command(action) {
  /** @type {?HTMLElement} */ (document.querySelector("[data-is-typed]"))?.blur();
  chosen.gesture = null;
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
  // One can walk with the focus anywhere that has no use for letters.
  const takesLetters = target.matches("select, input:not([type=range], [type=checkbox])");
  if (target.matches("body, #panes") || (!takesLetters && event.code.startsWith("Key")))
    pressOnView(event);
}

function listen() {
  Object.assign(stage, { takesWheel: true, isSplit: false });
  listenToStage();
  listenToRamps();
  for (const action of ["undo", "redo", "save", "start", "theirs"])
    query(`#${action}`).onclick = () => command(action);
  query("#mine").onclick = () => command("save");
  for (const tab of queryAll("[data-panel]"))
    tab.onclick = () => update({ panel: tab.dataset.panel });
  for (const tab of queryAll("[data-subject]")) {
    const { subject } = tab.dataset;
    tab.onclick = () =>
      update({
        subject,
        probe: "",
        ...WHOLE_VIEW,
        ...(subject === "colormap" && { panel: "light" }),
      });
  }
  for (const control of queryAll("main [name]")) {
    control.oninput = () =>
      update({ [control.name]: control.value, ...(control.name === "clip" && WHOLE_VIEW) });
  }
  query("#split").onchange = () => act({ do: "split", value: query("#split").value });
  query("#play").onclick = togglePlay;
  query("#shot").onclick = saveScreenshot;
  query("#try").onclick = () => query("#files").click();
  query("#files").onchange = () => tryPictures([...query("#files").files]);
  query("#panes").onpointerleave = () => {
    stage.hovered = null;
    layOutStage();
  };

  addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (["text", "number"].includes(field.type)) field.dataset.isTyped = "yes";
  });
  addEventListener(
    "focusout",
    ({ target }) => delete (/** @type {HTMLElement} */ (target).dataset?.isTyped),
  );
  addEventListener("keydown", pressKey);
  addEventListener("keyup", ({ code }) => view.held.delete(code));
  addEventListener("blur", () => view.held.clear());
  for (const type of ["pointermove", "pointerup", "keydown"]) addEventListener(type, keepPlaying);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") tryPictures([...(event.dataTransfer?.files ?? [])]);
    });
  }
}

listen();
followServer();
keepPlaying();
