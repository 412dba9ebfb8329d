import struct
from pathlib import Path

import numpy as np
import pytest

from support import (
    DESERT,
    FREEDOOM,
    SPRITE,
    error_of,
    lumps_of,
    read,
    read_patch,
    read_tex,
    run,
    run_json,
    save,
    write,
)

GAME = dict(lumps_of(FREEDOOM))
SOLID = [200, 0, 0, 255]


def between(lumps, start, end):
    names = [name for name, _ in lumps]
    return {name: data for name, data in lumps[names.index(start) : names.index(end)] if data}


def test_every_picture_of_freedoom_goes_to_png_and_back():
    run("convert", FREEDOOM, "-p", FREEDOOM, "--format png -o pictures")
    run("wad pictures --tall-patches --iwad", FREEDOOM, "-o back.wad")
    old, new = lumps_of(FREEDOOM), lumps_of("back.wad")
    assert between(old, "F_START", "F_END") == between(new, "FF_START", "FF_END")
    for kind in "SP":
        before = between(old, f"{kind}_START", f"{kind}_END")
        after = between(new, f"{kind * 2}_START", f"{kind * 2}_END")
        assert len(before) > 900 and before.keys() == after.keys()
        for name in before:
            (a, a_origin), (b, b_origin) = read_patch(before[name]), read_patch(after[name])
            assert a_origin == b_origin and np.array_equal(a, b), name


def test_a_patch_byte_for_byte():
    pixels = np.zeros((3, 2, 4))
    pixels[[0, 2], 0] = [[*DESERT[9], 255], [*DESERT[255], 255]]
    run("convert", save("a.png", pixels), "-p desert --format doom-patch -o a.lmp")
    posts = bytes([0, 1, 9, 9, 9, 2, 1, 255, 255, 255, 255, 255])
    assert read("a.lmp") == struct.pack("<4h2I", 2, 3, 1, 3, 16, 27) + posts


def test_trimming_keeps_the_untrimmed_bottom_center():
    run("convert", SPRITE, "-p desert --format doom-patch --trim -o a.lmp")
    run("convert", SPRITE, "-p desert --origin bottom-center --trim -o a.tex")
    assert read_patch(read("a.lmp"))[1] == read_tex("a.tex").origin


def test_long_posts_are_split_and_tall_patches_need_asking_for():
    run("convert", save("a.png", [[SOLID]] * 150), "-p desert --format doom-patch -o a.lmp")
    assert (read("a.lmp")[12:14], read("a.lmp")[144:146]) == (b"\0\x80", b"\x80\x16")
    pixels = np.zeros((900, 2, 4))
    pixels[:, 0] = pixels[[253, 255, 899], 1] = SOLID
    words = ["convert", save("a.png", pixels), "-p desert --format doom-patch -o a.lmp"]
    assert "900" in error_of(*words) and "255" in error_of(*words)
    run(*words, "--tall-patches")
    run("convert a.lmp -p desert -o a.tex")
    assert ((read_patch(read("a.lmp"))[0] >= 0) == (pixels[..., 3] > 0)).all()
    assert ((read_tex("a.tex").indices != 255) == (pixels[..., 3] > 0)).all()


def test_flats_and_bare_indices():
    write("floor.lmp", GAME["FLOOR0_1"])
    run("convert floor.lmp -p", FREEDOOM, "-o floor.tex")
    assert read("floor.tex")[24:] == GAME["FLOOR0_1"]
    facts = run_json("inspect floor.lmp --input-format raw --input-size 128x32")["files"][0]
    assert (facts["width"], facts["height"]) == (128, 32)
    assert "64x64" in error_of("convert", SPRITE, "-p desert --format doom-flat -o a.lmp")
    assert "--format" in error_of("convert", SPRITE, "-p desert -o a.lmp", status=2)


def test_freedooms_own_tables():
    run(
        "colormap -p",
        FREEDOOM,
        "--engine doom --metric euclidean --solver nearest --hue-shift 0 -o a.lmp",
    )
    assert read("a.lmp")[256:] == GAME["COLORMAP"][256:]
    run("palette convert", FREEDOOM, "--format playpal -o b.lmp")
    alike = 14 if GAME["FREEDOOM"].startswith(b"0.12") else 9  # Later ones changed five tints.
    assert len(read("b.lmp")) == 14 * 768
    assert read("b.lmp")[: alike * 768] == GAME["PLAYPAL"][: alike * 768]


@pytest.mark.parametrize(
    "names, words",
    [
        (["NEWSA1", "NEWSA2A8", "NEWSA3A7", "NEWSA5"], "lacks rotation 4, 6"),
        (["NEWSA0", "NEWSC0"], "frame B is missing"),
        (["NEWSA0", "NEWSA1"], "rotation 0"),
        (["NEWSA0", "NEWSB0A0"], "both give"),
        (["NEWSA9"], "no sprite's name"),
        (["walk_d0_0001"], "at most 8"),
        (["a/NEWSA0", "b/newsa0"], "both be the lump"),
    ],
)
def test_sprites_that_would_stop_the_game_are_refused(names, words):
    for name in names:
        save(f"mod/sprites/{name}.png", [[SOLID]])
    assert words in error_of("wad mod -p desert -o mod.wad")
    assert not Path("mod.wad").exists()


def test_the_game_fills_in_what_a_mod_leaves_out():
    save("mod/sprites/TROOC1.png", [[SOLID]])
    said = run("wad mod -o mod.wad --iwad", FREEDOOM).stderr
    assert "sprite TROO keeps the game's frames ABDEFGH" in said
    assert [name for name, _ in lumps_of("mod.wad")] == ["SS_START", "TROOC1", "SS_END"]


def test_a_new_patch_becomes_a_texture():
    save("mod/patches/mywall.png", np.full((128, 64, 4), SOLID))
    write("mod/lumps/dehacked.txt", "as it is")
    run("wad mod -o mod.wad --iwad", FREEDOOM)
    lumps = dict(lumps_of("mod.wad"))
    count = len(GAME["PNAMES"]) // 8
    assert lumps["PNAMES"][4:] == GAME["PNAMES"][4:] + b"MYWALL\0\0"
    assert lumps["TEXTURE1"].endswith(
        GAME["TEXTURE1"][-99:] + struct.pack("<8s4xhh4xhhhh4x", b"MYWALL", 64, 128, 1, 0, 0, count)
    )
    assert lumps["DEHACKED"] == b"as it is"
    assert run_json("inspect mod.wad")["files"][0]["patches"] == 1


@pytest.mark.parametrize("width, count", [(64, 1), (128, 0)])
def test_a_wall_of_another_width_than_the_games_gets_a_warning(width, count):
    save("mod/patches/startan2.png", np.full((128, width, 4), SOLID))
    said = run("wad mod -o mod.wad --iwad", FREEDOOM).stderr
    assert said.count("wide, and the texture that it replaces 128") == count


def test_a_short_colormap_is_completed_and_a_foreign_palette_passed_over():
    run("colormap -o mod/lumps/COLORMAP.lmp -p", FREEDOOM)
    (warning,) = run_json("wad mod -p desert -o mod.wad --iwad", FREEDOOM)["warnings"]
    assert "desert was not used" in warning
    assert len(dict(lumps_of("mod.wad"))["COLORMAP"]) == 34 * 256
