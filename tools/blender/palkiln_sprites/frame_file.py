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


def with_origin(png: bytes, origin: tuple[int, int]) -> bytes:
    chunk = b"grAb" + struct.pack(">ii", *origin)
    framed = struct.pack(">I12sI", 8, chunk, zlib.crc32(chunk))
    return png[:HEADER_END] + framed + png[HEADER_END:]


def write_atomically(path: Path, content: bytes) -> None:
    """A watcher sees the old file or the whole new one; palkiln skips the hidden part file."""
    part = path.with_name(f".palkiln-{os.getpid()}.part")
    try:
        part.write_bytes(content)
        os.replace(part, path)
    finally:
        part.unlink(missing_ok=True)
