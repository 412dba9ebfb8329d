"""Colours that stand for holes, and those that only look as if they did."""

import struct
from pathlib import Path

import numpy as np
import pytest

from support import DESERT, FREEDOOM, SPRITE, converted, error_of, read, read_tex, rgba
from support import run, save, write

PINK = 255, 0, 255


def on_backdrop(color, channels=3):
    picture = np.full((32, 32, channels), (*color, 255)[:channels], np.uint8)
    picture[8:24, 8:24, :3] = DESERT[70]
    return picture


def test_a_guessed_key_that_the_art_paints_with_stops_the_run():
    sprite = rgba(SPRITE)
    sprite[60, 64] = *PINK, 255
    wall = on_backdrop(DESERT[9])
    wall[12, 12] = PINK
    for path in save("sprite.png", sprite), save("wall.png", wall):
        assert "--transparent" in error_of("convert -p vga -o a.tex", path)
        assert 36 in converted(path, "-p vga --transparent 255").indices
    assert converted("wall.png -p vga --transparent 36").key == 36
    assert converted(save("a.png", on_backdrop(PINK)), "-p vga").indices[0, 0] == 36


@pytest.mark.parametrize("words, color", [("--color-key 00ffff", (0, 255, 255)), ("", PINK)])
@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_lossy_save_leaves_no_rim(words, color, name):
    picture = np.roll(on_backdrop(color), 3, (0, 1))
    save(
        name,
        rgba(save("saved.jpg", picture, quality=90, subsampling=0))[..., :3],
        quality=100,
        subsampling=0,
    )
    holes = converted(name, "-p desert", words).indices == 255
    assert (holes == (picture == color).all(-1)).all()


def test_art_that_is_near_the_key_stays():
    picture = on_backdrop((0, 0, 0))
    picture[7, 8:24] = DESERT[15]  # An outline that is almost black.
    picture[12, 12] = 1, 1, 1
    holes = converted(save("a.png", picture), "-p desert --color-key 000000").indices == 255
    assert (holes == (picture == 0).all(-1)).all()


def test_an_unused_alpha_channel_hides_no_backdrop():
    assert (
        "warning"
        not in run("convert -p desert -o a.tex", save("a.png", on_backdrop(PINK, 4))).stderr
    )
    assert read_tex("a.tex").indices[[0, 12], 12].tolist() == [255, 70]


def test_a_fence_has_holes_of_the_keys_color():
    colors = DESERT.copy()
    colors[255] = 159, 91, 83
    save("walls/{fence.png", on_backdrop(colors[255]))
    save("walls/wall.png", on_backdrop(colors[255]))
    run("wad walls --engine quake -o a.wad -p", write("quake.pal", colors))
    run("convert a.wad --engine quake -p quake.pal -o out")
    found = {
        path: read_tex(path).indices[0, 0] == 255 for path in sorted(Path("out").rglob("*.tex"))
    }
    assert list(found.values()) == [False, True]


def test_a_png_sprite_in_a_wad_converts_as_a_patch_does():
    png = read(SPRITE)
    entries = [(0, 0, b"S_START"), (12, len(png), b"TROOA0"), (0, 0, b"S_END")]
    directory = b"".join(struct.pack("<ii8s", *entry) for entry in entries)
    write("a.wad", b"PWAD" + struct.pack("<ii", 3, 12 + len(png)) + png + directory)
    run("convert a.wad -o out -p", FREEDOOM)
    tex = read_tex("out/sprites/TROOA0.tex")
    assert ((tex.indices == tex.key) == (rgba(SPRITE)[..., 3] < 128)).all()


@pytest.mark.parametrize("kind, is_clear", [(1, False), (2, False), (3, True)])
def test_a_tga_says_whether_its_alpha_counts(kind, is_clear):
    head = struct.pack("<2xB9xHHBB", 2, 2, 1, 32, 40) + bytes([9, 9, 9, 0, 9, 9, 9, 255])
    area = struct.pack("<H492xB", 495, kind)
    write("a.tga", head + area + struct.pack("<I4x", len(head)) + b"TRUEVISION-XFILE.\0")
    assert (converted("a.tga -p desert").indices[0, 0] == 255) == is_clear
