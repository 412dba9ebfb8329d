"""Runs the program, and reads its files without any of its code."""

import json
import os
import resource
import struct
import subprocess
import time
import zlib
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PALKILN_BUILD", ROOT / "build"))
PALKILN = BUILD / "bin/palkiln"
WINDOWS = (BUILD / "bin/palkiln.exe").exists()  # Then it runs under Wine.
SANITIZED = bool(os.environ.get("PALKILN_SANITIZE"))
WITHOUT_OIIO = os.environ.get("PALKILN_OIIO") == "off"  # As CMake tells it.
DATA = ROOT / "tests/data"
SHARED = ROOT.parent / "shared"
WALK = ROOT / "docs/example/renders/walk"
STILLS = ROOT / "docs/example/renders/stills"
SPRITE = WALK / "walk_d1_0001.png"
FREEDOOM = Path("/usr/share/games/doom/freedoom2.wad")
DESERT = np.fromfile(ROOT / "palettes/desert.pal", np.uint8).reshape(-1, 3)

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")
needs_posix = pytest.mark.skipif(WINDOWS, reason="needs a Unix system")
needs_git = pytest.mark.skipif(WINDOWS, reason="under Wine, the program finds no git")


def command_line(words):
    """A string is split at its spaces; a Path is one argument."""
    parts = [word.split() if isinstance(word, str) else [str(word)] for word in words]
    return [str(PALKILN), *sum(parts, [])]


def run(*words, status=0, text=True, timeout=600, **options):
    result = subprocess.run(
        command_line(words), capture_output=True, text=text, timeout=timeout, **options
    )
    if "built without it" in str(result.stderr):
        assert WITHOUT_OIIO, f"this build should have OpenImageIO: {result.stderr}"
        pytest.skip("needs OpenImageIO")
    assert status in (None, result.returncode), result.stderr
    return result


def wait_until(condition, process, seconds=120):
    """Polls while `process` runs. Fails if it ends first, or if time runs out, which kills it."""
    deadline = time.monotonic() + seconds
    while process.poll() is None and not condition():
        if time.monotonic() > deadline:
            process.kill()
            pytest.fail(f"waited {seconds} s for {process.args}")
        time.sleep(0.0005)
    assert condition(), f"{process.args} ended first, with status {process.returncode}"


def said_to_a_terminal(*words, status=0):
    """Read while the program runs, since it would block on a full terminal."""
    ours, theirs = os.openpty()
    program = subprocess.Popen(
        command_line(words), stderr=theirs, env={**os.environ, "TERM": "xterm"}
    )
    os.close(theirs)
    said = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):  # Linux ends it with EIO.
        while chunk := terminal.read(1 << 16):
            said += chunk
    assert program.wait(60) == status, said
    return said.decode()


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def run_json(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def error_of(*words, status=1, **options):
    lines = run(*words, status=status, **options).stderr.splitlines()
    return "\n".join(line for line in lines if line.startswith("error: "))


def read(path):
    return Path(path).read_bytes()


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    return Path(path)


def files_in(folder):
    return sorted(str(p.relative_to(folder)) for p in Path(folder).rglob("*") if p.is_file())


def rgba(path):
    return np.array(Image.open(path).convert("RGBA"))


def save(path, pixels, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path, **options)
    return Path(path)


def save_indexed(path, indices, colors=DESERT, **options):
    indices = np.asarray(indices, np.uint8)
    picture = Image.frombytes("P", indices.shape[::-1], indices.tobytes())
    picture.putpalette(np.asarray(colors, np.uint8).tobytes())
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, **options)
    return Path(path)


def read_tex(path):
    data = read(path)
    magic, flags, key, levels, width, height, x, y, layers, crc = struct.unpack_from(
        "<4sxBBBHHhhH2xI", data
    )
    assert magic == b"PKTX"
    images, offset = [], 24
    for level in range(levels):
        shape = (layers, max(1, height >> level), max(1, width >> level))
        flat = np.frombuffer(data, np.uint8, np.prod(shape), offset)
        images.append(
            flat.reshape(layers, shape[2], -1).swapaxes(1, 2) if flags & 1 else flat.reshape(shape)
        )
        offset += flat.size
    assert offset == len(data)
    return SimpleNamespace(
        indices=images[0][0],
        levels=images,
        crc=crc,
        key=key if flags & 2 else None,
        origin=(x, y) if flags & 4 else None,
    )


def converted(*words):
    run("convert", *words, "-o result.tex")
    return read_tex("result.tex")


def lumps_of(wad):
    """(name, bytes) in the file's order."""
    data = read(wad)
    count, start = struct.unpack_from("<ii", data, 4)
    return [
        (name.split(b"\0")[0].decode(), data[at : at + size])
        for at, size, name in struct.iter_unpack("<ii8s", data[start : start + 16 * count])
    ]


def raw_palette(path):
    return np.frombuffer(read(path)[:768], np.uint8).reshape(-1, 3)


def table_of(*words):
    data = run("colormap -o -", *words, text=False).stdout
    return np.frombuffer(data[: len(data) // 256 * 256], np.uint8).reshape(-1, 256)


def linear(srgb):
    value = np.asarray(srgb) / 255
    return np.where(value > 0.04045, ((value + 0.055) / 1.055) ** 2.4, value / 12.92)


def oklab(srgb):
    lms = linear(srgb) @ np.array(
        [
            [0.4122214708, 0.2119034982, 0.0883024619],
            [0.5363325363, 0.6806995451, 0.2817188376],
            [0.0514459929, 0.1073969566, 0.6299787005],
        ]
    )
    return np.cbrt(lms) @ np.array(
        [
            [0.2104542553, 1.9779984951, 0.0259040371],
            [0.7936177850, -2.4285922050, 0.7827717662],
            [-0.0040720468, 0.4505937099, -0.8086757660],
        ]
    )


def lightness(srgb):
    return oklab(srgb)[..., 0]


def read_patch(data):
    """A Doom patch's indices, with -1 for holes, and its origin."""
    width, height, left, top = struct.unpack_from("<4h", data)
    indices = np.full((height, width), -1)
    for x, at in enumerate(struct.unpack_from(f"<{width}I", data, 8)):
        y = -1
        while data[at] != 255:
            y, length = data[at] if data[at] > y else y + data[at], data[at + 1]
            indices[y : y + length, x] = np.frombuffer(data, np.uint8, length, at + 3)
            at += length + 4
    return indices, (left, top)


def with_chunk(path, kind, body):
    chunk = struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    return write(path, read(path)[:33] + chunk + read(path)[33:])
