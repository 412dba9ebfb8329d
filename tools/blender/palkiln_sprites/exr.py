"""Reads the multilayer OpenEXR file in which Blender saves a render's passes.

Only what the add-on asks Blender for is read: one part, no compression, 32-bit floats.
Little-endian:
  8 bytes     magic number and version
  attributes  each a name, a type, an i32 size and a value; an empty name ends them
  u64 a row   where that row starts
  rows        each an i32 y, an i32 size, and then that row of every channel in turn
"""

import struct
from typing import Any

import numpy as np

from .job import SpriteError

CHANNEL_FIELDS = 16  # The bytes that follow a channel's name: its type and its sampling.


def read_channels(data: bytes) -> dict[str, Any]:
    """Each channel, top row first, under a name such as `ViewLayer.Depth.Z`."""
    attributes, at = {}, 8
    while data[at]:
        name_end = data.index(0, at)
        type_end = data.index(0, name_end + 1)
        (size,) = struct.unpack_from("<i", data, type_end + 1)
        attributes[data[at:name_end]] = data[type_end + 5 : type_end + 5 + size]
        at = type_end + 5 + size

    names, listing = [], attributes[b"channels"]
    while listing[0]:
        name, _, rest = listing.partition(b"\0")
        names.append(name.decode(errors="replace"))
        listing = rest[CHANNEL_FIELDS:]

    left, top, right, bottom = struct.unpack("<4i", attributes[b"dataWindow"])
    width, height = right - left + 1, bottom - top + 1
    start = at + 1 + 8 * height
    if len(data) - start != height * (8 + 4 * width * len(names)):
        raise SpriteError("this Blender saves its passes in a form that the add-on cannot read")
    rows = np.frombuffer(data, "<f4", offset=start).reshape(height, -1)[:, 2:]
    return {name: rows[:, n * width : (n + 1) * width] for n, name in enumerate(names)}
