// Colours of the art that the palette lacks. Each row can show the pixels that have the colour,
// and offers a new ramp for them.

function showLacks() {
  const lacks = session.survey?.lacks ?? [];
  query("#lacking").hidden = lacks.length === 0;
  if (!lacks.some(({ color }) => color === state.lack)) state.lack = "";
  fillList(query("#lacks"), lacks, () => instantiate("#lack", "#lacks"), showLack);
}

/**
 * @param {HTMLElement} row
 * @param {Lack} lack
 */
function showLack(row, { color, gets, de2000, stops, clips }) {
  const isShown = state.lack === color;
  const clip = clips.includes(state.clip) ? state.clip : clips[0];
  Object.assign(query(".show", row), {
    title: `#${color} becomes #${gets}. Click to see where.`,
    ariaPressed: `${isShown}`,
    onclick: () => update(isShown ? { lack: "" } : { ...lookAt(clip), lack: color }),
  });
  fillStrip(query(".show .strip", row), [color, gets]);
  query(".faint", row).textContent = `ΔE ${de2000.toFixed(1)} in ${clips.join(", ")}`;
  fillStrip(query(".mend .strip", row), stops);
  Object.assign(query(".mend", row), {
    ariaLabel: `Add a ramp for #${color}`,
    onclick: () => addRamp({ stops }),
  });
}
