"""Runs the real Blender, and reads the add-on's frames without any of its code."""

import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from support import ROOT, read

ADDON = ROOT / "tools/blender/palkiln_sprites"
SCRIPTS = ROOT / "tests/blender"

needs_blender = pytest.mark.skipif(not shutil.which("blender"), reason="needs blender on the PATH")


def blender(*words, cwd=".", status=0, display=False):
    """Eevee and Workbench need a `display`."""
    home = Path(cwd).absolute() / "home"
    private = {"BLENDER_USER_SCRIPTS": f"{home}/scripts", "BLENDER_USER_CONFIG": f"{home}/config"}
    private["BLENDER_USER_EXTENSIONS"] = f"{home}/extensions"
    result = subprocess.run(
        ["xvfb-run", "-a"] * display
        + ["blender", "-b", "--factory-startup", "-noaudio", *map(str, words)],
        cwd=cwd,
        env={**os.environ, **private, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == status, result.stdout[-1000:] + result.stderr
    return result


def headless(scene, words, *more, before=(), **options):
    script = ["-P", ADDON / "headless.py", "--", "-o", "png"]
    return blender(scene, *before, *script, *words.split(), *more, **options)


def origin_of(path):
    length, kind, x, y = struct.unpack_from(">I4sii", read(path), 33)
    assert (length, kind) == (8, b"grAb")
    return x, y


def read_passes(path):
    """The `pkPS` chunk, by docs/formats.md."""
    data = read(path)
    start = data.index(b"pkPS") + 4
    body = data[start : start + int.from_bytes(data[start - 8 : start - 4], "big")]
    version, fineness, width, height, crc, count = struct.unpack_from(">BBHHIB", body)
    assert version == 1
    colors, rest = {}, body[11:]
    for _ in range(count):
        name, (is_plain, *color) = rest[1 : 1 + rest[0]], rest[1 + rest[0] : 5 + rest[0]]
        colors[name.decode()] = tuple(color) if is_plain else None
        rest = rest[5 + rest[0] :]
    planes = np.frombuffer(zlib.decompress(rest), np.uint8).astype(int)
    planes = planes.reshape(11, height * fineness, width * fineness)
    return SimpleNamespace(
        fineness=fineness,
        crc=crc,
        colors=colors,
        planes=planes,
        material=np.array(["", *colors])[planes[0]],
        lit=np.dstack(planes[1:4]),
        alpha=planes[4],
        unlit=np.dstack(planes[5:8]),
        glows=planes[8] >= 32,
        depth=planes[9] * 256 + planes[10],
    )
