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

/** @type {Record<string, number>} Where a slider stands while its setting is left to the palette. */
const USUAL = { "hue-shift": 16, "shadow-hue": 45 };

/** @param {Setting} setting */
function buildOption({ name, help, takes, choices }) {
  const row = element("div", "", { className: "option" });
  const id = `option-${name}`;
  row.append(
    element("label", name[0].toUpperCase() + name.slice(1).replace("-", " "), { htmlFor: id }),
  );
  const [min, max, notch] = SPANS[name] ?? [];
  if (notch || takes === "RRGGBB") {
    const dragged = element("input", "", {
      ariaLabel: name,
      ...(notch ? { type: "range", min, max, step: notch } : { type: "color" }),
    });
    let step = newId();
    const value = () => /** @type {HTMLInputElement} */ (dragged).value.replace("#", "");
    dragged.oninput = () => act({ do: "set", name, value: value(), gesture: step, step });
    dragged.onchange = () => (step = newId());
    row.append(dragged);
  }
  const isPictures = takes === "PICTURES";
  /** @type {any} */
  const field = row.appendChild(
    choices.length > 0
      ? element("select", "", { id })
      : element("input", "", {
          id,
          type: isPictures ? "checkbox" : "text",
          spellcheck: false,
          placeholder: "usual",
        }),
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
  const { id, tables, options, command } = session.colormap;
  offer(
    query("#colormaps"),
    tables.map((table) => table.id),
    (own) => tables.find((table) => table.id === own)?.output ?? "",
  );
  setField(query("#colormaps"), id);
  if (query("#options").children.length === 0)
    query("#options").append(...options.map(buildOption));
  options.forEach(({ name, value }, i) => {
    for (const field of query("#options").children[i].querySelectorAll("input, select")) {
      const shown =
        field.type === "color"
          ? `#${value}`
          : field.type === "range"
            ? value || USUAL[name]
            : value;
      if (!field.matches(":active") && (field.type !== "range" || link.pending === 0))
        setField(field, shown);
    }
  });
  if (query("#command").textContent !== command) query("#command").textContent = command;
}
