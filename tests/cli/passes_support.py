"""Renders with passes, written from docs/formats.md without Blender."""

import struct
import zlib

import numpy as np

from support import linear, save, with_chunk

FINE = 4


def encoded(light):
    light = np.clip(light, 0, 1)
    return np.rint(
        255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    )


class Scene:
    """Shapes are masks over `x` and `y`, which count pixels. Later ones lie in front."""

    def __init__(self, width=24, height=24):
        self.size = (width, height)
        self.y, self.x = (np.indices((height * FINE, width * FINE)) + 0.5) / FINE
        self.planes = np.zeros((11, *self.x.shape), np.uint8)
        self.materials = {}

    def box(self, left, top, right, bottom):
        return (left < self.x) & (self.x < right) & (top < self.y) & (self.y < bottom)

    def draw(self, name, color, shape, light=1.0, depth=20, glows=False):
        """`color` is one colour or a texture. `light` multiplies its Oklab lightness."""
        self.materials[name] = color if np.ndim(color) == 1 else None
        unlit = np.broadcast_to(color, (*shape.shape, 3))
        lit = encoded(linear(unlit) * np.power(light, 3.0)[..., None])
        number = list(self.materials).index(name) + 1
        values = [number, *lit.transpose(2, 0, 1), 255, *unlit.transpose(2, 0, 1)]
        values += [255 * glows, *divmod(16 * depth, 256)]
        for plane, value in zip(self.planes, values, strict=True):
            np.copyto(plane, value, "unsafe", shape)
        return self

    def frame(self):
        """The samples of each pixel, averaged."""
        width, height = self.size
        cells = self.planes[1:5].reshape(4, height, FINE, width, FINE).sum((2, 4))
        colors = cells[:3] * 255 / np.maximum(cells[3], 1)
        return np.dstack([*colors, cells[3] / FINE**2]).round().astype(np.uint8)

    def chunk(self):
        crc = zlib.crc32(self.frame().tobytes())
        body = struct.pack(">BBHHIB", 1, FINE, *self.size, crc, len(self.materials))
        for name, color in self.materials.items():
            body += bytes([len(name.encode())]) + name.encode()
            body += bytes([0] * 4 if color is None else [1, *color])
        return body + zlib.compress(self.planes.tobytes())

    def save(self, path):
        with_chunk(save(path, self.frame()), b"pkPS", self.chunk())
        return path


def soldier(step=0):
    """A lit coat with a glowing button, and a steel plate before it that has a highlight."""
    scene = Scene()
    scene.draw("cloth", [61, 95, 192], scene.box(3, 3, 15 + step, 21), 0.5 + scene.y / 32)
    shine = np.where(scene.box(14, 10, 16, 12), 1.35, 0.95)
    scene.draw("steel", [152, 164, 184], scene.box(11, 8, 20, 16), shine, depth=14)
    return scene.draw("lamp", [255, 216, 32], scene.box(6.2, 6.2, 6.8, 6.8), glows=True)
