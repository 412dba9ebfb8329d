"""Wall textures, as the original renderer composes them."""

import struct

import numpy as np
import pytest

from doom_support import check_it_plays
from support import FREEDOOM, lumps_of, read_patch, run, save_indexed, write

GAME = dict(lumps_of(FREEDOOM))
PLAYPAL = np.frombuffer(GAME["PLAYPAL"][:768], np.uint8).reshape(256, 3)


def paint(name, width, height, first):
    indices = np.broadcast_to(first + np.arange(height)[:, None] % 16, (height, width))
    save_indexed(f"mod/patches/{name}.png", indices, PLAYPAL)
    return indices


def columns_of(name):
    """For each column of a texture, the y and the pixels of each patch in it."""
    run("wad mod -o mod.wad --iwad", FREEDOOM)
    lumps = dict(lumps_of("mod.wad"))
    table = lumps["TEXTURE1"]
    starts = np.frombuffer(table, "<u4", struct.unpack_from("<I", table)[0], 4).tolist()
    at = next(at for at in starts if table[at : at + 8].rstrip(b"\0") == name.encode())
    width, count = struct.unpack_from("<h6xh", table, at + 12)
    columns = [[] for _ in range(width)]
    for x, y, number in struct.iter_unpack("<3h4x", table[at + 22 : at + 22 + 10 * count]):
        patch = lumps["PNAMES"][4 + 8 * number :][:8].rstrip(b"\0").decode()
        for offset, column in enumerate(read_patch(lumps[patch])[0].T):
            if 0 <= x + offset < width:
                columns[x + offset].append((y, column))
    return columns


def drawn(name):
    """Doom ignores the y of a column's only patch, and garbles a hanging column of several."""
    return np.transpose([column for ((_, column),) in columns_of(name)])


@pytest.mark.parametrize("width", [64, 1024])
def test_a_short_wall_is_repeated_within_one_patch(width):
    sign = paint("MYSIGN", width, 64, 64)
    assert np.array_equal(drawn("MYSIGN"), np.vstack([sign, sign]))
    check_it_plays("mod.wad")


def test_a_patch_that_is_moved_up_shows_moved():
    part = paint("MYPART", 8, 160, 64)
    write("mod/textures/texture1.txt", "MYWALL 8 128\n* MYPART 0 -5\n")
    assert np.array_equal(drawn("MYWALL"), part[5:133])


def test_a_patch_that_begins_above_the_top_is_cut_there():
    back, front = paint("MYBACK", 8, 128, 64), paint("MYFRONT", 8, 16, 112)
    write("mod/textures/texture1.txt", "MYWALL 8 128\n* MYBACK 0 0\n* MYFRONT 0 -5\n")
    assert np.array_equal(drawn("MYWALL"), np.vstack([front[5:], back[11:]]))


def test_patches_stay_stacked_unless_a_map_hangs_them_between_sectors():
    upper, lower = paint("MYUPPER", 8, 64, 64), paint("MYLOWER", 8, 64, 112)
    write("mod/textures/texture1.txt", "MYWALL 8 128\n* MYUPPER 0 0\n* MYLOWER 0 64\n")
    assert [y for y, _ in columns_of("MYWALL")[0]] == [0, 64]

    lumps = lumps_of(FREEDOOM)
    start = [name for name, _ in lumps].index("MAP01")
    parts = dict(lumps[start + 1 : start + 11])
    sides = np.frombuffer(parts["LINEDEFS"], "<u2").reshape(-1, 7)[:, 5:]
    at = 30 * int(sides[sides[:, 1] != 0xFFFF][0, 0]) + 20
    parts["SIDEDEFS"] = parts["SIDEDEFS"][:at] + b"MYWALL\0\0" + parts["SIDEDEFS"][at + 8 :]
    for name, data in parts.items():
        write(f"mod/maps/MAP01/{name}.lmp", data)
    assert np.array_equal(drawn("MYWALL"), np.vstack([upper, lower]))
    check_it_plays("mod.wad")


def test_a_wall_keeps_the_columns_past_a_power_of_two():
    indices = np.broadcast_to(64 + np.arange(24), (128, 24))
    save_indexed("mod/patches/MYWALL.png", indices, PLAYPAL)
    assert np.array_equal(drawn("MYWALL"), np.hstack([indices, indices[:, :8]]))


def test_a_wall_replaces_the_texture_of_its_name_and_no_other():
    indices = np.broadcast_to(64 + np.arange(64) % 16, (128, 64))
    save_indexed("mod/textures/BRICK1.png", indices, PLAYPAL)
    save_indexed("mod/textures/flats/MYFLAT.png", indices[:64], PLAYPAL)
    assert np.array_equal(drawn("BRICK1"), indices)
    lumps = dict(lumps_of("mod.wad"))
    assert "BRICK1" not in lumps and lumps["MYFLAT"] == indices[:64].astype(np.uint8).tobytes()
