"""Gives a rendered PNG its origin and its final name.

A PNG is 8 bytes of signature and then chunks, big-endian:
  offset  size  field
  0       4     length, n
  4       4     type
  8       n     body; for grAb two i32, the origin right and down from the top-left corner
  8+n     4     CRC-32 of type and body
"""

import os
import struct
import zlib
from pathlib import Path

HEADER_END = 8 + 12 + 13  # The signature and IHDR, after which DeuTex also puts grAb.
MASK_MARK = b"Software\0palkiln sprites"


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def with_origin(png: bytes, origin: tuple[int, int]) -> bytes:
    return png[:HEADER_END] + chunk(b"grAb", struct.pack(">ii", *origin)) + png[HEADER_END:]


def marked_as_mask(png: bytes) -> bytes:
    return png[:HEADER_END] + chunk(b"tEXt", MASK_MARK) + png[HEADER_END:]


def remove_our_mask(path: Path) -> None:
    """A mask of an earlier render would not fit the new one. One that someone painted stays."""
    if path.is_file() and path.read_bytes()[HEADER_END + 8 :].startswith(MASK_MARK):
        path.unlink()


def blank_png(width: int, height: int) -> bytes:
    header = chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, 6))
    rows = chunk(b"IDAT", zlib.compress(bytes((1 + 4 * width) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def write_atomically(path: Path, content: bytes) -> None:
    """A watcher sees the old file or the whole new one; palkiln skips the hidden part file."""
    part = path.with_name(f".palkiln-{os.getpid()}.part")
    try:
        part.write_bytes(content)
        os.replace(part, path)
    finally:
        part.unlink(missing_ok=True)
