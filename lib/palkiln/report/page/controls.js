// Binds the controls to the state, and the state to all that is shown.

const player = { isPlaying: false, frame: 0, timer: 0 };

/** The picture on the stage. While a sequence plays, the state stays where that began. */
function pictureOnShow() {
  if (!player.isPlaying) return chosenPicture();
  const frames = sequenceOf(chosenPicture());
  return frames[player.frame % frames.length];
}

const refreshStage = oneAtATime("#stage", () => drawStage(pictureOnShow()));
const refreshFigures = oneAtATime("#figures", showFigures);

/**
 * @param {State} changes
 * @param {boolean} isGesture
 */
function update(changes, isGesture = false) {
  Object.assign(state, changes);
  settleSides(changes);
  writeAddress(isGesture);
  show();
}

/** Makes the whole page agree with the state. */
function show() {
  const sides = SIDES.map(choicesOf);
  const names = namesOf(sides).map(capitalized);
  for (const control of queryAll("[name]:not(meta)")) control.value = state[control.name];
  for (const button of queryAll("#presets button")) {
    const preset = Object.entries(PRESETS.get(button.textContent) ?? {});
    button.ariaPressed = `${preset.every(([key, value]) => state[key] === value)}`;
  }
  SIDES.forEach((side, i) => {
    for (const label of queryAll(`[data-names=${side}]`)) label.textContent = names[i];
    query(".about", panes[i]).textContent = describeSide(sides[i], names[i]);
    for (const key of Object.keys(PHRASES)) {
      const isIdle = sides[i].show === "source" || (key === "detail" && sides[i].solver !== "ramp");
      query(`[name="${side}.${key}"]`).disabled = isIdle;
    }
    showCommands(query("#home").children[i], sides[i], i);
  });
  query("#differences").textContent = describeDifferences(sides);
  query("#shade-value").textContent = `${state.shade} of ${shadeCount}`;
  for (const part of queryAll(".for-pictures")) part.hidden = state.subject !== "picture";
  if (hasPictures) showSequence();
  layOutStage();
  refreshStage();
  refreshFigures();
}

function showSequence() {
  const { actor, direction } = chosenPicture();
  const own = picturesOf(actor);
  // A lone picture, such as wall_64.png, goes by its whole name.
  const labelOf = (/** @type {string} */ name) =>
    picturesOf(name).length > 1 ? name : picturesOf(name)[0].name;
  offer(query("#actor"), distinct(report.pictures.map((picture) => picture.actor)), labelOf);
  offer(query("#direction"), distinct(own.map((picture) => `${picture.direction}`)));
  query("#actor").value = actor;
  query("#direction").value = direction;
  query("#play").textContent = player.isPlaying ? "Pause" : "Play";
  showFrame();
}

function showFrame() {
  const picture = pictureOnShow();
  const frames = sequenceOf(picture);
  query("#playback").hidden = frames.length < 2;
  Object.assign(query("#frame"), { max: frames.length - 1, value: frames.indexOf(picture) });
  query("#frame-name").textContent = picture.name;
}

/**
 * Keeps the zoom and the probe only if the picture lines up with the last one.
 * @param {Picture} picture
 * @param {boolean} isGesture
 */
function choosePicture(picture, isGesture = false) {
  const linesUp = JSON.stringify(boxOf(picture)) === JSON.stringify(boxOf(chosenPicture()));
  player.frame = sequenceOf(picture).indexOf(picture);
  update({ picture: picture.name, ...(linesUp ? {} : { ...WHOLE_VIEW, probe: "" }) }, isGesture);
}

/** Goes to the sequence that the lists name, at the same frame if it has one. */
function chooseSequence() {
  const own = picturesOf(query("#actor").value);
  const frames = sequenceOf(
    own.find(({ direction }) => `${direction}` === query("#direction").value) ?? own[0],
  );
  choosePicture(frames[query("#frame").valueAsNumber] ?? frames[0]);
}

/** @param {number} frame It wraps around. */
function chooseFrame(frame) {
  if (state.subject !== "picture") return;
  const frames = sequenceOf(chosenPicture());
  choosePicture(frames[(frame + frames.length) % frames.length], true);
}

function togglePlay() {
  if (state.subject !== "picture") return;
  const picture = pictureOnShow();
  player.isPlaying = !player.isPlaying;
  clearTimeout(player.timer);
  const wait = () => (player.timer = setTimeout(advance, 1000 / Number(state.rate)));
  const advance = () => {
    player.frame++;
    showFrame();
    refreshStage();
    wait();
  };
  if (player.isPlaying) wait();
  choosePicture(picture);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const frame = query("#frame").valueAsNumber;
  const darken = (/** @type {number} */ step) =>
    update({ shade: `${clamp(Number(state.shade) + step, 0, shadeCount - 1)}` }, true);
  const toggle = (/** @type {string} */ overlay) =>
    update({ overlay: state.overlay === overlay ? "colours" : overlay });
  pressOnStage(event, {
    ",": () => chooseFrame(frame - 1),
    ".": () => chooseFrame(frame + 1),
    " ": togglePlay,
    "[": () => darken(-1),
    "]": () => darken(1),
    h: () => toggle("error"),
    d: () => toggle("differences"),
  });
}

/** @param {HTMLInputElement} control One whose name is a key of the state. */
function takeInput({ name, value, type }) {
  if (type === "number" && !isValid(name, value)) return;
  const fresh = name === "subject" ? { ...WHOLE_VIEW, probe: "" } : {};
  update({ [name]: value, ...fresh }, type === "range");
}

function buildPage() {
  query("#title").textContent = report.title;
  query("#notes").append(...report.notes.map((note) => element("p", note)));
  if (!hasPictures) query("[name=subject] [value=picture]").remove();
  query("[name=shade]").max = shadeCount - 1;
  for (const [name, preset] of PRESETS)
    query("#presets").append(element("button", name, { onclick: () => update(preset) }));
  SIDES.forEach((side, i) => {
    const chooser = instantiate("#chooser", "#choosers");
    for (const [key, label] of Object.entries(CHOICES)) {
      const select = Object.assign(document.createElement("select"), { name: `${side}.${key}` });
      chooser.appendChild(element("label", `${label} `)).append(select);
      offer(select, valuesOf(key));
    }
    for (const part of [panes[i], chooser, instantiate("#recipe", "#home")])
      query("[data-names]", part).dataset.names = side;
  });
}

function listen() {
  listenToStage();
  for (const control of queryAll("[name]:not(meta)")) control.oninput = () => takeInput(control);
  for (const button of queryAll(".copy")) button.onclick = () => copy(button);
  query("#actor").oninput = query("#direction").oninput = chooseSequence;
  query("#frame").oninput = () => chooseFrame(query("#frame").valueAsNumber);
  query("#play").onclick = togglePlay;

  query("#unpin").onclick = () => update({ probe: "" });
  query("#panes").onkeydown = pressKey;

  // A browser may put old values back into the controls just before it shows the page.
  for (const event of ["popstate", "pageshow"]) addEventListener(event, followAddress);
}

function followAddress() {
  readAddress();
  show();
}

buildPage();
listen();
followAddress();
