// The page's link to `palkiln studio`, which runs as a server on this machine.

/**
 * @param {"act" | "draw" | "drop"} kind
 * @param {Blob | object} body
 * @param {string} name That of a dropped file.
 */
async function ask(kind, body, name = "") {
  const response = await fetch(`${kind}?name=${encodeURIComponent(name)}`, {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

/** The server answers when something has changed, so a studio at rest does no work. */
async function connect() {
  for (;;) {
    const known = session.version;
    try {
      const next = await (await fetch(`state?after=${link.trouble ? -1 : known}`)).json();
      link.trouble = "";
      takeSession(next);
      if (next.version !== known) continue;
    } catch {
      link.trouble =
        "The studio's server has gone. Run palkiln studio again, and open its new address.";
      show();
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}
