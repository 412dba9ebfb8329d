"""A corpus through the commands, against recorded digests. CI runs this under both GCC and Clang.

After a change of results that is meant, this records the new ones:

    PALKILN_RECORD=1 scripts/test -R same_bytes
"""

import hashlib
import os
import re
import shutil

import numpy as np
import pytest
from PIL import Image

from support import DATA, ROOT, WALK, error_of, files_in, read, rgba, run, save

RECORDED = DATA / "corpus.txt"
COMMANDS = """convert in -o out/plain
convert in -o out/rich --dither pattern --scale 0.7 --saturation 1.3 --mips all
convert in -o out/toned --dither bayer --exposure 0.4 --contrast 1.1 --sharpen 1
convert in -o out/diffused --dither diffusion --metric oklab --trim --format png
convert tall.png -o out/tile.tex --dither diffusion --wrap --dither-strength 0.8
colormap -o out/colormap.bin
colormap -o out/phases.bin --phases 2 --light ffe0c0 --light-curve 1.3 --shade-into 1-15:64-79
colormap -o out/colormap.lmp --engine quake --fade 304060
compare in/walk_d1_0001.png -o out/sheet.png
compose recipes/sandstone.toml -o out/composed
compose effects --sheet out/effects.png
palette show -o out/swatches.png
palette convert -o out/playpal.lmp --format playpal
palette fit in --colors 40 -o out/fitted.hex
palette lut --lut-size 9 -o out/lut.cube
palette remap out/plain --from vga -o out/remapped
atlas in --trim --rotate --effort fast -o out/atlas.json
blend -o out/blend.bin
wad in --engine quake --alpha-threshold 0 -o out/textures.wad
preview --sprites in --camera=-70.2,33.3,41 -o out/view.png""".splitlines()


@pytest.fixture(autouse=True)
def corpus():
    os.mkdir("in")
    for path in (WALK / "walk_d1_0001.png", DATA / "formats/png_rgb8.png"):
        shutil.copy(path, "in")
    for folder in "recipes", "effects", "renders":
        shutil.copytree(ROOT / "docs/example" / folder, folder, dirs_exist_ok=True)
    column = np.vstack([rgba(f"in/{name}")[:, :61] for name in files_in("in")])
    save("tall.png", np.resize(column, (701, 61, 4)))


def digests(*options, **environment):
    shutil.rmtree("out", ignore_errors=True)
    printed = ""
    for command in [*COMMANDS, "palette check in", "inspect out/colormap.bin"]:
        printed += run(command, "-p desert", *options, env={**os.environ, **environment}).stdout
    printed += run("palette diff desert vga", *options).stdout
    contents = {"printed": printed.encode()}
    for name in files_in("out"):
        # Deflate may differ between releases of libdeflate; pixels may not.
        path = f"out/{name}"
        contents[name] = Image.open(path).tobytes() if name.endswith(".png") else read(path)
    return "".join(
        f"{hashlib.sha256(data).hexdigest()[:16]}  {name}\n" for name, data in contents.items()
    )


def test_no_compiler_or_thread_count_changes_a_byte():
    if os.environ.get("PALKILN_RECORD"):
        RECORDED.write_text(digests())
    for jobs in (1, 2, 8):
        assert digests(f"-j {jobs}") == RECORDED.read_text(), f"-j {jobs}"


def test_no_instruction_set_changes_a_byte():
    message = error_of("--version", status=2, env={**os.environ, "PALKILN_SIMD": "?"})
    for target in re.split(", | or ", message.split("expected ")[1]):
        assert digests(PALKILN_SIMD=target) == RECORDED.read_text(), target
