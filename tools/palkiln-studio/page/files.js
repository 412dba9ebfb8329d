// Files that the user drops or chooses: they are tried first, and can then be added to the project.

const MOST_MEGABYTES = 32; // The same limit as the server's.

const files = {
  /** @type {string[]} Why each file of the last drop was refused, if it was. */
  refusals: [],
  /** @type {string[]} Files just dropped or added. The view turns to one when it is rendered. */
  awaited: [],
  /** Whether the files that the user chooses next are added to the project, not only tried. */
  keepsNext: false,
  /**
   * Set by a shell that can open another project. Resolves to false if the files are no project.
   * @type {(named: [string, File][], folder: ?FileSystemHandle) => Promise<boolean>}
   */
  openAsProject: async () => false,
};

/**
 * True of a hidden file or folder, such as git's, unless it is palkiln's own.
 * @param {string} name
 */
function isPassedOver(name) {
  return name.startsWith(".") && ![".palkiln", ".gitignore", ".gitattributes"].includes(name);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>} The files in and below it, by their paths.
 */
async function filesIn(entry) {
  if (isPassedOver(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise((take, fail) =>
      /** @type {FileSystemFileEntry} */ (entry).file(take, fail),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder gives its entries a few at a time. */
    const some = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

/**
 * The same for a handle. Chromium lists no entry's folder for a page that was opened as a file.
 * @param {any} handle
 * @returns {Promise<[string, File][]>}
 */
async function filesInHandle(handle, path = handle.name) {
  if (isPassedOver(handle.name)) return [];
  if (handle.kind === "file") return [[path, await handle.getFile()]];
  const lists = [];
  for await (const [name, inner] of handle) lists.push(filesInHandle(inner, `${path}/${name}`));
  return (await Promise.all(lists)).flat();
}

/** @param {?DataTransfer} transfer */
async function takeDrop(transfer) {
  const items = [...(transfer?.items ?? [])].filter(({ kind }) => kind === "file");
  let folder = null;
  const lists = items.map(async (/** @type {any} */ item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return [/** @type {[string, File]} */ ([file.name, file])];
    folder = await item.getAsFileSystemHandle?.();
    return folder ? filesInHandle(folder) : filesIn(entry);
  });
  const named = (await Promise.all(lists)).flat();
  if (!(await files.openAsProject(named, folder))) tryFiles(named, false);
}

/**
 * @param {[string, File][]} named
 * @param {boolean} keeps Whether to add the files to the project at once.
 */
async function tryFiles(named, keeps) {
  const names = [];
  files.refusals = [];
  for (const [name, file] of named) {
    if (/(^|\/)\./.test(name)) continue;
    const megabytes = Math.ceil(file.size / 2 ** 20);
    if (megabytes > MOST_MEGABYTES) {
      files.refusals.push(
        `${name}: it has ${megabytes} MB, and the page takes at most ${MOST_MEGABYTES}. Copy it into the project's folder yourself.`,
      );
    } else if (await act({}, [name, file])) {
      names.push(name);
    } else {
      files.refusals.push(link.refusal);
      link.refusal = "";
    }
  }
  if (keeps && names.length > 0) await act({ do: "keep", names });
  files.awaited = names;
  show();
}

function keepTried() {
  const names = session.tried.map(({ name }) => name);
  act({ do: "keep", names, folder: query("#folder").value }).then(() => {
    files.awaited = names;
    show();
  });
}

/** Turns to the last picture that was dropped, once the views have it. */
function showAwaited() {
  if (files.awaited.length === 0 || session.shown !== session.revision) return;
  const isTried = session.tried.some(({ name }) => files.awaited.includes(name));
  const clip = allClips()
    .reverse()
    .find(
      ({ file, table }) =>
        !table === isTried && files.awaited.some((name) => `/${file}`.endsWith(`/${name}`)),
    );
  files.awaited = [];
  if (clip) Object.assign(state, lookAt(clip.name));
}

function showTray() {
  const MOST_NAMED = 4;
  const { tried } = session;
  query("#tray").hidden = tried.length === 0;
  const rows = tried.length > MOST_NAMED ? [tried] : tried.map((file) => [file]);
  fillList(
    query("#tried"),
    rows,
    () => element("button"),
    (button, group) =>
      Object.assign(button, {
        textContent: `${group.length > 1 ? `${group.length} files` : group[0].name} ✕`,
        title: "Remove",
        onclick: () => act({ do: "untry", names: group.map(({ name }) => name) }),
      }),
  );
  offer(query("#folder"), session.folders ?? []);
  query("#folder").parentElement.hidden ||= !tried.some(({ kind }) => kind === "picture");
}

function listenToFiles() {
  const chooser = query("#files");
  const choose = (/** @type {string} */ kind, /** @type {boolean} */ keeps) => {
    files.keepsNext = keeps;
    Object.assign(chooser, {
      webkitdirectory: kind === "folder",
      accept: kind === "folder" ? "" : kind,
    });
    chooser.click();
  };
  query("#try").onclick = () => choose("", false);
  for (const button of queryAll("[data-add]"))
    button.onclick = () => choose(button.dataset.add, true);
  chooser.onchange = async () => {
    /** @type {[string, File][]} */
    const named = [...chooser.files].map((file) => [file.webkitRelativePath || file.name, file]);
    chooser.value = ""; // Or the same file could not be chosen again.
    if (!(await files.openAsProject(named, null))) tryFiles(named, files.keepsNext);
  };
  query("#keep").onclick = keepTried;
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") takeDrop(event.dataTransfer);
    });
  }
}
