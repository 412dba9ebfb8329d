// Talks to the server, which holds the draft and computes every pixel and figure.

/**
 * @typedef {{id: string, name: string, first: number, colors: string[], stops: string[],
 *   color: string | null,
 *            glow: boolean, cycle: number, is_key: boolean}} Ramp
 * @typedef {{name: string, help: string, value: string, usual: string, takes: string,
 *            choices: string[]}} Setting
 * @typedef {{name: string, frames: number, table: string, dither: string}} Clip
 * @typedef {{color: string, gets: string, de2000: number, pictures: string[]}} Lack
 * @typedef {{warnings: string[], errors: string[]}} Messages
 *
 * @typedef {object} Session As studio.cpp describes itself. A part is null until it is known.
 * @property {number} version
 * @property {number} revision It counts what there has been to show.
 * @property {number} shown The revision that the views have, perhaps as a quick look.
 * @property {number} finished The same, with the final colormap.
 * @property {string} project
 * @property {boolean} is_loose There is no project file yet.
 * @property {boolean} is_edited
 * @property {boolean} is_contested
 * @property {boolean} is_building
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string} split
 * @property {string} note
 * @property {string} trouble
 * @property {?{name: string, is_plain: boolean, ramps: Ramp[]}} palette
 * @property {?{options: Setting[], command: string}} colormap
 * @property {?Messages & {clips: Clip[], shades: number, camera: number[], distance: number}} look
 * @property {?{usage: number[], lacks: Lack[], missing: string[]}} survey
 * @property {?Messages & {summary: string}} build
 */

/** @type {Session} */
let session = /** @type {any} */ ({ version: -1 });
const link = {
  isLost: false,
  /** Why the last request was refused. */
  refusal: "",
  /** @type {Promise<unknown>} Requests that change something go one at a time. */
  queue: Promise.resolve(),
  /** @type {?Record<string, unknown>} The last in the queue, if it is not sent yet. */
  waiting: null,
};

/**
 * @param {string} path
 * @param {Blob | object} body
 */
async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {Session} next */
function takeSession(next) {
  if (next.version >= session.version) session = next;
  show();
}

/**
 * Asks for a change, and resolves to whether it was made. A step of a gesture takes the place of
 * one that is still waiting.
 * @param {Record<string, unknown>} request
 * @param {string} path
 * @param {Blob} [file]
 */
function act(request, path = "act", file) {
  if (request.gesture && link.waiting?.gesture === request.gesture) {
    Object.assign(link.waiting, request);
    return link.queue;
  }
  link.waiting = request;
  link.queue = link.queue.then(async () => {
    if (link.waiting === request) link.waiting = null;
    try {
      const next = await (await post(path, file ?? request)).json();
      link.refusal = "";
      takeSession(next);
    } catch (error) {
      link.refusal = /** @type {Error} */ (error).message;
      show();
    }
    return link.refusal === "";
  });
  return link.queue;
}

function newGesture() {
  return `${Math.random()}`;
}

/** The server answers when something has changed, so a studio at rest does no work. */
async function followServer() {
  for (;;) {
    const known = session.version;
    try {
      const next = await (await fetch(`state?after=${link.isLost ? -1 : known}`)).json();
      link.isLost = false;
      takeSession(next);
      if (next.version !== known) continue;
    } catch {
      link.isLost = true;
      show();
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}
