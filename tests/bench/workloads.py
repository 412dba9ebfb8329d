"""Makes the benchmark's pictures from the example's renders. Each folder is made once."""

import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
RENDERS = ROOT / "docs/example/renders"


def recolored(picture: Image.Image, step: int) -> Image.Image:
    """Rotates colours about the grey axis, by golden angles, so that copies share few of them."""
    angle = step * math.pi * (3 - math.sqrt(5))
    own, ahead, behind = ((1 + 2 * math.cos(angle + k * math.tau / 3)) / 3 for k in range(3))
    result = picture.convert("RGB").convert(
        "RGB", (own, ahead, behind, 0, behind, own, ahead, 0, ahead, behind, own, 0)
    )
    result.putalpha(picture.getchannel("A"))
    return result


def scene(width: int, height: int, step: int) -> Image.Image:
    wall = Image.open(RENDERS / "stills/corridor_640x480.png").convert("RGBA")
    figure = Image.open(RENDERS / "stills/cat_512.png")
    picture = Image.new("RGBA", (width, height))
    for number, top in enumerate(range(0, height, 1440)):
        for y in range(top, top + 1440, wall.height):
            for x in range(0, width, wall.width):
                picture.paste(recolored(wall, number + x // 1920), (x, y))
        for place, x in enumerate(range(0, width - figure.width, 600)):
            picture.alpha_composite(figure, (x + 4 * step, top + 200 + 100 * (place % 3)))
    return recolored(picture, step)


def sprites() -> Iterator[Image.Image]:
    """1,920 sprites of 128x128."""
    walk = [Image.open(path) for path in sorted(RENDERS.glob("walk/*.png"))]
    return (recolored(frame, step) for step in range(40) for frame in walk)


def frames() -> Iterator[Image.Image]:
    """24 frames of 1080p."""
    return (scene(1920, 1080, step) for step in range(24))


def figures() -> Iterator[Image.Image]:
    """96 renders of 512x512."""
    figure = Image.open(RENDERS / "stills/cat_512.png")
    return (recolored(figure, step) for step in range(96))


def noise() -> Iterator[Image.Image]:
    """2 frames of 1080p noise."""
    for seed in range(2):
        yield Image.frombytes("RGB", (1920, 1080), Random(seed).randbytes(3 * 1920 * 1080)).convert(
            "RGBA"
        )


def one_8k() -> Iterator[Image.Image]:
    """One picture of 7680x4320."""
    yield scene(7680, 4320, 0)


def square_4096() -> Iterator[Image.Image]:
    yield scene(4096, 4096, 0)


def square_8192() -> Iterator[Image.Image]:
    yield scene(8192, 8192, 0)


def square_16384() -> Iterator[Image.Image]:
    yield scene(16384, 16384, 0)


def folder_of(pictures: Callable[[], Iterator[Image.Image]], parent: Path) -> Path:
    folder = parent / pictures.__name__
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        draft.mkdir(parents=True, exist_ok=True)
        for number, picture in enumerate(pictures()):
            picture.save(draft / f"{number:04}.png", compress_level=1)
        draft.rename(folder)
    return folder


def repeated(folder: Path, count: int) -> Path:
    """A folder of `count` links to the files of `folder`."""
    result = folder.with_name(f"{folder.name}-{count}")
    files = sorted(folder.iterdir())
    result.mkdir(exist_ok=True)
    for number in range(len(os.listdir(result)), count):
        os.link(files[number % len(files)], result / f"{number:05}.png")
    return result
