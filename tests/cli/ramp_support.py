"""Palettes of ramps, made without palkiln, and a project that draws with them."""

from dataclasses import dataclass

import numpy as np

from support import linear, oklab, write

GREYS = np.arange(256)


@dataclass
class Ramp:
    name: str
    length: int
    stops: list
    glow: bool = False

    def colors(self):
        """Joined in sRGB, as a paint program's gradient is."""
        places = np.linspace(0, len(self.stops) - 1, self.length)
        channels = [np.interp(places, range(len(self.stops)), c) for c in zip(*self.stops)]
        return np.rint(channels).T.astype(np.uint8)


def hex_list(colors):
    return "[" + ", ".join(f'"{bytes(color).hex()}"' for color in colors) + "]"


def write_ramps(path, ramps):
    tables = [
        f'[[ramp]]\nname = "{ramp.name}"\nlength = {ramp.length}\nstops = {hex_list(ramp.stops)}\n'
        + ("glow = true\n" if ramp.glow else "")
        for ramp in ramps
    ]
    key = '[[ramp]]\nname = "hole"\nat = 255\ncolors = ["ff00ff"]\nkey = true\n'
    return write(path, "\n".join(["version = 1\n", *tables, key]))


def write_plain(path, ramps):
    """The ramps, black filler and the key."""
    colors = np.zeros((256, 3), np.uint8)
    used = np.vstack([ramp.colors() for ramp in ramps])
    colors[: len(used)], colors[255] = used, (255, 0, 255)
    return write(path, colors)


def start_of(ramps, name):
    names = [ramp.name for ramp in ramps]
    return sum(ramp.length for ramp in ramps[: names.index(name)])


def hue_of(colors):
    lab = oklab(colors)
    return np.degrees(np.arctan2(lab[..., 2], lab[..., 1]))


def grey_of_lightness(lightness):
    """A grey's Oklab lightness is the cube root of its light."""
    return int(np.abs(linear(GREYS) - lightness**3).argmin())
