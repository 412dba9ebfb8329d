// A control for each of the colormap's options, which the server lists.

/** @type {Record<string, number[]>} The span and step of a slider. Any other value can be typed. */
const SPANS = {
  shades: [2, 64, 1],
  "hue-shift": [0, 60, 1],
  "shadow-hue": [0, 360, 1],
  "light-curve": [0.3, 3, 0.05],
  ambient: [0, 1, 0.01],
  "keep-detail": [0, 4, 0.1],
  phases: [1, 2, 1],
};

/** @param {Setting} setting */
function buildOption({ name, help, takes, choices }) {
  const row = element("div", "", { className: "option" });
  const id = `option-${name}`;
  row.append(
    element("label", name[0].toUpperCase() + name.slice(1).replace("-", " "), { htmlFor: id }),
  );
  const [min, max, step] = SPANS[name] ?? [];
  if (step || takes === "RRGGBB") {
    const dragged = element("input", "", {
      ariaLabel: name,
      ...(step ? { type: "range", min, max, step } : { type: "color" }),
    });
    let gesture = newGesture();
    const value = () => /** @type {HTMLInputElement} */ (dragged).value.replace("#", "");
    dragged.oninput = () => act({ do: "set", name, value: value(), gesture });
    dragged.onchange = () => (gesture = newGesture());
    row.append(dragged);
  }
  const isPictures = takes === "PICTURES";
  /** @type {any} */
  const field = row.appendChild(
    choices.length > 0
      ? element("select", "", { id })
      : element("input", "", { id, type: isPictures ? "checkbox" : "text", spellcheck: false }),
  );
  if (choices.length > 0) offer(field, choices);
  field.onchange = () => {
    const text = takeField(field);
    act({ do: "set", name, value: isPictures && !field.checked ? "" : text });
  };
  row.append(element("small", isPictures ? "Solve the colormap for the project's pictures" : help));
  return row;
}

function showLight() {
  if (!session.colormap) return;
  const { options, command } = session.colormap;
  if (query("#options").children.length === 0)
    query("#options").append(...options.map(buildOption));
  options.forEach(({ value }, i) => {
    for (const field of query("#options").children[i].querySelectorAll("input, select"))
      if (!field.matches(":active")) setField(field, field.type === "color" ? `#${value}` : value);
  });
  if (query("#command").textContent !== command) query("#command").textContent = command;
}
