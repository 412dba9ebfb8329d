// Talks to the program, which holds the draft and computes every pixel and figure. It runs as a
// server or in a worker. Each of those has a shell.js, which defines `ask` and `connect`.

/**
 * @typedef {{id: string, name: string, first: number, colors: string[], stops: string[],
 *            color: ?string, glow: boolean, reserved: boolean, cycle: number, key: boolean,
 *            is_spare: boolean}} Ramp
 * @typedef {{name: string, help: string, value: string, takes: string, choices: string[]}} Setting
 * @typedef {{name: string, frames: number, file: string, table?: string, output?: string,
 *            rules?: number[], settings?: Record<string, string>}} Clip A clip that is only
 *            being tried has no table.
 * @typedef {{color: string, gets: string, de2000: number, stops: string[], clips: string[]}} Lack
 * @typedef {{warnings: string[], errors: string[]}} Messages
 *
 * @typedef {object} Session What Studio::state returns. A part is null until it is known.
 * @property {number} version
 * @property {number} revision Goes up whenever there is something new to show.
 * @property {number} shown The revision that the views show, perhaps as a quick rendering.
 * @property {number} finished Equal to `shown` once that has its final colormap; 0 until then.
 * @property {string} project
 * @property {boolean} is_loose There is no project file yet.
 * @property {boolean} is_edited
 * @property {string[]} contested The files that another program has changed too.
 * @property {boolean} has_left_over An earlier run has left unsaved edits.
 * @property {string} gesture The id of the gesture that the next drag can continue.
 * @property {boolean} is_building
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string} split
 * @property {string} note
 * @property {string} trouble
 * @property {?{name: string, is_plain: boolean, ramps: Ramp[]}} palette
 * @property {{metric: string, ramps: Record<string, number[]>}[]} sides
 * @property {{name: string, kind: string}[]} tried
 * @property {?string[]} folders
 * @property {?{id: string, tables: {id: string, output: string}[], options: Setting[],
 *              command: string}} colormap
 * @property {?Messages & {clips: Clip[], shades: number, camera: number[], distance: number,
 *                         lacks_key: boolean}} look
 * @property {?{usage: Record<string, number>, lacks: Lack[]}} survey
 * @property {?Messages & {summary: string}} build
 */

/** @type {Session} */
let session = /** @type {any} */ ({ version: -1 });
const link = {
  /** Why the program cannot be reached; empty if it can. */
  trouble: "",
  /** Why the last request was refused. */
  refusal: "",
  /** How many requests are in the queue. */
  pending: 0,
  /** @type {Promise<unknown>} Requests that change something go one at a time. */
  queue: Promise.resolve(),
  /** @type {?Record<string, unknown>} The last request in the queue, if it is not sent yet. */
  waiting: null,
};

/** @param {ArrayBuffer} bytes */
function parseJson(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** @param {Session} next */
function takeSession(next) {
  if (next.revision > session.revision) link.refusal = ""; // It was about an earlier draft.
  if (next.version >= session.version) session = next;
  show();
}

/**
 * Asks for a change, and resolves to whether it was made. A slider's move replaces an earlier
 * move of the same drag that has not been sent yet.
 * @param {Record<string, unknown>} request
 * @param {[string, Blob]} [dropped] A file to try, with its name, in place of a request.
 */
function act(request, dropped) {
  if (request.step && link.waiting?.step === request.step) {
    Object.assign(link.waiting, request);
    return link.queue;
  }
  link.waiting = request;
  link.pending++;
  document.body.ariaBusy = "true";
  link.queue = link.queue.then(async () => {
    if (link.waiting === request) link.waiting = null;
    let [next, refusal] = [session, ""];
    try {
      next = parseJson(await (dropped ? ask("drop", dropped[1], dropped[0]) : ask("act", request)));
    } catch (error) {
      refusal = /** @type {Error} */ (error).message;
    }
    link.pending--;
    link.refusal = refusal;
    takeSession(next);
    return refusal === "";
  });
  return link.queue;
}

/** A new id for a gesture, or for one drag of a gesture. */
function newId() {
  return `${Math.random()}`;
}
