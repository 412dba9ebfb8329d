// The errors, warnings and offers shown over the view. Each stays for as long as its cause holds.

/**
 * A button for each `palkiln build` that a message offers, so that no answer needs a shell.
 * @param {string} text
 */
function showAnswers(text) {
  const offers = [
    ...text.matchAll(
      /`(?:palkiln build[^`]*? )?(--(?:map|made-for|renumber|keep-indices)[^`]*?)`/g,
    ),
  ];
  const commands = offers.map(([whole]) => whole.slice(whole.indexOf("--"), -1));
  const distinct = [...new Set(commands)].filter((command) => !command.includes("FILE="));
  fillList(
    query("#answers"),
    distinct.slice(0, 4),
    () => element("button"),
    (button, command) => {
      const words = (command.match(/'[^']*'|"[^"]*"|\S+/g) ?? []).map((word) =>
        word.replace(/^['"]|['"]$/g, ""),
      );
      Object.assign(button, {
        textContent: `Build with ${command}`,
        onclick: () => act({ do: "answer", words }),
      });
    },
  );
}

function showMessages() {
  const all = (/** @type {keyof Messages} */ kind) => [
    ...new Set([session.look, session.build].flatMap((part) => part?.[kind] ?? [])),
  ];
  const errors = link.trouble
    ? [link.trouble]
    : session.trouble
      ? [...new Set([session.trouble, ...(session.build?.errors ?? [])])]
      : all("errors");
  query("#problem").hidden = query("#trouble").hidden = errors.length === 0;
  query("#trouble").textContent = errors.join("\n");
  showAnswers(errors.join("\n"));
  const warnings = all("warnings");
  query("#warnings").hidden = warnings.length === 0;
  query("#warnings summary").textContent =
    `${warnings.length} warning${warnings.length > 1 ? "s" : ""}`;
  query("#warnings pre").textContent = warnings.join("\n");
  query("#refusals").hidden = files.refusals.length === 0;
  query("#refusals pre").textContent = files.refusals.join("\n");
  if (session.version < 0) return;

  query("#contest").hidden = session.contested.length === 0;
  query("#contested").textContent = session.contested.join(" and ");
  query("#left-over").hidden = !session.has_left_over;
  query("#keyless").hidden = !session.look?.lacks_key;
  const isEmpty = session.look?.clips.length === 0 && session.tried.length === 0;
  query("#welcome").hidden =
    !isEmpty || (state.subject !== "pictures" && (session.can_undo || state.isWelcomed === "yes"));
}

function listenToMessages() {
  for (const action of ["theirs", "restore", "forget", "add-key"])
    query(`#${action}`).onclick = () => command(action);
  query("#mine").onclick = () => command("save");
  query("#refusals button").onclick = () => {
    files.refusals = [];
    show();
  };
}
