// What the page says of the two sides.

/** @type {Record<string, string>} */
const METRIC_NAMES = { euclidean: "Euclidean", oklab: "Oklab", "oklab-tuned": "tuned Oklab" };

/** @type {Record<string, (value: string) => string>} */
const PHRASES = {
  palette: (name) => `palette ${name}`,
  metric: (name) => `${METRIC_NAMES[name]} matching`,
  by: (way) => `drawing by ${way}`,
  dither: (name) => (name === "none" ? "no dither" : `${name} dither`),
  solver: (name) => `${name} solver`,
  shift: (degrees) =>
    ({ 0: "no hue shift", usual: "usual hue shift" })[degrees] ?? `hue shift ${degrees}°`,
  detail: (amount) => `detail ${amount}`,
  phases: (count) => (count === "1" ? "one phase" : "two phases"),
  into: (setting) => `shade-into ${setting}`,
};

/** @type {Record<string, string>} */
const NOUNS = {
  by: "use of materials",
  shift: "hue shift",
  phases: "number of phases",
  into: "use of shade-into",
};

/** @param {string} text */
function capitalized(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
function listOf(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * The choices in which two results differ. Only the ramp solver keeps detail.
 * @param {Choices[]} sides
 */
function differencesOf([left, right]) {
  const areRamps = left.solver === "ramp" && right.solver === "ramp";
  return Object.keys(PHRASES).filter(
    (key) => left[key] !== right[key] && (key !== "detail" || areRamps),
  );
}

/** @param {Choices[]} sides */
function namesOf(sides) {
  const differences = differencesOf(sides);
  const hasSource = sides.some(({ show }) => show === "source");
  return sides.map((side, i) => {
    if (side.show === "source") return "the source";
    if (!hasSource && differences.length === 1)
      return PHRASES[differences[0]](side[differences[0]]);
    const isLike = (/** @type {Choices} */ way) =>
      (hasSource || differences.length > 0) && differencesOf([side, way]).length === 0;
    if (isLike(CLASSIC)) return "the classic way";
    return isLike(OURS) ? "the palkiln way" : `the ${SIDES[i]} side`;
  });
}

/**
 * What a side's name leaves unsaid.
 * @param {Choices} side
 * @param {string} name
 */
function describeSide(side, name) {
  if (side.show === "source") return "In true colour, under the same light";
  const usual = {
    palette: report.palettes.length > 1 ? "" : side.palette,
    by: hasMaterials ? "" : side.by,
    dither: "none",
    detail: side.solver === "ramp" ? "1" : side.detail,
    phases: "1",
    into: "off",
  };
  const keys = Object.keys(PHRASES).filter(
    (key) => side[key] !== /** @type {Choices} */ (usual)[key],
  );
  const phrases = keys.map((key) => PHRASES[key](side[key]));
  return capitalized(phrases.filter((phrase) => capitalized(phrase) !== name).join(", "));
}

/** @param {Choices[]} sides */
function describeDifferences(sides) {
  if (sides[0].show !== sides[1].show)
    return "One side is the source, and the other has the palette's colours.";
  const keys = sides[0].show === "source" ? [] : differencesOf(sides);
  const labels = keys.map((key) => NOUNS[key] ?? key);
  if (keys.length === 0) return "Nothing differs between the sides.";
  return keys.length === 1
    ? `Only the ${labels[0]} differs between the sides.`
    : `The sides differ in ${listOf(labels)}.`;
}

/**
 * @param {string[]} names
 * @param {number[]} errors
 * @param {string} goal What they should be close to.
 */
function sayCloser(names, errors, goal) {
  const texts = errors.map((error) => error.toFixed(2));
  if (texts[0] === texts[1]) return `both are as close to ${goal} (ΔE ${texts[0]})`;
  const best = errors[0] < errors[1] ? 0 : 1;
  return `${names[best]} is closer to ${goal} (ΔE ${texts[best]} against ${texts[1 - best]})`;
}

/**
 * @param {Choices[]} sides
 * @param {PictureFigures[]} figures Those of a picture; if it is empty, the colormaps are judged.
 */
function verdictOf(sides, figures) {
  const isPicture = figures.length > 0;
  const names = namesOf(sides);
  const results = [0, 1].filter((i) => sides[i].show === "result");
  if (results.length === 0) return "Both sides show the source.";
  const mixes = results.some((i) => sides[i].dither !== "none" || sides[i].phases === "2");
  const key = mixes ? "blurred" : "error";
  const light = figures.map((side) => side.light[key]);
  const shadow = isPicture
    ? figures.map((side) => side.shadow[key])
    : sides.map((side) => chosen(report.colormaps, side).figures?.mean_de2000 ?? 0);

  const sentences = [];
  if (results.length === 1) {
    const [i] = results;
    const atFullLight = isPicture ? `${light[i].toFixed(2)} at full light and ` : "";
    sentences.push(
      `${capitalized(names[i])} is off the source by ΔE ${atFullLight}${shadow[i].toFixed(2)} in shadow.`,
    );
  } else {
    if (isPicture) sentences.push(`At full light, ${sayCloser(names, light, "the source")}.`);
    sentences.push(`In shadow, ${sayCloser(names, shadow, "its aim")}.`);
    if (sides[0].shift !== sides[1].shift || sides[0].solver !== sides[1].solver)
      sentences.push("Each is judged against the ramps and the hue shift that it aims at.");
  }
  if (isPicture && results.some((i) => sides[i].by === "material"))
    sentences.push(
      "Drawing by material leaves the render's colours on purpose, so that each material keeps to its ramp.",
    );
  if (mixes && isPicture) sentences.push("These are blurred errors, as pixels are meant to mix.");
  const dithers = distinct(results.map((i) => sides[i].dither));
  if (isPicture && dithers.includes("diffusion"))
    sentences.push(
      "Diffusion flickers in an animation, as one changed pixel moves those after it.",
    );
  if (isPicture && dithers.some((name) => name === "pattern" || name === "bayer"))
    sentences.push("An ordered dither does not flicker where the picture stands still.");
  if (isPicture && report.pictures.length > 1) sentences.push("This is for the picture shown.");
  return sentences.join(" ");
}

/**
 * The probe's lines for one side.
 * @param {LitImage} image
 * @param {Point} point
 * @param {boolean} isCell A cell of two phases is judged by their mix.
 */
function describePixel(image, point, isCell) {
  const i = image.pixelAt(point);
  const own = i < 0 ? null : image.shown(i);
  if (!own) return { color: null, text: i < 0 ? "outside the picture" : "a hole" };
  if (image.isSource) return { color: own, text: toHex(own) };
  const entries = distinct(isCell ? image.entriesAt(i) : [image.entryAt(i)]);
  const colors = entries.map((entry) => image.colors[entry]);
  const [r, g, b] = [0, 1, 2].map(
    (channel) => colors.reduce((sum, color) => sum + toLinear(color[channel]), 0) / colors.length,
  );
  const ideal = image.ideal(i);
  const error = ideal
    ? `, ΔE ${ciede2000(toCielab(ideal), cielabOfLight(r, g, b)).toFixed(2)}`
    : "";
  const index = image.unlit.indices[i];
  const shaded = `${entries}` === `${index}` ? "" : `, shaded to ${entries.join(" and ")}`;
  return {
    color: own,
    text: `index ${index}${shaded}\n${colors.map(toHex).join(" and ")}${error}`,
  };
}
