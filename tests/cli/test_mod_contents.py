"""Everything in a mod comes through, in its own section, or is counted."""

import io
import struct
import zipfile

import numpy as np
import pytest
from PIL import Image

from doom_support import check_it_plays, last_screen
from support import DESERT, FREEDOOM, error_of, files_in, lumps_of, read, read_patch, rgba, run
from support import save, write

GAME = dict(lumps_of(FREEDOOM))
PLAYPAL = np.frombuffer(GAME["PLAYPAL"][:768], np.uint8).reshape(256, 3)
FLOOR = bytes(range(64, 128)) * 64
WALL = np.broadcast_to(PLAYPAL[64:72], (128, 8, 3))


def write_wad(path, lumps):
    body = directory = b""
    for name, data in lumps:
        directory += struct.pack("<II8s", 12 + len(body), len(data), name.encode())
        body += data
    return write(path, struct.pack("<4sII", b"PWAD", len(lumps), 12 + len(body)) + body + directory)


def built(*words):
    run("wad mod -o mod.wad --iwad", FREEDOOM, *words)
    return dict(lumps_of("mod.wad"))


def zipped():
    run("wad mod -o mod.pk3 --iwad", FREEDOOM)
    with zipfile.ZipFile("mod.pk3") as pk3:
        return {name: pk3.read(name) for name in pk3.namelist() if not name.endswith("/")}


def test_bare_lumps_are_taken_however_their_files_end():
    for name in ("MOSS1.raw", "MOSS2", "MOSS3.lmp", "MOSS4.flat"):
        write(f"mod/flats/{name}", FLOOR)
    write("mod/sprites/BAL1A0", GAME["BAL1B0"])
    lumps = built()
    assert [lumps[f"MOSS{number}"] for number in (1, 2, 3, 4)] == [FLOOR] * 4
    assert np.array_equal(read_patch(lumps["BAL1A0"])[0], read_patch(GAME["BAL1B0"])[0])


def test_files_that_are_no_pictures_are_counted():
    write("mod/flats/MOSS1.raw", FLOOR)
    write("mod/flats/notes.txt", "Damp.")
    write("mod/sprites/README", "All are to be redrawn.")
    assert "skipped 2 other files" in run("wad mod -o a.wad --iwad", FREEDOOM).stderr
    write_wad("b.wad", [("DEHACKED", b"Patch"), ("F_START", b""), ("A", FLOOR), ("F_END", b"")])
    assert "skipped 1 other file" in run("convert b.wad -o out -p", FREEDOOM).stderr


def test_a_message_about_many_files_stays_short():
    write("mod/flats/MOSS1.raw", FLOOR)
    for number in range(300):
        write(f"mod/stray{number}.txt", "")
    (line,) = [
        line
        for line in run("wad mod -o a.wad --iwad", FREEDOOM).stderr.splitlines()
        if "left out" in line
    ]
    assert "300 files" in line and len(line) < 1000


@pytest.mark.parametrize("marker, folder", [("TX", "textures"), ("HI", "hires")])
def test_the_sections_of_source_ports_go_to_folders_and_back(marker, folder):
    photo = io.BytesIO()
    Image.new("RGB", (8, 8), tuple(PLAYPAL[70])).save(photo, "JPEG", quality=100)
    pictures = [("MYPHOTO", photo.getvalue()), ("MYWALL", GAME["TROOA1"])]
    write_wad("old.wad", [(f"{marker}_START", b""), *pictures, (f"{marker}_END", b"")])
    run("convert old.wad --format png -o mod -p", FREEDOOM)
    assert files_in("mod")[-2:] == [f"{folder}/MYPHOTO.png", f"{folder}/MYWALL.png"]
    lumps = built("--tall-patches")
    assert list(lumps) == [f"{marker}_START", "MYPHOTO", "MYWALL", f"{marker}_END"]
    assert np.array_equal(read_patch(lumps["MYWALL"])[0], read_patch(GAME["TROOA1"])[0])
    assert (read_patch(lumps["MYPHOTO"])[0] == 70).all()
    wall = write("wall.png", zipped()[f"{folder}/MYWALL.png"])
    assert np.array_equal(rgba(wall)[..., 3] == 0, read_patch(GAME["TROOA1"])[0] < 0)


@pytest.mark.parametrize("name", ["new.wad", "new.pk3"])
def test_a_mod_is_taken_apart_whole(name):
    lumps = lumps_of(FREEDOOM)
    start = [name for name, _ in lumps].index("MAP01")
    write_wad("mod/maps/MAP01.wad", lumps[start : start + 11])
    save("mod/patches/MYPART.png", WALL[:32])
    write("mod/textures/texture1.txt", "MYWALL 16 32\n* MYPART 0 0\n* MYPART 8 0\n")
    write("mod/colormaps/MURK.lmp", GAME["COLORMAP"])
    write("mod/acs/LIB.lmp", b"ACS\0")
    write("mod/sounds/DSMINE.lmp", GAME["DSPISTOL"])
    write("mod/DEHACKED.lmp", "Patch File")
    if name.endswith(".pk3"):
        save("mod/materials/normal.png", [[(128, 128, 255), (140, 120, 250)]])
    run("wad mod --tall-patches -o", name, "--iwad", FREEDOOM)
    assert "skipped" not in run("convert", name, "--format png -o apart -p", FREEDOOM).stderr
    run(f"wad apart --tall-patches -o again-{name} --iwad", FREEDOOM)
    assert read(f"again-{name}") == read(name)


def test_for_the_original_game_a_ports_wall_becomes_a_texture():
    save("mod/textures/stone/MYWALL.png", WALL)
    write("mod/textures/texture1.txt", "TWICE 16 128\n* MYPART 0 0\n* MYPART 8 0\n")
    save("mod/patches/MYPART.png", WALL)
    write("mod/voxels/BARREL.kvx", "voxels")
    said = run("wad mod -o mod.wad --iwad", FREEDOOM).stderr
    assert "only source ports" in said and "skipped" not in said
    assert all(name in dict(lumps_of("mod.wad"))["TEXTURE1"] for name in (b"MYWALL", b"TWICE"))
    check_it_plays("mod.wad")


def test_what_is_no_picture_keeps_its_section_or_its_path():
    save("mod/textures/stone/very_long_name.png", WALL)
    files = {"acs/LIB.o": b"ACS\0", "voxels/BARREL.kvx": b"v", "zscript/ai/imp.zs": b"class"}
    for name, data in files.items():
        write(f"mod/{name}", data)
    members = zipped()
    assert {name: members[name] for name in files} == files
    wall = write("wall.png", members["textures/stone/very_long_name.png"])
    assert np.array_equal(rgba(wall)[..., :3], WALL)
    assert list(built("--tall-patches --skip textures")) == (
        "A_START LIB A_END VX_START BARREL VX_END".split()
    )


@pytest.mark.parametrize("side", [8, 32, 128, 256])
def test_source_ports_take_flats_of_other_sizes(side):
    write("mod/flats/BARE.raw", bytes([70]) * side**2)
    save("mod/flats/PAINTED.png", np.broadcast_to(PLAYPAL[70], (side, side, 3)))
    lumps = built("--tall-patches")
    assert lumps["BARE"] == lumps["PAINTED"] == bytes([70]) * side**2
    assert "must be 64x64" in error_of("wad mod -o a.wad --iwad", FREEDOOM)


def test_a_flat_of_any_other_shape_is_a_patch_for_source_ports():
    save("mod/flats/LONG.png", np.broadcast_to(PLAYPAL[70], (64, 56, 3)))  # Which has 4096 bytes.
    assert read_patch(built("--tall-patches")["LONG"])[0].shape == (64, 56)
    run("convert mod.wad --format png -o back -p", FREEDOOM)
    assert rgba("back/flats/LONG.png").shape == (64, 56, 4)


def test_a_font_is_called_one():
    write("small.fon1", b"FON1" + bytes([2, 0, 2, 0]) + bytes([129, 200]) * 8)
    assert "ZDoom font" in error_of("convert small.fon1 -p desert -o a.tex")


def test_a_repaint_keeps_the_games_origin():
    pair = next(name for name in GAME if name.startswith("BSPIA2"))
    for name, theirs in ("MISLB0", "MISLB0"), ("SOULA0", "SOULA0"), ("BSPIA2", pair):
        shape = read_patch(GAME[theirs])[0].shape
        save(f"mod/sprites/{name}.png", np.full((*shape, 3), 90))
    save("mod/sprites/BAL1A0.png", np.full((3, 4, 3), 90))
    origins = {name: read_patch(data)[1] for name, data in built().items() if data}
    for name, theirs in ("MISLB0", "MISLB0"), ("SOULA0", "SOULA0"), ("BSPIA2", pair):
        assert origins[name] == read_patch(GAME[theirs])[1]
    assert origins["BAL1A0"] == (2, 3)


@pytest.mark.parametrize("entries", [[70], range(64, 80)])
def test_a_colormap_from_before_an_edit_is_refused(entries):
    colors = PLAYPAL.copy()
    colors[entries] = colors[entries][:, :1] * [0, 1, 1]
    write("mod/lumps/PLAYPAL.lmp", colors)
    write("mod/lumps/COLORMAP.lmp", GAME["COLORMAP"])
    assert "COLORMAP" in error_of("wad mod -o a.wad --iwad", FREEDOOM)
    run("colormap -p mod/lumps/PLAYPAL.lmp --engine doom -o mod/lumps/COLORMAP.lmp")
    assert built()["COLORMAP"] == read("mod/lumps/COLORMAP.lmp")


def test_the_classic_colormap_of_an_edited_palette_is_taken():
    colors = PLAYPAL.astype(float)
    colors[64:80] = colors[64:80, [1, 0, 2]]
    write("mod/lumps/PLAYPAL.lmp", colors.astype(np.uint8))
    rows = [((colors[:, None] * (1 - row / 32) - colors) ** 2).sum(-1) for row in range(32)]
    table = np.argmin(rows, -1).astype(np.uint8)
    write("mod/lumps/COLORMAP.lmp", table)
    assert built()["COLORMAP"][:8192] == table.tobytes()


def test_heretics_finale_has_its_own_palette():
    sea = DESERT[::-1]
    lumps = {"PLAYPAL": DESERT.tobytes() * 14, "TINTTAB": bytes(65536), "TITLE": bytes(64000)}
    lumps |= {"E2PAL": sea.tobytes(), "E2END": bytes([100]) * 64000}
    write_wad("heretic.wad", list(lumps.items()))
    run("convert heretic.wad --format png --skip TITLE* -o mod")
    assert (rgba("mod/graphics/E2END.png")[..., :3] == sea[100]).all()
    run("wad mod --iwad heretic.wad -o mod.wad")
    assert dict(lumps_of("mod.wad"))["E2END"] == lumps["E2END"]
    write("mod/lumps/E2PAL.lmp", np.roll(sea, 3, axis=0))
    run("wad mod --iwad heretic.wad -o mod.wad")
    assert dict(lumps_of("mod.wad"))["E2END"] == bytes([103]) * 64000


def test_a_picture_among_the_lumps_follows_a_ramp():
    ramps = [
        f'[[ramp]]\nname = "{name}"\nlength = 16\nstops = {stops}\n'
        for name, stops in (("stone", ["e0e0e0", "101010"]), ("moss", ["b0e080", "0c1804"]))
    ]
    write("game.toml", "".join(ramps))
    write("palkiln.toml", 'palette = "game.toml"\n[[wad]]\ninput = "mod"\noutput = "mod.wad"')
    dot = struct.pack("<4hI", 1, 1, 3, 4, 12) + bytes([0, 1, 20, 20, 20, 255])
    write("mod/lumps/MYPIC.lmp", dot)
    write("mod/lumps/MYTEXT.txt", bytes([20]) * 99)
    run("build")
    assert dict(lumps_of("mod.wad"))["MYPIC"] == dot
    write("game.toml", "".join(reversed(ramps)))
    run("build")
    lumps = dict(lumps_of("mod.wad"))
    indices, origin = read_patch(lumps["MYPIC"])
    assert (indices.tolist(), origin, lumps["MYTEXT"]) == ([[4]], (3, 4), bytes([20]) * 99)


def test_a_tiles_speed_has_four_bits():
    save("in/tile0300_forward1_speed16.png", [[DESERT[70]]])
    assert "0 to 15" in error_of("convert in -p desert -o tiles001.art")
    save("blood/tile0300_forward1_speed4_flags2.png", [[DESERT[70]]])
    run("convert blood -p desert -o tiles001.art")
    assert read("tiles001.art")[23] == 0x24
    run("convert tiles001.art -p desert --format png -o back")
    assert "tile0300_forward1_speed4_flags2.png" in files_in("back")


def test_a_weapon_without_an_origin_stands_at_the_bottom_of_the_screen():
    screens = []
    for index in 200, 250:
        save("mod/sprites/PISGA0.png", np.broadcast_to(PLAYPAL[index], (30, 20, 3)))
        run("wad mod -o mod.wad -p", FREEDOOM)
        screens.append(last_screen("mod.wad"))
    rows, columns = np.nonzero((screens[0] != screens[1]).any(-1))
    assert rows.max() == 199 and abs(columns.mean() - 160) < 2 and len(rows) >= 29 * 20
