// A project's folder on the user's disk, in a browser that may write there. The program works on a
// copy in memory, and this keeps the two alike.

const FILES_AT_ONCE = 16;

/** @param {File} file */
function stampOf({ lastModified, size }) {
  return `${lastModified} ${size}`;
}

/**
 * Resolves to null where there is no such file or folder.
 * @template T
 * @param {Promise<T>} promise
 */
function unlessMissing(promise) {
  return promise.catch((error) => (error.name === "NotFoundError" ? null : Promise.reject(error)));
}

class DiskFolder {
  /** @type {Map<string, string>} Each file and folder, as the program's copy has it. */
  #stamps = new Map();
  /** @type {Map<string, Promise<FileSystemDirectoryHandle>>} Those that a `write` has made sure of. */
  #madeFolders = new Map();

  /** @param {FileSystemDirectoryHandle} root */
  constructor(root) {
    this.root = root;
  }

  /** @returns {Promise<Changes>} What others have changed since the last look. */
  async look() {
    const [changes, stamps] = [new Map(), new Map()];
    const visit = async (/** @type {any} */ folder, /** @type {string} */ above) => {
      const visits = [];
      for await (const [name, handle] of folder) {
        if (isPassedOver(name) || name.endsWith(".crswap")) continue; // A write under way.
        visits.push(unlessMissing(note(handle, above + name)));
      }
      await Promise.all(visits);
    };
    const note = async (/** @type {any} */ handle, /** @type {string} */ name) => {
      const file = handle.kind === "file" ? await handle.getFile() : null;
      const path = file ? name : `${name}/`;
      stamps.set(path, file ? stampOf(file) : "");
      if (this.#stamps.get(path) !== stamps.get(path)) changes.set(path, file ?? new Uint8Array());
      if (!file) await visit(handle, path);
    };
    await visit(this.root, "");
    for (const path of this.#stamps.keys()) if (!stamps.has(path)) changes.set(path, null);
    this.#stamps = stamps;
    return changes;
  }

  /**
   * Makes the program's changes, and takes each out of `changes` once it is made.
   * @param {Changes} changes
   * @param {(text: string) => void} tell
   */
  async write(changes, tell) {
    const paths = [...changes.keys()].sort();
    this.#madeFolders.clear();
    const make = async (/** @type {string} */ path) => {
      const contents = changes.get(path);
      await (contents ? this.#put(path, contents, tell) : this.#remove(path));
      changes.delete(path);
    };
    // If the page is closed halfway, the records already name each file that is ours.
    const isRecord = (/** @type {string} */ path) => /\.palkiln\/|\.lock$/.test(path);
    const written = paths.filter((path) => changes.get(path));
    for (const group of [written.filter(isRecord), written.filter((path) => !isRecord(path))]) {
      const takeTurns = async () => {
        while (group.length > 0) await make(/** @type {string} */ (group.shift()));
      };
      const results = await Promise.allSettled(Array.from({ length: FILES_AT_ONCE }, takeTurns));
      for (const result of results) if (result.status === "rejected") throw result.reason;
    }
    for (const path of paths.reverse()) if (changes.has(path)) await make(path);
  }

  /**
   * @param {string} path
   * @param {boolean} create
   */
  async #folderOf(path, create) {
    let folder = this.root;
    for (const name of path.split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }

  /**
   * @param {string} path
   * @param {Uint8Array | File} contents
   * @param {(text: string) => void} tell
   */
  async #put(path, contents, tell) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const above = path.slice(0, path.length - name.length);
    const making = this.#madeFolders.get(above) ?? this.#folderOf(path, true);
    this.#madeFolders.set(above, making);
    const folder = await making;
    if (!name) return void this.#stamps.set(path, "");
    const handle = await folder.getFileHandle(name, { create: true });
    // The program has judged what may be replaced, but only of the version that it knew.
    const old = await handle.getFile();
    if (old.size > 0 && stampOf(old) !== this.#stamps.get(path) && !path.includes(".palkiln/")) {
      const copy = `.palkiln/replaced/${old.lastModified}/${path}`;
      await this.#put(copy, old, tell);
      this.#stamps.delete(copy);
      tell(`${path}: another program saved it meanwhile. That version is kept as ${copy}.`);
    }
    const stream = await handle.createWritable();
    await stream.write(contents);
    await stream.close();
    this.#stamps.set(path, stampOf(await handle.getFile()));
  }

  /**
   * Leaves a file that has changed meanwhile, and a folder that is not empty.
   * @param {string} path
   */
  async #remove(path) {
    const bare = path.replace(/\/$/, "");
    const name = bare.slice(bare.lastIndexOf("/") + 1);
    const folder = await unlessMissing(this.#folderOf(bare, false));
    if (path !== bare) {
      await folder?.removeEntry(name).catch(() => {});
    } else if (folder) {
      const file = await (await unlessMissing(folder.getFileHandle(name)))?.getFile();
      if (file && stampOf(file) === this.#stamps.get(path)) await folder.removeEntry(name);
    }
    this.#stamps.delete(path);
  }
}
