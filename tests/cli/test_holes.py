"""A hole stays a hole, and a solid pixel stays solid, on every way through the program."""

import numpy as np
import pytest

from support import FREEDOOM, files_in, read, read_patch, read_tex, rgba, run, run_json, write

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
