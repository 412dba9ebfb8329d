// The project's folder on Emscripten's disk in memory. The page fills it, and is told what the
// program has changed there.

/**
 * @typedef {Map<string, Uint8Array | File | null>} Changes By their paths, in which a folder ends
 *          with "/". Null stands for what was removed.
 */

class MemoryFolder {
  /** @type {Map<string, string>} The version of each file and folder that the page knows. */
  #known = new Map();
  #mayHaveChanged = false;

  /**
   * @param {any} disk Emscripten's FS.
   * @param {string} name
   */
  constructor(disk, name) {
    this.disk = disk;
    this.root = `/${name}/`;
    // What is written outside the folder would be lost, so there is to be no such place.
    for (const folder of ["/tmp", "/home/web_user", "/home"]) disk.rmdir(folder);
    disk.mkdirTree(this.root);
    disk.chmod("/", 0o555);
    for (const call of ["mknod", "rename", "rmdir", "unlink", "write"]) {
      const original = disk[call];
      disk[call] = (/** @type {unknown[]} */ ...values) => {
        this.#mayHaveChanged = true;
        return original.apply(disk, values);
      };
    }
  }

  /** @param {Changes} changes What has happened in the page's copy. */
  take(changes) {
    const { disk } = this;
    // In reverse order, a folder is emptied before it goes.
    for (const path of [...changes.keys()].sort().reverse()) {
      const isFolder = path.endsWith("/");
      if (!this.#known.has(path) || (isFolder && changes.get(path))) continue;
      if (isFolder && disk.readdir(this.root + path).length > 2) continue;
      disk[isFolder ? "rmdir" : "unlink"](this.root + path.replace(/\/$/, ""));
    }
    for (const [path, contents] of changes) {
      if (!contents) continue;
      disk.mkdirTree(this.root + path.slice(0, path.lastIndexOf("/") + 1));
      if (!path.endsWith("/")) this.#fill(disk.create(this.root + path), contents);
    }
    this.#known = new Map([...this.#nodes()].map(([path, node]) => [path, versionOf(node)]));
    this.#mayHaveChanged = false;
  }

  /** @returns {Changes} What the program has done since the last call. */
  changes() {
    const changes = new Map();
    if (!this.#mayHaveChanged) return changes;
    const before = this.#known;
    this.#known = new Map();
    this.#mayHaveChanged = false;
    for (const [path, node] of this.#nodes()) {
      this.#known.set(path, versionOf(node));
      if (before.get(path) !== versionOf(node))
        changes.set(path, node.usedBytes ? this.disk.readFile(this.root + path) : new Uint8Array());
      before.delete(path);
    }
    for (const path of before.keys()) changes.set(path, null);
    return changes;
  }

  /** The folder of the project file that lies least deep, or else the whole one. */
  projectFolder() {
    const depth = (/** @type {string} */ path) => path.split("/").length;
    const found = [...this.#known.keys()]
      .filter((path) => /(^|\/)palkiln\.toml$/.test(path) && !path.includes(".palkiln/"))
      .sort()
      .sort((a, b) => depth(a) - depth(b));
    return this.root + (found[0] ?? "").replace(/[^/]*$/, "");
  }

  /** @returns {Generator<[string, any]>} */
  *#nodes(folder = this.disk.lookupPath(this.root).node, path = "") {
    for (const [name, node] of Object.entries(folder.contents)) {
      const isFolder = this.disk.isDir(node.mode);
      yield [path + name + (isFolder ? "/" : ""), node];
      if (isFolder) yield* this.#nodes(node, `${path}${name}/`);
    }
  }

  /**
   * A file on the user's disk is read only when the program first asks for it.
   * @param {any} node
   * @param {Uint8Array | File} source
   */
  #fill(node, source) {
    const [TOO_LARGE, UNREADABLE] = [22, 29]; // Emscripten's EFBIG and EIO.
    const MOST_BYTES = 500 << 20;
    let contents = source;
    const get = () => {
      if (!(contents instanceof Blob)) return contents;
      if (contents.size > MOST_BYTES) throw new this.disk.ErrnoError(TOO_LARGE);
      try {
        return (contents = new Uint8Array(new FileReaderSync().readAsArrayBuffer(contents)));
      } catch {
        throw new this.disk.ErrnoError(UNREADABLE);
      }
    };
    const set = (/** @type {Uint8Array} */ bytes) => void (contents = bytes);
    node.usedBytes = source instanceof Blob ? source.size : source.length;
    Object.defineProperty(node, "contents", { get, set });
  }
}

/**
 * The program replaces a file whole, which makes a new node, or else adds to its end.
 * @param {{id: number, usedBytes?: number}} node
 */
function versionOf({ id, usedBytes }) {
  return `${id} ${usedBytes}`;
}
