"""Draws docs/pictures/shading.png: one scene through three colormaps, and in true colour.

Usage: python3 scripts/draw_readme_picture.py PALKILN OUT.png
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

PALETTE = "/usr/share/games/doom/freedoom2.wad"
VIEW = "--view-distance 5 --camera 0.5,0.5,-12 --resolution 240x180"
COLORS = {"walls": (235, 140, 140), "floor": (225, 190, 150), "ceiling": (185, 160, 135)}
TABLES = {
    "The classic colormap": "--metric euclidean --solver nearest --hue-shift 0",
    "palkiln": "",
    "palkiln --phases 2": "--phases 2",
}
SHADES, ZOOM, CAPTION_HEIGHT = 32, 2, 14

Pixels = NDArray[np.uint8]


def run(palkiln: str, words: str) -> bytes:
    command = [palkiln, *words.split(), "-p", PALETTE]
    return subprocess.run(command, capture_output=True, check=True).stdout


def draw_tiles(color: tuple[int, int, int]) -> Image.Image:
    y, x = np.indices((64, 64))
    x = x + y // 16 % 2 * 16
    grain = np.random.default_rng(1).random(x.shape)
    light = 0.87 + 0.05 * np.sin(x // 32 * 5 + y // 16 * 2) + 0.07 * grain
    light[(y % 16 == 0) | (x % 32 == 0)] = 0.6
    return Image.fromarray((light[..., None] * color).astype(np.uint8))


def draw_indices(palkiln: str, table: bytes) -> Pixels:
    """The scene as the table lights it. Its textures are the same for every table."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "table.bin").write_bytes(table)
        words = f"preview {VIEW} --colormap {folder}/table.bin -o {folder}/view.png"
        for part, color in COLORS.items():
            draw_tiles(color).save(f"{folder}/{part}.png")
            words += f" --{part} {folder}/{part}.png"
        run(palkiln, words)
        return np.array(Image.open(f"{folder}/view.png"))


def main(palkiln: str, output: str) -> None:
    palette = np.frombuffer(run(palkiln, "palette convert -o -"), np.uint8).reshape(-1, 3)
    panels = {
        caption: palette[draw_indices(palkiln, run(palkiln, f"colormap {flags} -o -"))]
        for caption, flags in TABLES.items()
    }

    # One table shows each pixel's texel, and another its row. Together they give the exact light.
    texels = draw_indices(palkiln, bytes(range(256)) * SHADES)
    rows = draw_indices(palkiln, bytes(row for row in range(SHADES) for _ in range(256)))
    light = 1 - rows[..., None] / SHADES
    panels["True colour"] = np.rint(palette[texels] * light).astype(np.uint8)

    height, width = texels.shape
    step_x, step_y = width + 2, height + CAPTION_HEIGHT
    sheet = Image.new("RGB", (2 * step_x - 2, 2 * step_y), "#1c1c1e")
    for place, (caption, pixels) in enumerate(panels.items()):
        left, top = place % 2 * step_x, place // 2 * step_y
        ImageDraw.Draw(sheet).text((left + 2, top + 2), caption, "#f0f0f0")
        sheet.paste(Image.fromarray(pixels), (left, top + CAPTION_HEIGHT))
    sheet.resize((ZOOM * sheet.width, ZOOM * sheet.height), 0).save(output, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
