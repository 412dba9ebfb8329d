"""The rule for options: each that is given changes the result, or is refused, or gets a warning.

This tries every option in each command's --help, so a new one is held to the rule at once.
"""

import re
import shutil
import subprocess

import numpy as np
import pytest

from support import command_line, files_in, read, run, save

RAMPS = ",".join(f"{first}-{first + 3}" for first in range(0, 256, 4))
VALUES = {
    "palette": "vga", "against": "vga", "transparent": "3", "exclude": "0-99",
    "fullbright": "0-99", "origin": "3,2", "color-key": "102030", "scale": "2", "fade": "8090a0",
    "alpha-threshold": "250", "dither": "pattern", "dither-strength": "0.3", "outline": "9",
    "metric": "euclidean", "solver": "nearest", "ramps": RAMPS, "shades": "8", "size": "64x64",
    "max-size": "24x24", "hue-shift": "60", "shadow-hue": "200", "opacity": "0.2", "mode": "add",
    "resolution": "20x20", "camera": "1,1,40", "raw-header": "u16", "extension": "x", "colors": "9",
    "align": "7", "block": "7", "padding": "5", "palette-bits": "8", "keep": "0-3",
    "light": "ffc080", "ambient": "0.3", "shade-into": "1-15:64-79", "swap": "0-127:176-191",
    "tint": "ff0000", "tint-strength": "0.3", "only": "3-9", "skip": "b.png",
    "grid": "8x8", "input-colorspace": "acescg",
}  # fmt: skip

# What these do depends on the files, so no rule on the options can call them idle.
DEPENDS_ON_FILES = """alpha layer input-format input-size tall-patches keep-layout budget packer
    heuristic effort rotate split-alpha square pot engine keep-indices input-palette all-frames
    no-anims""".split()
NOT_TRIED = "output format jobs quiet json help version range".split()

CASES = [
    "convert in -o out",
    "convert in -o out --format raw",
    "colormap -o out/a.bin",
    "colormap -o out/a.bin --engine quake --hue-shift 0",
    "blend -o out/a.bin",
    "swap -o out/a.bin --map 1-15:16-31",
    "atlas in -o out/a.json",
    "atlas in -o out/a.json --size 128x128",
    "atlas in -o out/a.json --array",
    "atlas in -o out/a.json --rgba",
    "compare -o out/a.png",
    "compare in -o out/a.png",
    "preview -o out/a.png --resolution 64x48",
    "palette convert desert -o out/a.act",
    "palette lut -o out/a.cube --lut-size 9",
]


def result_of(command):
    shutil.rmtree("out", ignore_errors=True)
    done = subprocess.run(
        command_line([command]), capture_output=True, text=True, env={"PALKILN_PALETTE": "desert"}
    )
    return done, {name: read(f"out/{name}") for name in files_in("out")}


@pytest.mark.parametrize("command", CASES)
def test_an_option_matters_or_says_that_it_does_not(command):
    random = np.random.default_rng(1)
    for name in "abc":
        pixels = np.zeros((16, 16, 4))
        pixels[2:-2, 2:] = random.integers(0, 256, (12, 14, 4))
        pixels[3:9, 3:9] = pixels[11, 11] = (16, 32, 48, 255)
        pixels[5, 5] = 255
        save(f"in/{name}.png", pixels)
    plain, files = result_of(command)
    assert plain.returncode == 0 and files

    text = run(command.split(" -")[0].removesuffix(" in"), "--help").stdout
    options = re.findall(r"^  (?:-\w, )?--([\w-]+)( \S)?", text, re.MULTILINE)
    assert len(options) > 10
    silent = []
    for name, takes_value in options:
        if name in NOT_TRIED + DEPENDS_ON_FILES or f"--{name} " in command + " ":
            continue
        done, others = result_of(f"{command} --{name} {VALUES.get(name, 2) if takes_value else ''}")
        if done.returncode == 0 and others == files and f": --{name} does" not in done.stderr:
            silent.append(name)
    # In true colour the palette still serves pictures that have no colours of their own.
    assert silent == (["palette", "transparent"] if "--rgba" in command else [])


@pytest.mark.parametrize(
    "command, idle",
    [
        ("colormap --engine quake --shades 64 -o a.lmp", "shades"),
        ("compare --zoom 2 --shades 2 -o a.html", "zoom"),
        ("palette convert vga -o a.pal", "palette"),
        ("colormap --hue-shift 0 --shadow-hue 9 -o a.bin", "shadow-hue"),
    ],
)
def test_the_warning_names_the_option(command, idle):
    assert f"warning: --{idle} does nothing" in run(command, "-p desert").stderr
