// What the comparison puts on the stage, and what its probe reads there.

const onShow = {
  /** @type {LitImage[]} */
  images: [],
  /** What the canvases were last drawn from. */
  drawn: "",
};

/** @param {Picture} picture */
async function drawStage(picture) {
  const choices = SIDES.map(choicesOf);
  const { subject, shade, overlay } = state;
  const wanted = JSON.stringify([choices, subject, shade, overlay, picture?.name]);
  if (wanted !== onShow.drawn) {
    const isPicture = subject === "picture";
    const images = await Promise.all(
      choices.map((side) => LitImage.load(isPicture ? picture : subject, side, Number(shade))),
    );
    const box = isPicture ? boxOf(picture) : images[0].box;
    const cell = subject === "colormap" ? CELL : { width: 1, height: 1 };
    Object.assign(stage, { box, cell });
    Object.assign(onShow, { images, drawn: wanted });
    images.forEach((image, i) => {
      const canvas = Object.assign(query("canvas", panes[i]), {
        width: box.width,
        height: box.height,
      });
      const pixels = paint(image, images[1 - i], overlay);
      canvas
        .getContext("2d")
        .putImageData(pixels, image.box.left - box.left, image.box.top - box.top);
    });
    query("#legend").hidden = overlay === "colours";
    query("#legend-text").textContent =
      overlay === "differences" ? sayDifferences() : "ΔE from the source, 0 to 20:";
  }
  layOutStage();
}

function sayDifferences() {
  const { count, total } = countDifferences(onShow.images, stage.cell);
  return `${count} of ${total} ${stage.cell === CELL ? "cells" : "pixels"} differ, from slightly to much:`;
}

/** @param {?Point} probe */
function showProbe(probe) {
  const [first] = onShow.images;
  if (!first) return;
  const i = probe ? first.pixelAt(probe) : -1;
  let place = "Point to probe, click to pin.";
  if (probe) {
    const where =
      stage.cell === CELL ? "Cell" : `Pixel ${probe.x - first.box.left},${probe.y - first.box.top}`;
    place = `${where}${i < 0 ? "" : `, shade ${first.rowAt(i)}`}${state.probe ? " (pinned)" : ""}`;
  }
  query("#probe-place").textContent = place;
  query("#probe").ariaLive = state.probe && !player.isPlaying ? "polite" : "off";
  query("#unpin").hidden = !state.probe;
  const describe = (/** @type {LitImage} */ image) =>
    probe ? describePixel(image, probe, stage.cell === CELL) : { color: null, text: "" };
  // The sides have sources of their own where they differ in their palette.
  const sources = onShow.images.map((image) =>
    describe(Object.assign(image.inShade(image.row), { isSource: true })),
  );
  if (sources[0].text === sources[1].text) sources.pop();
  [sources, ...onShow.images.map((image) => [describe(image)])].forEach((parts, k) => {
    const readout = queryAll(".readout")[k];
    const [left, right = left] = parts.map(({ color }) => (color ? toHex(color) : "transparent"));
    query(".swatch", readout).style.background = `linear-gradient(90deg, ${left} 50%, ${right} 0)`;
    query(".reading", readout).textContent = parts
      .map(({ text }, side) => (parts.length > 1 ? `${SIDES[side]} ${text}` : text))
      .join("\n");
  });
}
