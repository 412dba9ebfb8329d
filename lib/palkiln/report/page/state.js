// All that the reader has chosen. It lives in the address, so reload, Back and a link keep it.

/** What can be chosen for a side, and its label. */
const CHOICES = {
  show: "Show",
  palette: "Palette",
  metric: "Metric",
  by: "Draw by",
  dither: "Dither",
  solver: "Solver",
  shift: "Hue shift",
  detail: "Detail",
  phases: "Phases",
  into: "Shade-into",
};

/** @type {Choices} */
const OURS = { show: "result", ...report.ours };
/** @type {Choices} */
const CLASSIC = {
  ...OURS,
  metric: "euclidean",
  by: "colour",
  solver: "nearest",
  shift: "0",
  phases: "1",
  into: "off",
};

/**
 * @param {Choices} left What the left side has in place of ours.
 * @param {Choices} right
 * @returns {State}
 */
function bothSides(left, right) {
  return Object.fromEntries(
    [left, right].flatMap((own, side) =>
      Object.entries({ ...OURS, ...own }).map(([key, value]) => [`${SIDES[side]}.${key}`, value]),
    ),
  );
}

/** The questions that one click asks. The page opens with the first. */
const PRESETS = new Map([
  ...report.palettes
    .slice(1)
    .map(({ name }) => /** @type {const} */ (["Palette alone", bothSides({}, { palette: name })])),
  ...(hasMaterials
    ? [/** @type {const} */ (["Colour or material", bothSides({ by: "colour" }, {})])]
    : []),
  ["Classic or ours", bothSides(CLASSIC, {})],
  [
    "Metric alone",
    bothSides(
      { metric: "euclidean" },
      OURS.metric === "euclidean" ? { metric: "oklab-tuned" } : {},
    ),
  ],
  ["Solver alone", bothSides({ solver: "nearest" }, { solver: "ramp" })],
  ...(hasPictures
    ? [
        /** @type {const} */ ([
          "Dither alone",
          bothSides({ dither: "none" }, OURS.dither === "none" ? { dither: "pattern" } : {}),
        ]),
      ]
    : []),
  ["Source and ours", bothSides({ show: "source" }, {})],
]);

/** @type {State} */
const DEFAULTS = {
  ...[...PRESETS.values()][0],
  ...WHOLE_VIEW,
  subject: hasPictures ? "picture" : "walls",
  picture: report.pictures[0]?.name ?? "",
  shade: "0",
  overlay: "colours",
  view: "sides",
  wipe: "50",
  probe: "",
  rate: "8",
};

/**
 * An address may be older than the page, or mistyped.
 * @param {string} key
 * @param {string} value
 */
function isValid(key, value) {
  const isWhole = (/** @type {number} */ least, /** @type {number} */ most) =>
    /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most;
  switch (key) {
    case "subject":
      return [DEFAULTS.subject, "walls", "colormap"].includes(value);
    case "picture":
      return report.pictures.some(({ name }) => name === value);
    case "shade":
      return isWhole(0, shadeCount - 1);
    case "overlay":
      return ["error", "differences"].includes(value);
    case "view":
      return value === "wipe";
    case "wipe":
      return isWhole(0, 100);
    case "rate":
      return isWhole(1, 60);
    case "zoom":
      return Number(value) > 0 && Number(value) <= MOST_ZOOM;
    case "centre":
      return /^-?\d+(\.\d+)?,-?\d+(\.\d+)?$/.test(value);
    case "probe":
      return /^-?\d+,-?\d+$/.test(value);
    default:
      return key in DEFAULTS && valuesOf(key.split(".")[1]).includes(value);
  }
}

const state = { ...DEFAULTS };
let addressTimer = 0;

function readAddress() {
  clearTimeout(addressTimer);
  const given = [...new URLSearchParams(location.hash.slice(1))];
  Object.assign(
    state,
    DEFAULTS,
    Object.fromEntries(given.filter(([key, value]) => isValid(key, value))),
  );
  settleSides({});
}

/**
 * The page holds only some of the colormaps that its choices could make. Each side goes to the one
 * that is most like what it asks for, and keeps above all what was just chosen.
 * @param {State} changes
 */
function settleSides(changes) {
  for (const side of SIDES) {
    const distance = (/** @type {Colormap} */ { choices }) =>
      Object.entries(choices)
        .filter(([key, value]) => state[`${side}.${key}`] !== value)
        .reduce(
          (sum, [key]) => sum + (`${side}.${key}` in changes ? 100 : key === "palette" ? 10 : 1),
          0,
        );
    const nearest = report.colormaps.reduce((best, next) =>
      distance(next) < distance(best) ? next : best,
    );
    for (const [key, value] of Object.entries(nearest.choices)) state[`${side}.${key}`] = value;
  }
}

/** @param {boolean} isGesture A drag or a turn of the wheel is one step for Back, once it rests. */
function writeAddress(isGesture) {
  clearTimeout(addressTimer);
  if (isGesture) {
    addressTimer = setTimeout(() => writeAddress(false), 250);
    return;
  }
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]);
  const text = `${new URLSearchParams(changed)}`;
  if (text !== location.hash.slice(1)) history.pushState(null, "", `#${text}`);
}

/**
 * @param {string} side
 * @returns {Choices}
 */
function choicesOf(side) {
  return Object.fromEntries(Object.keys(CHOICES).map((key) => [key, state[`${side}.${key}`]]));
}

function chosenPicture() {
  return report.pictures.find(({ name }) => name === state.picture) ?? report.pictures[0];
}
