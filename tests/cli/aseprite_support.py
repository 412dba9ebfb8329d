"""Writes Aseprite files from the format's description."""

import struct
import zlib

import numpy as np


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def palette(colors):
    entries = b"".join(struct.pack("<2x4B", *color, 255) for color in colors)
    return chunk(0x2019, struct.pack("<III8x", len(colors), 0, len(colors) - 1) + entries)


def layer(name, flags=1, kind=0, level=0, mode=0, opacity=255):
    head = struct.pack("<HHH4xHB3x", flags, kind, level, mode, opacity)
    return chunk(0x2004, head + text(name) + (bytes(4) if kind == 2 else b""))


def any_cel(number, kind, body, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, *at, opacity, kind, z) + body)


def cel(number, pixels, **place):
    pixels = np.asarray(pixels, np.uint8)
    size = struct.pack("<HH", pixels.shape[1], pixels.shape[0])
    return any_cel(number, 2, size + zlib.compress(pixels.tobytes()), **place)


def link(number, frame):
    return any_cel(number, 1, struct.pack("<H", frame))


def tilemap(number, tiles):
    tiles = np.asarray(tiles, "<u4")
    head = struct.pack("<HHH4I10x", *tiles.shape[::-1], 32, 2**29 - 1, 2**31, 2**30, 2**29)
    return any_cel(number, 3, head + zlib.compress(tiles.tobytes()))


def tileset(tiles):
    tiles = np.asarray(tiles, np.uint8)
    packed = zlib.compress(tiles.tobytes())
    head = struct.pack("<IIIHH16x", 0, 6, len(tiles), tiles.shape[2], tiles.shape[1])
    return chunk(0x2023, head + text("") + struct.pack("<I", len(packed)) + packed)


def tags(*rows):
    body = b"".join(struct.pack("<HHBH10x", *(*row, 0)[1:5]) + text(row[0]) for row in rows)
    return chunk(0x2018, struct.pack("<H8x", len(rows)) + body)


def pivot(corner, point):
    key = struct.pack("<IiiIIii", 0, *corner, 1, 1, *point)
    return chunk(0x2022, struct.pack("<II4x", 1, 2) + text("feet") + key)


def sprite(size, frames, depth=8, flags=1):
    """Frame N lasts (N + 1) * 50 ms. Index 0 is the transparent one."""
    body = b""
    for number, chunks in enumerate(frames):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, 0, 50 * number + 50, len(chunks))
        body += data
    head = struct.pack("<I5HI", len(body) + 128, 0xA5E0, len(frames), *size, depth, flags)
    return head.ljust(128, b"\0") + body
