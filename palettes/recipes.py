#!/usr/bin/python3
"""Makes the built-in palettes: `recipes.py FOLDER` writes desert.toml, desert.pal and vga.pal.

A released palette never changes, as people's textures hold its indices. A test keeps the files
beside this script equal to what it makes.
"""

import math
import sys
from pathlib import Path
from typing import NamedTuple

Color = tuple[int, int, int]


class Ramp(NamedTuple):
    """A run from light to dark. Each pair is (at the light end, at the dark end)."""

    name: str
    length: int
    lightness: tuple[float, float]  # Oklab's revised lightness, in which the steps are even.
    hue: tuple[float, float]  # Oklab degrees.
    saturation: float  # Chroma over lightness, which stays the same as a colormap dims a colour.


# Every ramp keeps its saturation down to near black, so that a dimmed colour finds an entry of
# its own hue, and turns a little toward red on the way, as the colormap's shades do. The dark
# ends are staggered so that neighbouring ramps do not spend entries on the same colour.
DESERT = [
    Ramp("grey", 15, (1.0, 0.055), (0, 0), 0),
    Ramp("beige", 16, (0.93, 0.035), (85, 55), 0.045),
    Ramp("sand", 16, (0.94, 0.10), (92, 72), 0.11),
    Ramp("gold", 16, (0.88, 0.07), (95, 78), 0.185),
    Ramp("tan", 16, (0.83, 0.045), (72, 55), 0.135),
    Ramp("umber", 16, (0.66, 0.065), (58, 42), 0.09),
    Ramp("ochre", 16, (0.76, 0.09), (68, 50), 0.21),
    Ramp("clay", 16, (0.87, 0.075), (48, 32), 0.165),
    Ramp("blood", 16, (0.46, 0.025), (24, 24), 0.33),
    Ramp("red-key", 8, (0.74, 0.27), (24, 29), 0.40),
    Ramp("fire", 8, (0.97, 0.38), (108, 38), 0.30),
    Ramp("cactus", 16, (0.84, 0.05), (122, 112), 0.135),
    Ramp("green-key", 16, (0.87, 0.05), (146, 140), 0.27),
    Ramp("sky", 16, (0.90, 0.06), (225, 245), 0.16),
    Ramp("blue-key", 16, (0.68, 0.035), (262, 268), 0.50),
    Ramp("slate", 12, (0.76, 0.045), (255, 270), 0.065),
    Ramp("oasis", 9, (0.80, 0.09), (188, 182), 0.145),
    Ramp("dusk", 10, (0.70, 0.06), (325, 335), 0.23),
]


def linear_of(lightness: float, chroma: float, hue: float) -> list[float]:
    a, b = chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    return [
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    ]


def byte_of(light: float) -> int:
    light = min(max(light, 0), 1)
    encoded: float = 255 * (
        12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    )
    return round(encoded)


def ramp_color(ramp: Ramp, step: int) -> Color:
    share = step / (ramp.length - 1)
    # A little closer toward the dark end, where most of a colormap's cells land.
    revised = ramp.lightness[1] + (ramp.lightness[0] - ramp.lightness[1]) * (1 - share) ** 1.15
    lightness = revised * (revised + 0.206) / (1.206 / 1.03 * (revised + 0.03))
    hue = ramp.hue[0] + (ramp.hue[1] - ramp.hue[0]) * share
    chroma = ramp.saturation * lightness
    while not all(-1e-6 <= part <= 1 + 1e-6 for part in linear_of(lightness, chroma, hue)):
        chroma *= 0.99
    red, green, blue = map(byte_of, linear_of(lightness, chroma, hue))
    return red, green, blue


def desert() -> list[Color]:
    ramps = [ramp_color(ramp, step) for ramp in DESERT for step in range(ramp.length)]
    return [(0, 0, 0), *ramps, (255, 0, 255)]


HEADING = """\
# A palette of ramps. In place of its colors, a ramp can have stops that are joined smoothly:
#   length = 24
#   stops = ["e8e4d8", "7a7468", "14120e"]
# `glow = true` makes a ramp fullbright. There is room for 256 entries, and these take them all.
version = 1
"""


def desert_toml() -> str:
    words = [f'"{bytes(color).hex()}"' for color in desert()]
    tables = [f'name = "black"\ncolors = [{words.pop(0)}]']
    for ramp in DESERT:
        own = [words.pop(0) for _ in range(ramp.length)]
        rows = "".join(f"  {', '.join(own[i : i + 8])},\n" for i in range(0, len(own), 8))
        tables.append(f'name = "{ramp.name}"\ncolors = [\n{rows}]')
    tables.append(f'name = "hole"\nat = 255\ncolors = [{words.pop(0)}]\nkey = true')
    return HEADING + "".join(f"\n[[ramp]]\n{table}\n" for table in tables)


def vga() -> list[Color]:
    """What a VGA BIOS loads for mode 13h: 16 EGA colours, 16 greys, 9 hue wheels and 8 blacks."""
    colors: list[Color] = []
    for index in range(16):
        red, green, blue = (42 * (index >> bit & 1) + 21 * (index >> 3) for bit in (2, 1, 0))
        colors.append((red, 21 if index == 6 else green, blue))  # Brown, not dark yellow.
    colors += [(v, v, v) for v in (0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63)]
    wheels = [
        (0, 16, 31, 47, 63),
        (31, 39, 47, 55, 63),
        (45, 49, 54, 58, 63),
        (0, 7, 14, 21, 28),
        (14, 17, 21, 24, 28),
        (20, 22, 24, 26, 28),
        (0, 4, 8, 12, 16),
        (8, 10, 12, 14, 16),
        (11, 12, 13, 15, 16),
    ]
    for levels in wheels:
        wave = [*levels[:4], *[levels[4]] * 8, *levels[:0:-1], *[levels[0]] * 8]
        colors += [(wave[i], wave[i - 8], wave[i - 16]) for i in range(24)]
    colors += [(0, 0, 0)] * 8
    return [(r << 2 | r >> 4, g << 2 | g >> 4, b << 2 | b >> 4) for r, g, b in colors]


if __name__ == "__main__":
    Path(sys.argv[1], "desert.toml").write_text(desert_toml())
    for name, palette in (("desert", desert()), ("vga", vga())):
        assert len(palette) == 256
        Path(sys.argv[1], f"{name}.pal").write_bytes(bytes(v for color in palette for v in color))
