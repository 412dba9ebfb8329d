// The page's link to the program when that runs in a worker, and the change from one project to
// another.

/** @type {OpenProject | undefined} */
let opened;
/** The worker has stopped once, and the user has done nothing since. */
let hasJustStopped = false;

/** @param {string} text It stays over the view until the user has read it. */
function notify(text) {
  files.refusals.push(text);
  show();
}

/**
 * @param {"act" | "draw" | "drop"} kind
 * @param {any} body
 * @param {string} name That of a dropped file.
 */
async function ask(kind, body, name = "") {
  const target = opened;
  if (!target) throw new Error("The studio is still starting.");
  const isAction = kind !== "draw" && body.do !== "color";
  if (isAction) hasJustStopped = false;
  // Whatever writes must know what it would replace.
  if (["save", "start", "answer", "keep"].includes(body.do)) await target.followDisk();
  const bytes =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(JSON.stringify(body));
  const answer = await target.request(kind, bytes, name);
  if (kind === "drop") await target.keepTried(new Map([[name, bytes]]));
  if (["keep", "untry"].includes(body.do)) {
    const left = parseJson(answer).tried.map((/** @type {{name: string}} */ file) => file.name);
    const gone = [...target.tried.keys()].filter((one) => !left.includes(one));
    await target.forgetTried(gone);
  }
  return answer;
}

/**
 * Does `work` between two of the user's actions. A failure becomes a message about `subject`.
 * @param {string} subject
 * @param {() => Promise<unknown>} work
 */
function betweenActions(subject, work) {
  link.pending++;
  document.body.ariaBusy = "true";
  return (link.queue = link.queue.then(async () => {
    const isDone = await work().then(
      () => true,
      (error) => void notify(`${subject}: ${error.message}`),
    );
    link.pending--;
    show();
    return isDone;
  }));
}

/**
 * Turns to a project. If that fails, the one that was open stays so.
 * @param {Project} project
 * @param {object} how
 * @param {Changes} [how.unwritten] Files that its place lacks, as a new project's does.
 * @param {Uint8Array} [how.zip] The same, as a zip.
 * @param {boolean} [how.resumes] Its unsaved edits are restored without a question.
 */
async function turnTo(project, { unwritten = new Map(), zip, resumes = false } = {}) {
  const next = new OpenProject(project);
  try {
    await next.load(unwritten);
    if (zip) await next.request("unpack", zip);
    await next.request("open");
  } catch (error) {
    next.close("it could not be opened");
    throw error;
  }
  if (opened && opened.project.id !== project.id) forgetView();
  opened?.close("another project was opened");
  opened = next;
  session = /** @type {any} */ ({ version: -1 });
  link.trouble = "";
  asked = "";
  delete query("#stage").dataset.finished;
  next.onStop = (reason) => betweenActions(project.name, () => recover(next, reason));
  next.onState = () => {
    showPlace();
    if (next === opened && next.state) takeSession(next.state);
  };
  next.onState();
  await next.beginKeeping();
  if (resumes && next.state?.has_left_over) await ask("act", { do: "restore" }).catch(() => {});
  const tried = project.tab ? await readShelf(project, "tried") : [];
  for (const [name, bytes] of tried) {
    next.tried.set(name, bytes);
    await next.request("drop", /** @type {Uint8Array} */ (bytes), name);
  }
  watchFolder(next);
}

function forgetView() {
  Object.assign(state, { ...WHOLE_VIEW, subject: "corridor", clip: "", lack: "", isWelcomed: "" });
  chosen.id = "";
  view.camera = null;
  files.refusals = [];
}

/**
 * Starts the program again with the user's edits, after its worker has stopped.
 * @param {OpenProject} stopped
 * @param {string} reason
 */
async function recover(stopped, reason) {
  const trouble = `The studio had to stop, perhaps for lack of memory (${reason}).`;
  if (hasJustStopped) {
    link.trouble = `${trouble} Your edits are kept. Download the project, and open it with palkiln studio.`;
    return;
  }
  await stopped.forgetTried();
  await turnTo(stopped.project, { unwritten: stopped.unwritten, resumes: true });
  hasJustStopped = true;
  notify(`${trouble} It has started again with your edits, and without the files being tried.`);
}

/** @type {{disconnect: () => void} | undefined} */
let folderObserver;

/**
 * Picks up what other programs save, at once if the browser can tell, and else on coming back to
 * the page.
 * @param {OpenProject} target
 */
function watchFolder(target) {
  const { folder, name } = target.project;
  let isDue = false;
  const follow = () => {
    if (isDue) return;
    isDue = true;
    betweenActions(name, () => {
      isDue = false;
      return target === opened ? target.followDisk() : Promise.resolve();
    });
  };
  folderObserver?.disconnect();
  window.onfocus = folder ? follow : null;
  const Observer = /** @type {any} */ (window).FileSystemObserver;
  if (!folder || !Observer) return;
  const observer = new Observer((/** @type {{relativePathComponents: string[]}[]} */ records) => {
    const isHidden = (/** @type {string} */ part) => part.startsWith(".");
    if (records.some((record) => !record.relativePathComponents.some(isHidden))) follow();
  });
  observer.observe(folder, { recursive: true }).catch(() => {});
  folderObserver = observer;
}

/** Opens the project that was open last, or else the example. */
async function connect() {
  listenToProjects();
  const [last] = await storedProjects();
  const visit = /** @type {PerformanceNavigationTiming} */ (
    performance.getEntriesByType("navigation")[0]
  );
  const resumes = visit?.type === "reload";
  // Only a click can ask for a folder again.
  const needsLeave = last?.folder && (await mayWrite(last.folder, "queryPermission")) === false;
  if (needsLeave) {
    link.trouble = `To go on with ${last.name}, choose it under "Open a project".`;
    show();
    return showProjects();
  }
  if (!last || !(await betweenActions(last.name, () => turnTo(last, { resumes }))))
    await openExample();
}
