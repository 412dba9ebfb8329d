"""Turns a fine render into a frame's pixels and its passes, as docs/formats.md describes them."""

import struct
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from .base_color import COLOR_PASS, WEIGHT_PASS
from .materials import Material, cryptomatte_id

VERSION = 1
DEPTH_STEPS = 16  # In one pixel's width.
SHARPEST_FILTER = 0.3  # A narrower one reaches no samples but those at the pixel's centre.
SAME_COLOR = 12  # Unlit colours this near in each sRGB channel count as one patch of a texture.


@dataclass(frozen=True)
class Samples:
    """Arrays with a row for each row of samples, top first."""

    material: Any  # Its number, from 1.
    lit: Any  # R, G, B, A.
    unlit: Any  # R, G, B.
    glow: Any
    depth: Any

    def padded(self, margins: tuple[tuple[int, int], ...]) -> "Samples":
        """With empty rows above and below, and empty columns to the left and right."""
        planes = vars(self).values()
        return Samples(*(np.pad(p, [*margins, (0, 0)][: p.ndim]) for p in planes))


def to_srgb(linear: Any) -> Any:
    linear = np.clip(np.nan_to_num(linear), 0, 1)
    curved = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.rint(curved * 255).astype(np.uint8)


def to_linear(srgb: Any) -> Any:
    steps = np.arange(256, dtype=np.float32) / 255
    return np.where(steps <= 0.04045, steps / 12.92, ((steps + 0.055) / 1.055) ** 2.4)[srgb]


def at_most_white(colors: Any) -> Any:
    """Dims what is too bright to store, which keeps its hue."""
    return colors / np.maximum(np.max(colors, axis=-1, keepdims=True), 1)


def gather(
    lit: Any,
    channels: dict[str, Any],
    materials: list[Material],
    distance: float,
    pixel_width: float,
) -> Samples:
    """`channels` are one view layer's, under lower-case names such as `depth.z`.

    `distance` is the model's from the camera, and `pixel_width` is measured there.
    """
    drawn = lit[..., 3] > 0  # Most of a sprite is empty, so only these samples are worked on.

    def spread(values: Any) -> Any:
        plane = np.zeros(drawn.shape + values.shape[1:], values.dtype)
        plane[drawn] = values
        return plane

    alpha = np.maximum(channels["combined.a"][drawn], 1e-3)[:, None]

    def color_pass(*names: str) -> Any:
        """Blender 5 renames the passes. Eevee has none for transmission."""
        for name in names:
            if f"{name}.r" in channels:
                return np.stack([channels[f"{name}.{c}"][drawn] for c in "rgb"], axis=-1) / alpha
        return np.zeros((len(alpha), 3), np.float32)

    # Cryptomatte ranks what covers a sample. The first may be the sky, behind a faint material.
    numbers = {cryptomatte_id(material.name): n for n, material in enumerate(materials, 1)}

    def ranked(id_channel: str, share_channel: str) -> Any:
        ids = channels[f"cryptomaterial00.{id_channel}"][drawn].view(np.uint32)
        distinct, places = np.unique(ids, return_inverse=True)
        found = np.array([numbers.get(int(bits), 0) for bits in distinct], np.uint8)[places]
        return found * (channels[f"cryptomaterial00.{share_channel}"][drawn] > 0)

    first = ranked("r", "g")
    number = np.where(first > 0, first, ranked("b", "a"))

    def holds(flags: list[bool]) -> Any:
        return np.array([False, *flags])[number][:, None]

    emitted = color_pass("emission", "emit")
    unlit = color_pass("diffuse color", "diffcol") + color_pass("transmission color", "transcol")
    is_metal = holds([material.is_metal for material in materials])
    unlit += color_pass("glossy color", "glosscol") * is_metal
    if f"{WEIGHT_PASS}.x" in channels:
        weight = channels[f"{WEIGHT_PASS}.x"][drawn][:, None]
        base = color_pass(COLOR_PASS) * alpha / np.maximum(weight, 1e-6)
        unlit = np.where(is_metal & (weight > 0), base, unlit)
    unlit = np.where((emitted.max(axis=1) >= unlit.max(axis=1))[:, None], emitted, unlit)
    unlit *= ~holds([material.color is not None for material in materials])
    emitted *= ~holds([material.is_cel_shaded for material in materials])

    steps = (channels["depth.z"][drawn] - distance) * (DEPTH_STEPS / pixel_width) + 0x8000
    is_known = (steps >= 1) & (steps <= 0xFFFF)
    return Samples(
        material=spread(number),
        lit=spread(lit[drawn]),
        unlit=spread(to_srgb(at_most_white(unlit))),
        glow=spread(to_srgb(emitted.max(axis=1))),
        depth=spread(np.rint(np.where(is_known, steps, 0)).astype(np.uint16)),
    )


def premultiplied(lit: Any) -> Any:
    alpha = lit[..., 3:].astype(np.float32) / 255
    return np.concatenate([to_linear(lit[..., :3]) * alpha, alpha], axis=-1)


def straight(light: Any) -> Any:
    alpha = np.rint(np.clip(light[..., 3:], 0, 1) * 255).astype(np.uint8)
    colors = to_srgb(light[..., :3] / np.maximum(light[..., 3:], 1e-6))
    return np.concatenate([colors * (alpha > 0), alpha], axis=-1)


def sharp_pixels(samples: Samples, fineness: int) -> Any:
    """Each pixel shows the surface at its centre. That surface's other samples lower the noise."""
    height, width = (side // fineness for side in samples.material.shape)

    def by_pixel(plane: Any) -> Any:
        cells = plane.reshape(height, fineness, width, fineness, -1).swapaxes(1, 2)
        return cells.reshape(height, width, fineness**2, -1)

    lit = by_pixel(samples.lit)
    drawn = lit[..., 3].any(axis=2)
    lit = lit[drawn]
    unlit = by_pixel(samples.unlit)[drawn].astype(np.int16)
    surface = np.where(lit[..., 3] > 0, by_pixel(samples.material)[drawn][..., 0].astype(int), -1)

    # With an even fineness four samples surround the centre. The one most like the rest wins.
    middle = sorted({(fineness - 1) // 2, fineness // 2})
    alike = np.array(
        [
            (surface == surface[:, [n]]) & (abs(unlit - unlit[:, [n]]).max(axis=2) <= SAME_COLOR)
            for n in (y * fineness + x for y in middle for x in middle)
        ]
    )
    chosen = alike[alike.sum(axis=2).argmax(axis=0), np.arange(len(lit))][..., None]
    pixels = np.zeros((height, width, 4), np.uint8)
    pixels[drawn] = straight((premultiplied(lit) * chosen).sum(axis=1) / chosen.sum(axis=1))
    return pixels


def filtered_pixels(lit: Any, fineness: int, radius: float) -> Any:
    """Blender's own pixel filter, Blackman-Harris, over `radius` pixels to each side."""
    margin = int(np.ceil(radius)) * fineness
    offsets = (np.arange(-margin, margin + fineness) + 0.5) / fineness - 0.5
    angle = np.pi * np.clip(offsets / radius, -1, 1)
    weights = sum(c * np.cos(n * angle) for n, c in enumerate((0.35875, 0.48829, 0.14128, 0.01168)))
    weights = weights * (abs(offsets) < radius)
    light = premultiplied(lit)
    for _ in ("down", "across"):
        padded = np.pad(light, ((margin, margin), (0, 0), (0, 0)), mode="edge")
        rows = sum(w * padded[n : n + len(light) : fineness] for n, w in enumerate(weights))
        light = np.swapaxes(rows / np.sum(weights), 0, 1)
    return straight(light)


def frame_pixels(samples: Samples, fineness: int, filter_width: float) -> Any:
    if fineness == 1:  # Blender has applied the filter.
        return samples.lit
    if filter_width < SHARPEST_FILTER:
        return sharp_pixels(samples, fineness)
    return filtered_pixels(samples.lit, fineness, filter_width)


def encode_passes(samples: Samples, pixels: Any, materials: list[Material]) -> bytes:
    """The body of a `pkPS` chunk. `pixels` must be all 0 where their alpha is."""
    height, width = pixels.shape[:2]
    fineness = len(samples.material) // height
    checksum = zlib.crc32(pixels.tobytes())
    body = struct.pack(">BBHHIB", VERSION, fineness, width, height, checksum, len(materials))
    for material in materials:
        name = material.name.encode()
        color = to_srgb(at_most_white(np.array(material.color or (0, 0, 0))))
        body += bytes([len(name), *name, material.color is not None, *color])
    planes = [samples.material, *np.moveaxis(samples.lit, 2, 0), *np.moveaxis(samples.unlit, 2, 0)]
    planes += [samples.glow, samples.depth >> 8, samples.depth & 255]
    return body + zlib.compress(b"".join(plane.astype(np.uint8).tobytes() for plane in planes))
