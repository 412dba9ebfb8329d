// Keeps the form's fields in step with the session, without undoing what the user is doing.

/**
 * A field that the user has changed keeps its value until the server has answered.
 * @param {HTMLInputElement} field
 * @param {unknown} value
 */
function setField(field, value) {
  if (field.dataset.isTyped || (link.pending > 0 && field.dataset.isChanged)) return;
  delete field.dataset.isChanged;
  // Setting even the same value would close a list that is open.
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.value !== `${value ?? ""}`) field.value = `${value ?? ""}`;
}

/** @param {HTMLInputElement} field */
function takeField(field) {
  delete field.dataset.isTyped;
  field.dataset.isChanged = "yes";
  return field.value;
}

/**
 * Gives `parent` a child for each item. Existing children are reused, so they keep the focus.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {() => HTMLElement} make
 * @param {(child: any, item: Item, i: number) => unknown} fill
 */
function fillList(parent, items, make, fill) {
  const children = [...parent.children].filter(({ localName }) => localName !== "legend");
  for (const child of children.splice(items.length)) child.remove();
  items.forEach((item, i) => fill(children[i] ?? parent.appendChild(make()), item, i));
}

function listenToFields() {
  addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    // Even a <select> needs the mark: the page may be redrawn between its "input" and "change".
    if (field.type !== "range") field.dataset.isTyped = "yes";
  });
  for (const type of ["change", "focusout"])
    addEventListener(
      type,
      ({ target }) => delete (/** @type {HTMLElement} */ (target).dataset?.isTyped),
    );
}
