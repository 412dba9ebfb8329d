// A project that is open: the worker that runs the program on it, and the place that keeps its
// files, which is a folder on disk or else the browser's storage.

/**
 * The bytes of a file that the page carries.
 * @param {string} id
 */
async function carried(id) {
  const { body } = await fetch(query(`#${id}`).textContent);
  const stream = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class OpenProject {
  /** @type {Changes} What the program has written, and the project's place has yet to take. */
  unwritten = new Map();
  /** @type {Changes} The files that are being tried. */
  tried = new Map();
  /** Why `unwritten` could not be written. */
  trouble = "";
  /** @type {?Session} */
  state = null;
  onState = () => {};
  /** @type {(reason: string) => void} The worker has ended, and takes no more requests. */
  onStop = () => {};

  /** @type {{take: (answer: ArrayBuffer) => void, fail: (error: Error) => void}[]} */
  #requests = [];
  /** @type {Promise<unknown>} The page hears of a change only once its files are kept. */
  #turn = Promise.resolve();
  #isKept = false;
  #stop = "";
  #worker = new Worker(URL.createObjectURL(new Blob([query("#worker").textContent])));

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
    this.disk = project.folder && new DiskFolder(project.folder);
    this.#worker.onmessage = ({ data }) => this.#inTurn(() => this.#take(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#inTurn(async () => {
        this.close(event.message ?? "it could not be started");
        this.onStop(this.#stop);
      });
    };
  }

  /**
   * Gives the worker the program, the project's files, and over those the `unwritten` ones.
   * @param {Changes} unwritten
   */
  async load(unwritten) {
    const { project } = this;
    if (project.tab) await claimProject(project);
    const [program, files] = await Promise.all([
      carried("program"),
      this.disk?.look() ?? (project.tab ? readShelf(project, "files") : []),
    ]);
    this.unwritten = unwritten;
    await this.request("load", program, project.name, new Map([...files, ...unwritten]));
  }

  /** From now on, what the program writes is kept. */
  beginKeeping() {
    this.#isKept = true;
    return this.#inTurn(async () => {
      if (this.disk) await writeShelf(this.project, "files", new Map()).catch(() => {});
      await this.#write();
    });
  }

  /**
   * One of the requests in shell.cpp. The worker first takes in any `files`.
   * @param {string} request
   * @param {Uint8Array} [body]
   * @param {Changes} [files]
   * @returns {Promise<ArrayBuffer>}
   */
  request(request, body, name = "", files) {
    if (this.#stop) return Promise.reject(new Error(this.#stop));
    this.#worker.postMessage({ request, name, body, files });
    return new Promise((take, fail) => this.#requests.push({ take, fail }));
  }

  /** Tells the program what others have saved. No action may be under way. */
  async followDisk() {
    const changes = await this.#inTurn(async () => this.disk?.look());
    for (const path of changes?.keys() ?? []) this.unwritten.delete(path);
    if (changes?.size) await this.request("follow", undefined, "", changes);
  }

  /** @param {Changes} changes To the files that are being tried. */
  async keepTried(changes) {
    for (const [name, file] of changes) {
      if (file) this.tried.set(name, file);
      else this.tried.delete(name);
    }
    // The user still has the files themselves, so it is no loss if there is no room for them.
    if (changes.size > 0) await writeShelf(this.project, "tried", changes).catch(() => {});
  }

  /** @param {string[]} names Files that are no longer being tried; by default all. */
  forgetTried(names = [...this.tried.keys()]) {
    return this.keepTried(new Map(names.map((name) => [name, null])));
  }

  /** @param {string} reason */
  close(reason) {
    this.#stop = reason;
    this.#worker.terminate();
    for (const { fail } of this.#requests.splice(0)) fail(new Error(reason));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  /**
   * @param {{changes: Changes, state?: Session, isReply?: true, answer?: Uint8Array,
   *          error?: string}} message
   */
  async #take({ changes, state, isReply, answer, error }) {
    for (const [path, contents] of changes) this.unwritten.set(path, contents);
    if (changes.size > 0 && this.#isKept) await this.#write();
    const request = isReply && this.#requests.shift();
    if (request && error) request.fail(new Error(error));
    if (request && !error) request.take(answer?.buffer ?? new ArrayBuffer(0));
    if (!state) return;
    this.state = state;
    this.onState();
  }

  async #write() {
    try {
      await (this.disk?.write(this.unwritten, notify) ??
        writeShelf(this.project, "files", this.unwritten));
      this.unwritten.clear();
      this.trouble = "";
    } catch (error) {
      const { message, name } = /** @type {Error} */ (error);
      this.trouble = message || name;
    }
    this.onState();
  }
}
