"""Writes a frame as a PNG, with its origin and its passes.

A PNG is 8 bytes of signature and then chunks, big-endian:
  offset  size  field
  0       4     length, n
  4       4     type
  8       n     body; for grAb two i32, the origin right and down from the top-left corner
  8+n     4     CRC-32 of type and body

docs/formats.md describes the body of pkPS, which holds the passes.
"""

import os
import struct
import zlib
from pathlib import Path

HEADER_END = 8 + 12 + 13  # The signature and IHDR.
MASK_MARK = b"Software\0palkiln sprites"


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def encode_frame(
    size: tuple[int, int], rgba: bytes, origin: tuple[int, int] = (0, 0), passes: bytes = b""
) -> bytes:
    stride = 4 * size[0]
    rows = b"".join(b"\0" + rgba[at : at + stride] for at in range(0, len(rgba), stride))
    chunks = [
        chunk(b"IHDR", struct.pack(">IIBB3x", *size, 8, 6)),
        chunk(b"grAb", struct.pack(">ii", *origin)),  # DeuTex also puts it right after IHDR.
        chunk(b"pkPS", passes) if passes else b"",
        chunk(b"IDAT", zlib.compress(rows)),
        chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def remove_our_mask(frame: Path) -> bool:
    """A glow mask that release 2.0 rendered would not fit the new frame. A painted one stays."""
    path = frame.with_name(f"{frame.stem}_glow.png")
    is_ours = path.is_file() and path.read_bytes()[HEADER_END + 8 :].startswith(MASK_MARK)
    if is_ours:
        path.unlink()
    return is_ours


def write_atomically(path: Path, content: bytes) -> None:
    """A watcher sees the old file or the whole new one; palkiln skips the hidden part file."""
    part = path.with_name(f".palkiln-{os.getpid()}.part")
    try:
        part.write_bytes(content)
        os.replace(part, path)
    finally:
        part.unlink(missing_ok=True)
