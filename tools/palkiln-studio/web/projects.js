// The list of projects, and the ways in which one comes into the browser and leaves it.

const MOST_PROJECT_MEGABYTES = 500; // As project_zip.cpp has it.

/**
 * @param {FileSystemHandle} folder
 * @param {"queryPermission" | "requestPermission"} how
 */
async function mayWrite(folder, how) {
  const answer = await /** @type {any} */ (folder)[how]?.({ mode: "readwrite" }).catch(() => "");
  return answer === "granted";
}

/**
 * A name that no folder of the worker's own has, and that is fit for a zip.
 * @param {string} name
 */
function newProject(name) {
  return { id: newId(), name: name.replace(/^(dev|proc|\.*)$/, "game") };
}

/** @param {Blob[]} blobs */
function checkSize(blobs) {
  const megabytes = Math.ceil(blobs.reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
  if (megabytes > MOST_PROJECT_MEGABYTES)
    throw new Error(
      `it has ${megabytes} MB, and a browser holds at most ${MOST_PROJECT_MEGABYTES}. Leave out what palkiln does not read, or use palkiln studio.`,
    );
}

function openExample() {
  return betweenActions("The example", async () =>
    turnTo(newProject("example"), { zip: await carried("example") }),
  );
}

function openNewGame() {
  return betweenActions("A new game", () => turnTo(newProject("game")));
}

/** Moves the files that are being tried into a project of their own. */
async function startWithTried() {
  const [left, tried] = [opened, [...(opened?.tried ?? [])]];
  if (!(await openNewGame())) return;
  await tryFiles(
    tried.map(([name, bytes]) => [name, new File([bytes ?? ""], name)]),
    true,
  );
  await left?.forgetTried();
}

/** @param {File} file */
function openZip(file) {
  return betweenActions(file.name, async () => {
    checkSize([file]);
    const zip = new Uint8Array(await file.arrayBuffer());
    await turnTo(newProject(file.name.replace(/\.zip$/i, "")), { zip });
  });
}

/**
 * Copies a folder into the browser.
 * @param {[string, File][]} named Each path starts with the folder's own name.
 */
function openCopy(named) {
  const [name] = named[0][0].split("/");
  const wanted = named.filter(([path]) => !path.split("/").slice(1).some(isPassedOver));
  return betweenActions(name, async () => {
    checkSize(wanted.map(([, file]) => file));
    const unwritten = new Map();
    for (const [path, file] of wanted)
      unwritten.set(path.slice(name.length + 1), new Uint8Array(await file.arrayBuffer()));
    await turnTo(newProject(name), { unwritten });
  });
}

/** @param {FileSystemDirectoryHandle} folder */
function openFolder(folder) {
  return betweenActions(folder.name, async () => {
    let project = /** @type {Project} */ ({ ...newProject(folder.name), folder });
    for (const known of await storedProjects()) {
      if (await known.folder?.isSameEntry(folder)) project = { ...known, folder };
    }
    await turnTo(project);
  });
}

function chooseFolder() {
  const choice = /** @type {any} */ (window).showDirectoryPicker?.({ mode: "readwrite" });
  if (choice)
    choice.then(openFolder, () => {}); // It fails if the user cancels.
  else query("#folder-chooser").click();
}

/** @param {Project} project */
async function openStored(project) {
  if (project.folder && !(await mayWrite(project.folder, "requestPermission")))
    return showProjects();
  betweenActions(project.name, () => turnTo(project));
}

/** @type {typeof files.openAsProject} */
async function openDropped(named, folder) {
  const isZip = named.length === 1 && /^[^/]*\.zip$/i.test(named[0][0]);
  const tops = new Set(named.map(([path]) => path.split("/")[0]));
  const isProject = tops.size === 1 && named.some(([path]) => path.endsWith("/palkiln.toml"));
  if (!(isZip || isProject) || !mayLeave()) return isZip || isProject;
  if (isZip) {
    openZip(named[0][1]);
  } else if (folder && (await mayWrite(folder, "requestPermission"))) {
    openFolder(/** @type {FileSystemDirectoryHandle} */ (folder));
  } else {
    openCopy(named);
  }
  return true;
}

/** Saves and builds first, so that the zip holds what is on show. */
async function download() {
  if (!link.trouble) await act({ do: session.is_loose ? "start" : "save" });
  betweenActions("The zip could not be made", async () => {
    if (!opened) return;
    const packer = link.trouble ? new OpenProject(opened.project) : opened;
    if (packer !== opened) await packer.load(opened.unwritten);
    const zip = new Blob([await packer.request("pack")], { type: "application/zip" });
    if (packer !== opened) packer.close("it has made its zip");
    const href = URL.createObjectURL(zip);
    element("a", "", { href, download: `${opened.project.name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** Asks first if the open project has work that is kept nowhere. */
function mayLeave() {
  return (
    !opened?.trouble || confirm(`The changes to ${opened.project.name} are not kept. Leave it?`)
  );
}

/** Says where the files are, and whether the last changes have reached that place. */
function showPlace() {
  if (!opened) return;
  const { name, folder } = opened.project;
  const place = folder ? "its folder" : "this browser";
  query("#choose-project").textContent = `${name}, in ${place} ▾`;
  const { trouble, look, build } = opened.state ?? {};
  query("#outside").hidden = !`${trouble} ${look?.errors} ${build?.errors}`.includes("../");
  query("#download").hidden = Boolean(folder) && !opened.trouble;
  Object.assign(query("#unkept"), {
    hidden: !opened.trouble,
    textContent: `The last changes to ${name} could not be kept in ${place}: ${opened.trouble}. They last only until you leave this page, so download the zip.`,
  });
}

async function showProjects() {
  const rows = (await storedProjects()).map((project) => {
    const row = query("#project-row").content.firstElementChild.cloneNode(true);
    const { name, folder, openedAt = 0 } = project;
    const isOpen = project.id === opened?.project.id;
    Object.assign(query(".open", row), {
      textContent: name,
      disabled: isOpen,
      onclick: () => leaveFor(() => openStored(project)),
    });
    const place = folder ? "a folder on disk" : "in this browser";
    query(".faint", row).textContent = `${place}, ${new Date(openedAt).toLocaleString()}`;
    Object.assign(query(".forget", row), {
      textContent: folder ? "Forget" : "Delete",
      hidden: isOpen,
      onclick: () =>
        (folder || confirm(`Delete ${name} from this browser, for good?`)) &&
        forgetProject(project).then(showProjects),
    });
    return row;
  });
  query("#project-list").replaceChildren(...rows);
  if (!query("#projects").open) query("#projects").showModal();
}

/** @param {() => unknown} open */
function leaveFor(open) {
  query("#projects").close();
  if (mayLeave()) open();
}

function listenToProjects() {
  const parts = query("#shell").content;
  query("h1").after(query("#choose-project", parts));
  query("header").append(query("#download", parts));
  query("#keep").before(query("#new-with-tried", parts));
  query("#messages").prepend(query("#unkept", parts), query("#outside", parts));
  document.body.append(parts);

  files.openAsProject = openDropped;
  query("#choose-project").onclick = showProjects;
  query("#download").onclick = download;
  query("#close-projects").onclick = () => query("#projects").close();
  const ways = {
    "#new-game": openNewGame,
    "#new-with-tried": startWithTried,
    "#open-example": openExample,
    "#open-zip": () => query("#zip-chooser").click(),
    "#open-folder": chooseFolder,
  };
  for (const [button, open] of Object.entries(ways)) query(button).onclick = () => leaveFor(open);
  query("#folder-hint").hidden = "showDirectoryPicker" in window;
  for (const chooser of queryAll("#zip-chooser, #folder-chooser")) {
    chooser.onchange = () => {
      const chosenFiles = /** @type {File[]} */ ([...chooser.files]);
      chooser.value = "";
      if (chooser.id === "zip-chooser") openZip(chosenFiles[0]);
      else openCopy(chosenFiles.map((file) => [file.webkitRelativePath, file]));
    };
  }
  addEventListener("beforeunload", (event) => {
    if (opened?.unwritten.size && (opened.trouble || opened.disk)) event.preventDefault();
  });
}
