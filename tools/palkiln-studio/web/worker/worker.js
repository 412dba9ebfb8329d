// Runs the program for one project. It answers the page's requests in their order, and renders
// in between. Each message to the page brings the files that have changed since the last one.

const [ANSWER, ERROR, STATE] = [0, 1, 2]; // As in shell.cpp.
/**
 * A slice of rendering cannot be interrupted. So one that only improves what is on show waits for
 * so many milliseconds, in which the page can draw and a drag can go on.
 */
const PAUSE = 80;

/** @type {any} Emscripten's module. */
let program;
/** @type {MemoryFolder} */
let folder;
/** The address of the function through which the program speaks. */
let listener = 0;
/** @type {{answer?: Uint8Array, error?: string}} Of the last request. */
let outcome = {};
let isRevisionShown = false;
let timer = 0;

/**
 * @param {number} kind
 * @param {number} address
 * @param {number} size
 */
function hear(kind, address, size) {
  const bytes = program.HEAPU8.slice(address >>> 0, (address >>> 0) + size);
  if (kind === ANSWER) outcome = { answer: bytes };
  if (kind === ERROR) outcome = { error: new TextDecoder().decode(bytes) };
  if (kind !== STATE) return;
  const state = JSON.parse(new TextDecoder().decode(bytes));
  isRevisionShown = state.shown === state.revision;
  postMessage({ state, changes: folder.changes() });
}

/** @param {string} request */
function run(request, name = "", body = new Uint8Array()) {
  const address = program._malloc(body.length + 1);
  if (address === 0) return { error: "the browser has not enough memory for that" };
  program.HEAPU8.set(body, address);
  const types = ["string", "string", "number", "number", "number"];
  program.ccall("palkiln_request", null, types, [request, name, address, body.length, listener]);
  program._free(address);
  return outcome;
}

function renderSoon() {
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      const { answer, error } = run("render");
      if (error) throw new Error(error);
      postMessage({ changes: folder.changes() });
      if (answer?.length) renderSoon();
    },
    isRevisionShown ? PAUSE : 0,
  );
}

/** @param {{request: string, name: string, body?: Uint8Array, files?: Changes}} message */
async function serve({ request, name, body, files }) {
  if (request === "load") {
    // @ts-expect-error Emscripten's script, which stands before this one, defines it.
    program = await loadPalkiln({ wasmBinary: body, locateFile: String });
    listener = program.addFunction(hear, "viii");
    folder = new MemoryFolder(program.FS, name);
  }
  if (files) folder.take(files);
  if (request === "open") program.FS.chdir(folder.projectFolder());
  const result =
    request === "load" ? {} : run(request, request === "drop" ? name : folder.root, body);
  postMessage({ ...result, isReply: true, changes: folder.changes() });
  if (["open", "follow", "act", "drop"].includes(request) && !result.error) renderSoon();
}

let served = Promise.resolve();
onmessage = ({ data }) => (served = served.then(() => serve(data)).catch(reportError));
