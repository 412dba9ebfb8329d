// What the browser keeps over a reload, in IndexedDB: the list of projects, the files of those that
// have no folder on disk, and the files that are being tried.

/**
 * @typedef {object} Project
 * @property {string} id
 * @property {string} name
 * @property {FileSystemDirectoryHandle} [folder] Without one, its files are in the storage.
 * @property {number} [openedAt]
 * @property {string} [tab] The one that opened it last.
 *
 * @typedef {Map<string, Uint8Array | File | null>} Changes By their paths, in which a folder ends
 *          with "/". Null stands for what was removed.
 * @typedef {"files" | "tried"} Shelf Its keys are a project's id and a path.
 */

const STORES = ["projects", "files", "tried"];
const THIS_TAB = newId();

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((take, fail) => {
    request.onsuccess = () => take(request.result);
    request.onerror = () => fail(request.error);
  });
}

function openDatabase() {
  const request = indexedDB.open("palkiln", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

/**
 * Does `work` whole or not at all.
 * @template T
 * @param {(store: (name: string) => IDBObjectStore) => Promise<T>} work
 */
async function inStorage(work) {
  const transaction = (await (database ??= openDatabase())).transaction(STORES, "readwrite");
  const done = new Promise((take, fail) => {
    transaction.oncomplete = take;
    transaction.onabort = () => fail(transaction.error);
  });
  return (await Promise.all([work((name) => transaction.objectStore(name)), done]))[0];
}

/** @param {Project} project */
function keysOf({ id }) {
  return IDBKeyRange.bound([id], [id, []]);
}

/** @returns {Promise<Project[]>} The one that was opened last comes first. */
async function storedProjects() {
  /** @type {Required<Project>[]} */
  const all = await inStorage((store) => resultOf(store("projects").getAll())).catch(() => []);
  return all.sort((a, b) => b.openedAt - a.openedAt);
}

/**
 * @param {Project} project
 * @param {Shelf} shelf
 * @returns {Promise<Changes>}
 */
function readShelf(project, shelf) {
  return inStorage(async (store) => {
    const keys = /** @type {string[][]} */ (
      await resultOf(store(shelf).getAllKeys(keysOf(project)))
    );
    const values = await resultOf(store(shelf).getAll(keysOf(project)));
    return new Map(keys.map(([, path], i) => [path, values[i]]));
  });
}

/**
 * Also adds the project to the list. Two tabs would mix their files, so only the one that has
 * claimed the project last may write.
 * @param {Project} project
 * @param {Shelf} shelf
 * @param {Changes} changes
 */
function writeShelf(project, shelf, changes) {
  return inStorage(async (store) => {
    const known = await resultOf(store("projects").get(project.id));
    if (known ? known.tab !== THIS_TAB : project.tab)
      throw new Error("another tab has opened or removed it since");
    if (!known) store("projects").put(asClaimed(project), project.id);
    for (const [path, contents] of changes) {
      if (contents) store(shelf).put(contents, [project.id, path]);
      else store(shelf).delete([project.id, path]);
    }
  }).then(() => void (project.tab = THIS_TAB));
}

/** @param {Project} project */
function asClaimed(project) {
  return { ...project, openedAt: Date.now(), tab: THIS_TAB };
}

/** @param {Project} project One of the `storedProjects`. */
function claimProject(project) {
  return inStorage(async (store) => store("projects").put(asClaimed(project), project.id));
}

/** @param {Project} project */
function forgetProject(project) {
  return inStorage(async (store) => {
    for (const name of STORES)
      store(name).delete(name === "projects" ? project.id : keysOf(project));
  });
}
