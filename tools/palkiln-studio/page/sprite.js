// How the picture on show is converted: its materials, tones, lines, dither and team colours.

const sprite = {
  /** What the user last clicked on, as the server has named it. */
  picked: { clip: "", material: "" },
  /** @type {Map<string, boolean>} The tables that the user has ticked or unticked. */
  ticks: new Map(),
};

function allClips() {
  return [...(session.look?.clips ?? [])];
}

function shownClip() {
  const named = state.clip || sprite.picked.clip;
  return (
    allClips().find(({ name }) => name === named) ??
    (allClips().length === 1 ? allClips()[0] : null)
  );
}

/** The clips made from the same file as the clip on show, by any of the project's tables. */
function versionsOfClip() {
  const clip = shownClip();
  return clip?.table ? allClips().filter(({ file, table }) => table && file === clip.file) : [];
}

/**
 * Whether a changed setting applies to this version of the clip too. Unless the user ticks it, a
 * version with other materials or swaps, such as another team's colours, is left alone.
 * @param {Clip} clip
 */
function isTicked({ table = "", settings }) {
  const own = shownClip()?.settings;
  return (
    sprite.ticks.get(table) ?? ["material", "swap"].every((key) => settings?.[key] === own?.[key])
  );
}

/**
 * @param {string} name
 * @param {string} value
 */
function setPictures(name, value) {
  const targets = versionsOfClip()
    .filter((clip) => name in (clip.settings ?? {}) && isTicked(clip))
    .map(({ table, rules }) => ({ table, rules }));
  act({ do: "set", name, value, targets });
}

/**
 * @param {HTMLElement} row
 * @param {Clip} clip
 */
function showOutput(row, clip) {
  const { name, table = "", output } = clip;
  const box = query("input", row);
  Object.assign(box, {
    checked: isTicked(clip),
    ariaLabel: `Change ${output}`,
    onchange: () => sprite.ticks.set(table, box.checked),
  });
  Object.assign(query("button", row), {
    textContent: output,
    title: "Show it",
    ariaPressed: `${name === shownClip()?.name}`,
    onclick: () => update(lookAt(name)),
  });
}

/**
 * @param {string} selector
 * @param {Record<string, string>} labels The label for each value.
 * @param {string} value The present value. It is offered even if `labels` lacks it.
 */
function showChoice(selector, labels, value) {
  offer(
    query(selector),
    [...new Set([...Object.keys(labels), value])],
    (key) => labels[key] ?? key,
  );
  setField(query(selector), value);
}

function showSprite() {
  const settings = shownClip()?.settings;
  query("#sprite-form").hidden = !settings;
  query("#sprite-hint").textContent = settings
    ? ""
    : shownClip()
      ? "This picture is only being tried. Add it to the project to change how it is converted."
      : "Click a picture, or choose one under Show.";
  if (!settings) return;
  const makeRow = () => {
    const row = element("p", "", { className: "controls" });
    row.append(element("input", "", { type: "checkbox" }), element("button"));
    return row;
  };
  fillList(query("#outputs"), versionsOfClip(), makeRow, showOutput);

  const ramps = Object.fromEntries(
    allRamps()
      .filter((ramp) => !ramp.key && !ramp.is_spare)
      .map((ramp) => [spellRamp(ramp), ramp.name]),
  );
  showChoice(
    "[data-setting=outline]",
    { "": "none", ramp: "in each ramp" },
    settings.outline ?? "",
  );
  for (const field of queryAll("[data-setting]")) {
    const value = settings[field.dataset.setting];
    field.parentElement.hidden = value === undefined;
    setField(field, field.type === "checkbox" ? value === "true" : value);
  }
  const { material } = sprite.picked;
  const tie = (settings.material ?? "")
    .split("; ")
    .reverse()
    .find((one) => one.startsWith(`${material}=`));
  showChoice(
    "#tie",
    { "": "the best ramp", any: "any colour", ...ramps },
    tie?.slice(material.length + 1) ?? "",
  );
  query("#material").textContent = material || "click a part of a rendered sprite";
  query("#material").parentElement.hidden = !("material" in settings);
  query("#tie").parentElement.hidden = !material;

  const [from, to = ""] = (settings.swap ?? "").split(/:(.*)/);
  // A swap is set only once both ramps are chosen, so until then the first list keeps its choice.
  showChoice("#swap-from", { "": "nothing", ...ramps }, from || query("#swap-from").value);
  showChoice("#swap-to", { "": "itself", ...ramps }, to);
}

function listenToSprite() {
  for (const field of queryAll("[data-setting]")) {
    field.onchange = () => {
      const text = takeField(field);
      setPictures(field.dataset.setting, field.type === "checkbox" ? `${field.checked}` : text);
    };
  }
  query("#tie").onchange = () =>
    setPictures("material", `${sprite.picked.material}=${takeField(query("#tie"))}`);
  query("#swap-from").onchange = query("#swap-to").onchange = () => {
    const pair = ["#swap-from", "#swap-to"].map((selector) => takeField(query(selector)));
    setPictures("swap", pair.includes("") ? "" : pair.join(":"));
  };
}
