"""Draws the pictures of recipes, walls and effects: draw_recipe_pictures.py PALKILN"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"


def palkiln(line: str, folder: Path) -> None:
    subprocess.run([Path(sys.argv[1]).resolve(), *line.split(), "-q"], cwd=folder, check=True)


def save_doubled(picture: Image.Image, name: str) -> None:
    doubled = picture.resize((2 * picture.width, 2 * picture.height), Image.Resampling.NEAREST)
    doubled.save(DOCS / "pictures" / name, optimize=True)


def draw_steps(example: Path) -> None:
    layers = (example / "recipes/sandstone.toml").read_text().split("[[layer]]")
    for step in range(1, len(layers)):
        (example / "recipes/step.toml").write_text("[[layer]]".join(layers[: step + 1]))
        palkiln("compose recipes/step.toml -p desert --format png -o steps", example)
        tiles = [Image.open(path) for path in sorted(example.glob("steps/*.png"))]
        wall = tiles[0].resize((64 * len(tiles), 64))
        for place, tile in enumerate(tiles):
            wall.paste(tile, (64 * place, 0))
        save_doubled(wall, f"wall_{step}.png")


with tempfile.TemporaryDirectory() as scratch:
    copy = shutil.copytree(DOCS / "example", Path(scratch, "example"))
    palkiln("build --force", copy)
    save_doubled(Image.open(copy / "out/preview.png"), "recipes.png")
    draw_steps(copy)
    effects = " ".join(f"effects/{name}.toml" for name in ("explosion", "bolt", "water", "death"))
    palkiln(f"compose {effects} --sheet effects.apng", copy)
    shutil.copy(copy / "effects.apng", DOCS / "pictures/effects.png")
