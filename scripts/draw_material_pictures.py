"""Draws the pictures of sprites from the example's model.

Usage: python3 scripts/draw_material_pictures.py PALKILN docs/pictures
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

FRAMES = Path(__file__).resolve().parents[1] / "docs/example/renders/fennec"
SHOWN = ["fennec_walk_d0_0001.png", "fennec_walk_d1_0002.png"]
DRAWN = "--fullbright fire[0-3] --tones 4 --outline ramp --lines"
# The options of each panel, by its caption. None is the render itself.
PICTURES: dict[str, dict[str, str | None]] = {
    "sprites.png": {
        "The render": None,
        "Nearest in RGB": "--material *=any --metric euclidean",
        "palkiln": "",
        "A second team": "--material cloth=blood",
    },
    "materials.png": {
        "The render": None,
        "The sprite": f"{DRAWN} --material cloth=blue-key",
        "A second team": f"{DRAWN} --material cloth=blood",
    },
    "styles.png": {"By colour": "--material *=any", "By material": "", "Drawn": DRAWN},
}
CELL, ZOOM = (48, 76), 3


def draw_sprite(palkiln: str, name: str, options: str | None) -> Image.Image:
    if options is None:
        return Image.open(FRAMES / name).convert("RGBA")
    with tempfile.TemporaryDirectory() as folder:
        words = f"-p desert {options} -q -o {folder}/a.png".split()
        subprocess.run([palkiln, "convert", str(FRAMES / name), *words], check=True)
        return Image.open(f"{folder}/a.png").convert("RGBA")


def main(palkiln: str, folder: str) -> None:
    width, height = CELL
    for file, panels in PICTURES.items():
        sheet = Image.new("RGBA", (width * len(SHOWN) * len(panels), height), "#6f6a62")
        for panel, (caption, options) in enumerate(panels.items()):
            left = panel * width * len(SHOWN)
            ImageDraw.Draw(sheet).text((left + 4, 0), caption, "#ffffff")
            for place, name in enumerate(SHOWN):
                sprite = draw_sprite(palkiln, name, options)
                sprite = sprite.crop(sprite.getchannel("A").getbbox())
                corner = (
                    left + place * width + (width - sprite.width) // 2,
                    height - sprite.height - 1,
                )
                sheet.alpha_composite(sprite, corner)
        large = sheet.convert("RGB").resize((ZOOM * sheet.width, ZOOM * sheet.height), 0)
        large.save(Path(folder, file), optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
