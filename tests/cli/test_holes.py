"""A hole stays a hole, and a solid pixel stays solid, on every way through the program."""

import numpy as np
import pytest

from support import (
    DESERT,
    FREEDOOM,
    SPRITE,
    WALK,
    converted,
    error_of,
    files_in,
    read,
    read_patch,
    read_tex,
    rgba,
    run,
    run_json,
    save,
    write,
)

RAW = "--input-format raw --input-size 2x2 -p desert"


@pytest.fixture(autouse=True)
def bare_indices():
    write("raw/a.raw", [7, 255, 8, 9])


@pytest.mark.parametrize("options", ["", "--contrast 1.1", "--trim"])
def test_the_palettes_key_is_a_hole_in_bare_indices(options):
    run("convert raw/a.raw", RAW, options, "-o a.png")
    assert rgba("a.png")[..., 3].tolist() == [[255, 0], [255, 255]]


def test_it_is_one_in_a_patch_too():
    run("convert raw/a.raw", RAW, "--transparent 255 --format doom-patch -o a.lmp")
    assert read_patch(read("a.lmp"))[0].tolist() == [[7, -1], [8, 9]]


@pytest.mark.parametrize("flags", [RAW, "--input-size 2x2 -p desert"])
def test_every_command_finds_bare_indices_in_a_folder(flags):
    assert {7, 8, 9}.isdisjoint(run_json("palette check raw", flags)["unused"])
    assert run_json("inspect raw", flags)["files"][0]["width"] == 2
    assert run_json("palette remap raw --from desert -o out", flags)["written"] == 1
    run("palette fit raw --colors 4 -o a.gpl", flags)
    run("preview --walls raw -o a.png", flags)
    run("compare raw", flags)


def test_no_solid_texel_of_a_sprites_mip_lands_on_a_borrowed_key():
    run("convert", FREEDOOM, "-p", FREEDOOM, "--mips 2 -o borrowed")
    run("convert", FREEDOOM, "-p", FREEDOOM, "--mips 2 --transparent 247 -o reserved")
    names = files_in("borrowed/sprites")
    assert len(names) > 1000
    for name in names:
        ours, other = read_tex(f"borrowed/sprites/{name}"), read_tex(f"reserved/sprites/{name}")
        holes = [np.equal(tex.levels[-1], tex.key) for tex in (ours, other)]
        assert (holes[0] == holes[1]).all(), name


def on_backdrop(color):
    pixels = np.full((5, 5, 3), color)
    pixels[1:4, 1:4] = 90
    return save("a.png", pixels)


def with_key_color(color):
    return write("a.pal", [*DESERT[:255].flat, *color])


def test_a_missing_key_is_said_once_with_the_likely_entry():
    (line,) = error_of("convert", WALK, "-o out -p", with_key_color([255, 0, 220])).splitlines()
    assert "entry 255 (ff00dc)" in line and "--transparent 255" in line and "48 files" in line


@pytest.mark.parametrize("command", ["convert -o a.png", "atlas -o a.json"])
def test_a_short_palette_has_its_key_past_the_end(command):
    write("a.hex", "000000\n808080\nffffff\n")
    assert "holes got 3, the first past its end" in run(command, SPRITE, "-p a.hex").stderr
    assert (rgba("a.png")[..., 3] == 255).sum() == (rgba(SPRITE)[..., 3] >= 128).sum()
    assert converted(SPRITE, "-p a.hex").key == 3


@pytest.mark.parametrize("color", [[255, 0, 220], [0, 255, 255], [252, 0, 252]])
def test_a_plain_key_color_makes_holes_where_there_is_no_alpha(color):
    said = run(
        "convert", on_backdrop(color), "--transparent 255 -o a.tex -p", with_key_color(color)
    )
    assert (read_tex("a.tex").indices == 255).sum() == 16 and "warning" not in said.stderr


def test_an_ordinary_color_in_the_transparent_entry_makes_none():
    brown = [159, 91, 83]
    assert (
        255
        not in converted(on_backdrop(brown), "--transparent 255 -p", with_key_color(brown)).indices
    )


@pytest.mark.parametrize("color", ["00ffff", "002f2f"])
@pytest.mark.parametrize("options", ["", "--scale 2"])
def test_a_backdrop_that_is_not_keyed_gets_a_warning(color, options):
    command = f"convert {on_backdrop(list(bytes.fromhex(color)))} -p desert -o a.tex {options}"
    assert f"--color-key {color}" in run(command).stderr
    assert "warning" not in run(command, "--color-key", color).stderr


@pytest.mark.parametrize("alpha, warns", [(0, False), (60, True), (128, False)])
def test_a_frame_that_is_too_faint_gets_a_warning(alpha, warns):
    save("a.png", [[[9, 9, 9, 0], [200, 200, 200, alpha]]])
    assert ("too faint" in run("convert a.png -p desert -o a.tex").stderr) == warns
