"""Heretic and Hexen, which find some lumps by position."""

import struct
import subprocess
import time

import numpy as np
import pytest

from support import DESERT, FREEDOOM, error_of, lumps_of, needs_posix, read, read_patch, run, save
from support import table_of, write

DOOM = dict(lumps_of(FREEDOOM))
DOT = struct.pack("<4hI", 1, 1, 0, 0, 12) + bytes([0, 1, 9, 9, 9, 255])
SKULLS = [f"M_SKL{number:02}" for number in range(18)]
FONT = ["FONTA_S", *(f"FONTA{number:02}" for number in range(1, 60)), "FONTA_E"]
PAGES = ["TITLE", "HELP1", "HELP2", "CREDIT", "ORDER"]


def numbered(stem, count):
    return [f"{stem}{number}" for number in range(count)]


@pytest.fixture(autouse=True)
def game():
    """Enough of the shareware Heretic for its title, menu and help pages."""
    lumps = [(name, DOOM[name]) for name in ("PLAYPAL", "COLORMAP", "GENMIDI")]
    lumps += [(name, bytes(65536)) for name in ("TINTTAB", "ENDTEXT", "LOADING", "SNDCURVE")]
    lumps += [("MUS_TITL", DOOM["D_RUNNIN"]), ("E1M1", b"")]
    lumps += [(name, bytes([number]) * 64000) for number, name in enumerate(PAGES)]
    walls = "AASTINKY SW1OFF SW1ON SW2OFF SW2ON SKY1".split()
    offsets = struct.pack("<7I", 6, *range(28, 28 + 32 * 6, 32))
    textures = b"".join(struct.pack("<8s4xhh4xh10x", name.encode(), 1, 1, 1) for name in walls)
    lumps += [("PNAMES", struct.pack("<I8s", 1, b"WALL")), ("TEXTURE1", offsets + textures)]
    for font in FONT, [name.replace("FONTA", "FONTB") for name in FONT]:
        lumps += [(name, b"" if "_" in name else DOT) for name in font]
    pictures = SKULLS + numbered("IN", 10) + numbered("SMALLIN", 10) + numbered("LIFEGEM", 4)
    pictures += numbered("SPINBK", 16) + numbered("SPFLY", 16)
    pictures += """M_HTIC M_SLCTR1 M_SLCTR2 ADVISOR LTFACE RTFACE BARBACK INVBAR CHAIN STATBAR
        LIFEBAR LTFCTOP RTFCTOP SELECTBO INVGEML1 INVGEML2 INVGEMR1 INVGEMR2 BLACKSQ ARMCLEAR
        CHAINBAC NEGNUM PAUSED""".split()
    lumps += [(name, DOT) for name in pictures]
    lumps += [(name, DOOM["DSPISTOL"]) for name in ("DORCLS", "SWITCH", "KEYUP", "CHAT")]
    flats = [(name, bytes(4096)) for name in ("FLOOR04", "FLAT513", "F_SKY1")]
    for kind, members in ("S", [("IMPXA0", DOT)]), ("P", [("WALL", DOT)]), ("F", flats):
        lumps += [(f"{kind}_START", b""), *members, (f"{kind}_END", b"")]
    body = directory = b""
    for name, data in lumps:
        directory += struct.pack("<II8s", 12 + len(body), len(data), name.encode())
        body += data
    write(
        "heretic1.wad", struct.pack("<4sII", b"IWAD", len(lumps), 12 + len(body)) + body + directory
    )


def built(*words):
    run("wad mod --iwad heretic1.wad -o mod.wad", *words)
    return dict(lumps_of("mod.wad"))


@pytest.mark.parametrize(
    "member, whole", [("HELP1", PAGES), ("M_SKL07", SKULLS), ("FONTA33", FONT)]
)
def test_a_run_is_written_whole(member, whole):
    save(f"mod/graphics/{member}.png", np.full((200, 320, 3) if whole == PAGES else (1, 1, 3), 200))
    lumps, games = built(), dict(lumps_of("heretic1.wad"))
    assert list(lumps) == whole
    assert [name for name in whole if lumps[name] != games[name]] == [member]
    assert "--iwad" in error_of("wad mod -p desert --engine heretic -o a.wad")


def survives(display, keys):
    write("extra.cfg", "force_software_renderer 1\nfullscreen 0\ngraphical_startup 0\n")
    words = "-iwad heretic1.wad -file mod.wad -nosound -nogui -extraconfig extra.cfg"
    env = {**display, "HOME": "."}
    with subprocess.Popen(["/usr/games/chocolate-heretic", *words.split()], env=env) as game:
        try:
            focus = "search --sync --onlyvisible --name Heretic windowfocus --sync sleep 2"
            subprocess.run(["xdotool", *focus.split()], env=env, check=True, timeout=120)
            for key in keys.split():
                subprocess.run(["xdotool", "key", key, "sleep", "0.5"], env=env, check=True)
            time.sleep(2)
            return game.poll() is None
        finally:
            game.kill()


@needs_posix
@pytest.mark.parametrize(
    "name, size, keys", [("TITLE", (200, 320), "F1 space space"), ("M_SKL00", (8, 8), "Escape")]
)
def test_heretic_shows_its_help_and_its_menu(display, name, size, keys):
    save(f"mod/graphics/{name}.png", np.full((*size, 3), 200))
    built()
    assert survives(display, keys)

    # The same lump alone stops the game, so the keys do arrive.
    run("wad mod -p desert --engine heretic --tall-patches -o mod.wad")
    assert not survives(display, keys)


def test_a_sky_is_one_post_of_200_rows_with_index_0_for_holes():
    sky = np.full((128, 4, 4), 255)
    sky[:9] = 0
    sky[9, :, :3] = 0
    save("mod/patches/SKY2.png", sky)
    lump = built("--engine hexen")["SKY2"]
    indices, _ = read_patch(lump)
    assert lump[24:26] == bytes([0, 200]) and indices.shape == (200, 4)
    assert (indices[:9] == 0).all() and (indices[9:] > 0).all()


def test_invincibility_is_gold():
    black, white = DESERT[table_of("-p desert --engine heretic")[32, :2]].astype(int)
    assert black.max() < 20 and white[0] > 200 and white[2] < white[0] - 40


def test_a_new_palette_gets_new_tables():
    write("mod/lumps/PLAYPAL.lmp", DESERT)
    lumps = built()
    assert lumps["COLORMAP"] == table_of("-p mod/lumps/PLAYPAL.lmp --engine heretic").tobytes()
    run("blend -p desert --engine heretic -o a.bin")
    assert lumps["TINTTAB"] == read("a.bin")
