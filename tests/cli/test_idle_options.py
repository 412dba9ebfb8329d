"""The rule for options: a command has only those that change its result in some case. One that is
said to do nothing really does nothing, and one that is refused is named.

This tries every option in every command's --help, so a new one is held to the rule at once.
"""

import functools
import os
import re
import shutil
import struct
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from passes_support import soldier
from support import DESERT, files_in, read, run, save, save_indexed, write

SILENT = "no effect and no warning"

# The circumstances in which each command's options are tried. Few shades make a colormap quick.
CASES = {
    "convert": ["in -o out", "in -o out --format raw", "in -o out --dither diffusion"],
    "colormap": ["-o out/a.bin --shades 16", "-o out/a.bin --engine quake --hue-shift 0"],
    "compare": ["in -o out/a.png --shades 4", "in/graphics/a_1.png -o out/a.html --shades 2"],
    "inspect": ["in table.bin", "rendered", "rendered -p vga"],
    "compose": ["in-recipes -o out", "in-recipes -o out --format raw --sheet out/a.png"],
    "atlas": [f"in -o out/a.json {more}" for more in ("", "--size 64x128", "--array", "--rgba")],
    "blend": ["-o out/a.bin"],
    "swap": ["-o out/a.png --map 100-127:176-191"],
    "wad": ["in -o out/a.wad", "fences -o out/a.wad --engine quake"],
    "preview": ["-o out/a.png --shades 4 --walls in --sprites in"],
    "init": ["out"],
    "build": ["game.toml"],
    "palette show": ["-o out/a.png"],
    "palette convert": [
        "-o out/a.act --format raw",
        "-o out/a.toml",
        "game.pal -o out/a.pal --tint 0000ff",
    ],
    "palette check": ["--shades 4", "in --shades 4"],
    "palette diff": ["game.pal other.pal -o out/a.png --shades 4"],
    "palette edit": ["-o out/a.pal --set 9=010203"],
    "palette tune": ["in -o out/a.pal --shades 4 --spare 120-129"],
    "palette fit": [
        f"{pictures} -o out/a.hex --shades 4 --colors 140 {more}"
        for pictures, more in (("in", ""), ("in indexed", "--keep 0-119"))
    ],
    "palette remap": [
        f"{pictures} -o out --from other.pal"
        for pictures in ("indexed", "bare --input-format doom-flat")
    ],
    "palette lut": ["-o out/a.cube --lut-size 9"],
}

# Other options take 2. Where there are several values, each is tried until one does something.
RAMPS = ",".join(f"{first}-{first + 3}" for first in range(0, 256, 4))
VALUES = {
    "palette": "vga", "against": "vga", "transparent": "3", "exclude": "0-99", "fullbright": "0-99",
    "origin": "3,2 8,13", "color-key": "102030", "scale": "2 0.7", "fade": "8090a0",
    "alpha-threshold": "250", "dither": "pattern", "dither-strength": "0.3", "outline": "9",
    "metric": "euclidean", "solver": "nearest", "ramps": RAMPS, "shades": "8", "size": "48x48",
    "max-size": "24x24", "hue-shift": "60", "shadow-hue": "200", "opacity": "0.2", "mode": "add",
    "resolution": "20x20", "camera": "1,1,40", "raw-header": "u16", "extension": "x", "align": "7",
    "block": "7", "padding": "5", "palette-bits": "8", "keep": "0-3", "colors": "130",
    "light": "ffc080", "ambient": "0.3", "shade-into": "1-15:64-79", "swap": "0-127:176-191",
    "tint": "ff0000", "tint-strength": "0.3", "only": "3-9", "skip": "*_2.*", "grid": "16x16",
    "input-colorspace": "acescg", "alpha": "premultiplied", "layer": "1",
    "input-format": "doom-flat", "input-size": "32x128", "engine": "doom quake build",
    "packer": "shelf", "heuristic": "bottom-left area", "effort": "fast best", "budget": "100",
    "columns": "1-99", "map": "1-15:64-78", "set": "40=c08050", "move": "16-31:64",
    "spare": "30-32", "format": "png c ktx2 jasc", "input-palette": "vga", "light-angle": "300",
    "pixel-aspect": "0.5 1.3", "filter": "crisp area",
    # Files, which the fixture makes.
    "glow": "mask.png", "base": "table.bin", "colormap": "table.bin", "iwad": "game.wad",
    "walls": "indexed", "floor": "indexed", "ceiling": "indexed", "sprites": "indexed",
    "grid-gap": "288", "grid-margin": "4",
    "cycle": "20-99", "soft-alpha": "additive", "water": "indexed",
    "material": "cloth=1-15",
    "art": "indexed", "from": "vga", "sheet": "out/sheet.png", "listing": "out/a.csv",
}  # fmt: skip

# Options that act only on a certain kind of file get this in place of a case's pictures.
PICTURES = {
    "layer": "frames", "all-frames": "frames", "keep-indices": "indexed", "keep-colors": "edited",
    "map": "edited", "tall-patches": "tall",
    "input-palette": "bare", "input-format": "bare", "input-size": "raw", "glow": "single",
    "packer": "mixed", "heuristic": "mixed", "effort": "mixed", "rotate": "mixed",
    "split-alpha": "mixed", "wrap": "tall", "square": "mixed", "grid": "tall", "iwad": "walls",
    "engine": "indexed", "grid-gap": "tall", "grid-margin": "tall", "centered": "placed",
    "material": "rendered", "tones": "rendered", "lines": "rendered",
}  # fmt: skip

# Likewise in place of the desert palette, which game.pal and other.pal are made from.
PALETTES = {
    "palette-bits": DESERT // 4,
    "palette-number": np.vstack([np.roll(DESERT, 7 * number, axis=0) for number in range(14)]),
}

# Options that work only beside another get it, where the command has it.
COMPANIONS = {
    "base": "--columns 1-99", "columns": "--base table.bin", "glow": "--fullbright 200-220",
    "tall-patches": "--format doom-patch", "raw-header": "--format raw",
    "input-palette": "--input-format doom-flat", "input-size": "--input-format raw",
    "dither-strength": "--dither pattern", "wrap": "--dither diffusion", "filter": "--scale 0.7",
    "grid": "--grid-gap 16", "grid-gap": "--grid 16x16", "grid-margin": "--grid 8x8",
    "rows": "--base table.bin", "centered": "--format art --origin 1,1",
    "skip": "--art in", "palette-bits": "--transparent 255", "palette-number": "--transparent 255",
}  # fmt: skip

# The first are not meant to change a result. The others act on what an earlier run left, or only
# by failing, and have tests of their own.
NOT_TRIED = "output jobs quiet range  watch check force keep-layout budget".split()
ANSWERS = "renumber keep-indices map made-for".split()  # Those of `build`, likewise.


@pytest.fixture(autouse=True)
def files():
    """Pictures are in a folder `graphics`, where a Doom mod can have them."""
    random = np.random.default_rng(1)
    for number in (1, 2, 3):
        pixels = np.zeros((16, 16, 4))
        pixels[2:-2, 2:] = random.integers(0, 256, (12, 14, 4))
        pixels[3:9, 3:9] = pixels[11, 11] = (16, 32, 48, 255)
        pixels[5, 5] = 255
        save(f"in/graphics/a_{number}.png", pixels)
        save(f"fences/{{a_{number}.png", pixels)  # Quake allows holes under such a name.
    save("in/sprites/TROOA0.png", pixels[::-1])
    save("single/graphics/a.png", pixels)
    soldier().save("rendered/graphics/a.png")
    save("mask.png", np.full((16, 16), 255))
    save_indexed("tall/graphics/a.png", random.integers(0, 255, (320, 16)), DESERT // 2)
    save("walls/patches/WALL.png", random.integers(0, 256, (16, 16, 3)))
    for number in range(60):
        size = random.integers(3, 24, 2)
        save(f"mixed/graphics/{number}.png", random.integers(0, 256, (*size, 3 + number % 2)))

    indices = random.integers(0, 255, (2, 16, 16), np.uint8)
    for number in (1, 2):
        save_indexed(f"indexed/graphics/a_{number}.png", indices[number - 1], DESERT[::-1])
    for number in (1, 2):
        earlier = np.vstack([DESERT[:1], DESERT[1:64, ::-1], DESERT[64:]])
        save_indexed(f"edited/graphics/a_{number}.png", indices[number - 1], earlier)
    first, second = (Image.open(f"indexed/graphics/a_{number}.png") for number in (1, 2))
    shared = dict(palette=DESERT[::-1].tobytes(), optimize=False)  # So that both keep indices.
    first.save(write("frames/graphics/a.gif", ""), save_all=True, append_images=[second], **shared)
    bitmap = save("bare/graphics/a.bmp", DESERT[indices[0]] // 2)
    write(bitmap, read(bitmap).ljust(4096))  # Now it is also a Doom flat.
    write("raw/graphics/a.lmp", np.resize(indices, 4096))

    for folder in {"in", *PICTURES.values()}:
        size = f"size = [16, {320 if folder == 'tall' else 16}]\nwrap = false"
        layer = f'picture = "../{folder}/graphics/*"\nheight = 2'
        for name in ("a_1", "a_2") if folder == "in" else ("a",):
            write(f"{folder}-recipes/{name}.toml", f"{size}\n[[layer]]\n{layer}")
    write("game.toml", 'palette = "desert"\n[[convert]]\ninput = "in"\noutput = "out"')
    write("game/lumps/PLAYPAL.lmp", np.tile(DESERT[::-1], (14, 1)))
    write("game/lumps/PNAMES.lmp", struct.pack("<i8s", 1, b"OLD"))
    write("game/lumps/TEXTURE1.lmp", struct.pack("<ii8s4xhh4xh10x", 1, 8, b"OLD", 16, 16, 1))
    save("game/patches/OLD.png", pixels)
    run("colormap -p desert --shades 16 --solver nearest --fade 803020 -o table.bin")
    run("convert single -p desert --origin 1,1 --format png -o placed")
    run("wad game -p vga -o game.wad")


def commands(*parent):
    listed = run(*parent, "--help").stdout.partition("\nCommands")[2].partition("\n\n")[0]
    names = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    return [found for name in names for found in commands(*parent, name)] or [" ".join(parent)]


def with_option(words, option):
    """Adds "--name" or "--name value", in place of any value that the words give it."""
    name, _, value = option.partition(" ")
    return (re.sub(rf" {name} \S+", "", words) if value else words) + f" {option}"


def result_of(words, palette_for):
    """Runs afresh, with the palette for an option in PALETTES or None. A crash fails the test."""
    colors = PALETTES.get(palette_for, DESERT)
    write("game.pal", colors)
    write("other.pal", np.roll(colors, 1, axis=1))
    for folder in ("out", ".palkiln"):
        shutil.rmtree(folder, ignore_errors=True)
    done = run(words, status=None, env={**os.environ, "PALKILN_PALETTE": "game.pal"})
    errors = "\n".join(re.findall("^error: .*", done.stderr, re.MULTILINE))
    # A sanitizer's report also ends with status 1.
    is_sound = done.returncode in ((1, 2) if errors else (0,)) and "Sanitizer" not in done.stderr
    assert is_sound, f"palkiln {words} ended with status {done.returncode}:\n{done.stderr}"
    made = {"": done.stdout, **{name: read(f"out/{name}") for name in files_in("out")}}
    return SimpleNamespace(errors=errors, said=done.stderr, made=made)


def verdict(name, value, before, after):
    flag = rf"--{name}(?![\w-])"
    if after.errors:
        # The file that it gives, or that its companion gives, names it well enough.
        its_files = filter(os.path.isfile, [value, *COMPANIONS.get(name, "").split()])
        is_named = re.search(flag, after.errors) or any(path in after.errors for path in its_files)
        return "refused" if is_named else "an error that does not name it"
    if before.errors:
        return "matters"
    if re.search(rf"^warning: {flag} does nothing", after.said, re.MULTILINE):
        return "idle" if after.made == before.made else "called idle, but matters"
    return "matters" if after.made != before.made else SILENT


def test_every_command_has_cases():
    assert sorted(commands()) == sorted([*CASES, "studio"])  # That has tests of its own.


@pytest.mark.parametrize("command", CASES)
def test_an_option_matters_or_says_that_it_does_not(command):
    text = run(command, "--help").stdout
    options = dict(re.findall(r"^  (?:-\w, )?--([\w-]+)( \S)?", text, re.MULTILINE))
    assert {"help", "json"} <= options.keys()
    cached_result_of = functools.cache(result_of)

    def result(words, name=None):
        return cached_result_of(words, name if name in PALETTES else None)

    def try_option(words, name):
        trials = []
        for value in VALUES.get(name, "2").split() if options[name] else [""]:
            tried = with_option(words, f"--{name} {value}".strip())
            found = verdict(name, value, result(words, name), result(tried, name))
            if found in ("matters", "idle", "called idle, but matters"):
                return found, tried
            trials.append((found, tried))
        return min(trials, key=lambda trial: trial[0] == "refused")  # A refusal excuses no other.

    faults, verdicts = [], defaultdict(set)
    for case in CASES[command]:
        plain = f"{command} {case}".strip()
        assert not result(plain).errors and any(result(plain).made.values()), plain
        for name in options:
            if command == "build" and name in ANSWERS:
                continue
            if name in NOT_TRIED or (not options[name] and f"--{name}" in plain.split()):
                continue
            words = plain
            if name in PICTURES:
                words = re.sub(r" (in|indexed|fences)\b(/\S+)?", f" {PICTURES[name]}", words)
            for companion in re.findall(r"--([\w-]+)( \S+)", COMPANIONS.get(name, "")):
                if companion[0] in options:
                    words = with_option(words, "--" + "".join(companion))
            found, tried = try_option(words, name)
            errors = result(words, name).errors
            if errors and errors == result(tried, name).errors:
                found, tried = try_option(plain, name)  # The files or companion do not suit it.
            verdicts[name].add(found)
            if found not in ("matters", "idle", "refused", SILENT):
                faults.append(
                    f"--{name}: {found}: palkiln {tried} {result(tried, name).errors[:150]}"
                )

    faults += [f"--{name}: never matters" for name in verdicts if "matters" not in verdicts[name]]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    "command, idle",
    [
        ("compare --zoom 2 --shades 2 -o a.html", "zoom"),
        ("palette convert vga -o a.pal", "palette"),
        ("palette convert --tint-steps 2 -o a.pal", "tint-steps"),
    ],
)
def test_the_warning_names_the_option(command, idle):
    assert f"warning: --{idle} does nothing" in run(command, "-p desert").stderr
