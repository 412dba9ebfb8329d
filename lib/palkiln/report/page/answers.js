// The verdict, the table of figures, and the commands to take home.

/** @typedef {[key: string, name: string, meaning: string, places: number]} FigureRow */

/** @type {FigureRow[]} */
const PICTURE_ROWS = [
  ["error", "Error per pixel", "mean ΔE from the source; 1 is just visible", 2],
  ["blurred", "Blurred error", "the same from a step back, where pixels mix", 2],
  ["lost", "Lost edges, %", "steps between neighbours that went flat or reversed", 1],
];

/** @type {FigureRow[]} */
const COLORMAP_ROWS = [
  ["mean_de2000", "Error", "mean ΔE of a cell from its target", 2],
  ["lost_edges_percent", "Lost edges, %", "similar colours that merge as they darken", 1],
  ["turned_grey", "Turned grey", "cells that should have a colour", 0],
  ["wrong_hue", "Wrong hue", "cells more than 45° off", 0],
  ["glowing", "Glowing", "cells clearly too light", 0],
  ["brighter_steps", "Brighter steps", "cells lighter than the one before", 0],
  ["hue_jitter", "Hue jitter", "how far a column's hue wanders", 3],
];

/**
 * @param {string} heading
 * @param {FigureRow[]} rows
 * @param {(?Figures)[]} figures For each side; null for the source, which has none.
 * @param {number} sign -1 where higher is better.
 */
function figureGroup(heading, rows, figures, sign = 1) {
  const group = element("tbody");
  group
    .appendChild(element("tr"))
    .append(element("th", heading, { colSpan: 3, scope: "rowgroup" }));
  for (const [key, name, meaning, places] of rows) {
    const label = element("th", `${name} `, { scope: "row" });
    label.append(element("small", meaning));
    const texts = figures.map((side) => side?.[key]?.toFixed(places) ?? "–");
    const cells = texts.map((text, i) => {
      const isBetter = sign * Number(text) < sign * Number(texts[1 - i]);
      return element(
        "td",
        text,
        isBetter ? { className: "better", ariaLabel: `${text}, better` } : {},
      );
    });
    group.appendChild(element("tr")).append(label, ...cells);
  }
  return group;
}

async function showFigures() {
  const sides = SIDES.map(choicesOf);
  const picture = chosenPicture();
  const isPicture = state.subject === "picture";
  const figures = isPicture ? await Promise.all(sides.map((side) => figuresOf(picture, side))) : [];
  const ofResults = (/** @type {(side: Choices, i: number) => ?Figures} */ get) =>
    sides.map((side, i) => (side.show === "source" ? null : get(side, i)));
  const groups = [];
  if (isPicture && hasMaterials)
    groups.push(
      figureGroup(
        "The share of each material that keeps to one ramp, %: here higher is better",
        Object.keys(report.conversions[0].materials).map((name) => [name, name, "", 1]),
        ofResults((side) => chosen(report.conversions, side).materials),
        -1,
      ),
    );
  if (isPicture) {
    groups.push(
      figureGroup(
        `${picture.name} at full light`,
        PICTURE_ROWS,
        ofResults((_, i) => figures[i].light),
      ),
      figureGroup(
        `In shadow: the mean of shades ${listOf(SHADOW_ROWS.map(String))}`,
        PICTURE_ROWS,
        ofResults((_, i) => figures[i].shadow),
      ),
    );
  }
  if (isPicture && report.pictures.length > 1 && report.conversions[0].figures)
    groups.push(
      figureGroup(
        report.measured < report.pictures.length
          ? `An even sample of ${report.measured} pictures at full light`
          : "All the pictures at full light",
        PICTURE_ROWS,
        ofResults((side) => chosen(report.conversions, side).figures),
      ),
    );
  groups.push(
    figureGroup(
      "The colormap",
      COLORMAP_ROWS,
      ofResults((side) => chosen(report.colormaps, side).figures),
    ),
  );
  query("#figures table").replaceChildren(query("#figures thead"), ...groups);
  query("#verdict").textContent = verdictOf(sides, figures);
}

/**
 * @param {HTMLElement} section
 * @param {Choices} side
 * @param {number} i Which side that is.
 */
function showCommands(section, side, i) {
  const makings = [chosen(report.conversions, side), chosen(report.colormaps, side)].filter(
    Boolean,
  );
  section.classList.toggle("source", side.show === "source");
  const texts = {
    ".commands": makings.map(({ commands }) => `${commands[i]}\n`).join(""),
    ".tables": makings.map(({ tables }) => tables[i]).join("\n"),
  };
  for (const [selector, text] of Object.entries(texts)) {
    // Text that the reader has selected stays selected.
    if (query(selector, section).textContent !== text) query(selector, section).textContent = text;
  }
}

/** @type {WeakMap<HTMLElement, number>} The timer that will take each button's mark away. */
const markTimers = new WeakMap();

/**
 * Shows `said` on a button for a while, in place of any earlier mark.
 * @param {HTMLElement} button
 * @param {string} said
 */
function markButton(button, said) {
  clearTimeout(markTimers.get(button));
  button.dataset.said = said;
  const timer = setTimeout(() => delete button.dataset.said, 2500);
  markTimers.set(button, timer);
}

/** @param {HTMLElement} button It stands before the text that it copies. */
async function copy(button) {
  delete button.dataset.said; // That mark was for an earlier text.
  const text = /** @type {HTMLElement} */ (button.nextElementSibling);
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
    markButton(button, "copied");
  } catch {
    // A page that is served without HTTPS may not use the clipboard.
    getSelection()?.selectAllChildren(text);
    markButton(button, "selected; now press Ctrl+C");
  }
}
