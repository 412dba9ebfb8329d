// Small chores with the document. Users' text only ever goes into textContent.

/**
 * @param {string} selector
 * @param {ParentNode} parent
 * @returns {any}
 */
function query(selector, parent = document) {
  return parent.querySelector(selector);
}

/**
 * @param {string} selector
 * @returns {any[]}
 */
function queryAll(selector) {
  return [...document.querySelectorAll(selector)];
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {object} properties
 */
function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/**
 * Puts a copy of a template at the end of `parent`.
 * @param {string} template
 * @param {string} parent
 * @returns {HTMLElement}
 */
function instantiate(template, parent) {
  return query(parent).appendChild(query(template).content.firstElementChild.cloneNode(true));
}

/**
 * Gives a list its options, and hides it if there is nothing to choose. A list that has them
 * already is left alone, since it may be open.
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {(value: string) => string} labelOf
 */
function offer(select, values, labelOf = String) {
  if (values.join("\0") !== [...select.options].map(({ value }) => value).join("\0"))
    select.replaceChildren(...values.map((value) => new Option(labelOf(value), value)));
  /** @type {HTMLElement} */ (select.parentElement).hidden = values.length < 2;
}

/**
 * Makes a function that runs `work`, and again afterwards if it was called meanwhile, so that slow
 * work never queues up. `region` is marked as busy until all is done.
 * @param {string} region
 * @param {() => Promise<void>} work
 */
function oneAtATime(region, work) {
  let [isRunning, isStale] = [false, false];
  return async () => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    query(region).ariaBusy = "true";
    while (isStale) {
      isStale = false;
      await work();
    }
    query(region).ariaBusy = "false";
    isRunning = false;
  };
}
