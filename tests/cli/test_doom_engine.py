"""Our WADs in other people's programs."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from doom_support import play
from support import FREEDOOM, STILLS, WALK, lumps_of, read, read_patch, read_tex, rgba, run, save

COLORS = np.frombuffer(dict(lumps_of(FREEDOOM))["PLAYPAL"][:768], np.uint8).reshape(-1, 3)


@pytest.fixture(autouse=True)
def mod():
    for frame, letter in enumerate("ABCD", 1):
        for direction in range(8):
            picture = Image.open(WALK / f"walk_d{direction}_000{frame}.png").resize((80, 80))
            for sprite in ("POSS", "TROO"):
                save(f"mod/sprites/{sprite}{letter}{direction + 1}.png", picture)
    wall = rgba(STILLS / "corridor_640x480.png")
    save("mod/patches/NEWWALL.png", wall[100:228, 200:328])
    save("mod/flats/NEWFLAT.png", wall[300:364, 300:364])
    run("colormap --engine doom -o mod/lumps/COLORMAP.lmp -p", FREEDOOM)
    run("wad mod --origin 40,72 --trim -o mod.wad --iwad", FREEDOOM)


def deutex(*arguments):
    shutil.copy(FREEDOOM, "doom2.wad")
    subprocess.run(
        ["/usr/games/deutex", "-doom2", ".", "-dir", "work", *arguments],
        check=True,
        capture_output=True,
    )


def test_deutex_extracts_our_wad_and_we_read_the_one_it_builds():
    os.mkdir("work")
    deutex("-sprites", "-flats", "-xtract", "mod.wad")
    indices, origin = read_patch(dict(lumps_of("mod.wad"))["TROOB3"])
    theirs = rgba("work/sprites/troob3.png")
    assert ((theirs[..., 3] == 0) == (indices < 0)).all()
    assert (theirs[..., :3] == COLORS[indices])[indices >= 0].all()
    assert b"grAb" + np.array(origin, ">i4").tobytes() in read("work/sprites/troob3.png")

    deutex("-make", "work/wadinfo.txt", "theirs.wad")
    run("convert theirs.wad -o back -p", FREEDOOM)
    back = read_tex("back/sprites/TROOB3.tex")
    assert back.origin == origin and ((back.indices == back.key) == (indices < 0)).all()
    assert (COLORS[back.indices] == COLORS[indices])[indices >= 0].all()
    flat = np.frombuffer(dict(lumps_of("mod.wad"))["NEWFLAT"], np.uint8).reshape(64, 64)
    assert (COLORS[read_tex("back/flats/NEWFLAT.tex").indices] == COLORS[flat]).all()


def test_chocolate_doom_plays_a_demo_to_its_end():
    said = play("chocolate-doom", "mod.wad", demo="demo1")
    tics = (len(dict(lumps_of(FREEDOOM))["DEMO1"]) - 14) // 4  # Less its header and its end mark.
    assert "merging mod.wad" in said and f"timed {tics} gametics" in said
