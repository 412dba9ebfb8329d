"""Quake's textures as people keep them, Build's tiles, and pictures for shaders."""

import struct

import numpy as np
from PIL import Image

from support import (
    DATA,
    DESERT,
    SPRITE,
    converted,
    error_of,
    read,
    read_tex,
    rgba,
    run,
    save,
    save_indexed,
    table_of,
    write,
)

CASES = DATA / "cases"


def quake_wad(folder, name="a.wad"):
    run("wad", folder, "--engine quake -p", CASES / "game.pal", "-o", name)
    data = read(name)
    count, start = struct.unpack_from("<ii", data, 4)
    entries = struct.iter_unpack("<ii8x16s", data[start : start + 32 * count])
    return {name.rstrip(b"\0").decode(): data[at : at + size] for at, size, name in entries}


def texels_of(miptex):
    width, height, at = struct.unpack_from("<3I", miptex, 16)
    return np.frombuffer(miptex, np.uint8, width * height, at).reshape(height, width)


def test_names_are_read_as_qpakman_reads_them():
    lumps = quake_wad(CASES / "quake_names")
    assert sorted(lumps) == ["*water1", "+0slip", "lamp"] and 240 in texels_of(lumps["lamp"])


def test_a_skys_holes_are_index_0():
    holes = rgba(CASES / "quake_sky/sky1.png")[..., 3] == 0
    texels = texels_of(quake_wad(CASES / "quake_sky")["sky1"])
    assert ((texels == 0) == holes)[:, :128].all() and holes.any()


def test_a_wad_taken_apart_and_built_again_keeps_every_index():
    colors = np.frombuffer(read(CASES / "game.pal"), np.uint8).reshape(-1, 3)
    every = np.arange(256).reshape(16, 16)
    for name in ("wall", "star_lava", "plus_0lamp", "{grate"):
        save_indexed(f"art/{name}.png", every, colors)
    save_indexed("art/graphics/conchars.png", np.tile(every, (8, 8)), colors)
    first = quake_wad("art --tall-patches")
    assert first["conchars"] == np.tile(every, (8, 8)).astype(np.uint8).tobytes()
    run("convert a.wad --engine quake --format png -o back -p", CASES / "game.pal")
    again = quake_wad("back --tall-patches", "b.wad")
    assert again.keys() == first.keys() and again["conchars"] == first["conchars"]
    assert all((texels_of(again[name]) == every).all() for name in first if name != "conchars")


def test_a_missing_frame_and_a_wad3_are_named():
    save("art/plus_1slip.png", np.zeros((16, 16, 3)))
    assert "+0slip" in run("wad art -p desert --engine quake -o a.wad").stderr
    assert "Half-Life" in error_of("convert -p desert -o out", write("b.wad", b"WAD3" + bytes(8)))


def test_art_files_have_the_published_layout_and_keep_offsets():
    assert (
        converted(CASES / "TILES000.ART", "-p", CASES / "game.pal").indices
        == [[216, 217, 218, 219], [0, 180, 220, 223]]
    ).all()
    save_indexed("art/tile0258.png", [[1, 2, 3, 4], [5, 6, 7, 8]])
    run("convert art -p desert --origin 3,0 -o TILES001.ART")
    data = read("TILES001.ART")
    version, _, first, last = struct.unpack_from("<4i", data)
    count, at = last - first + 1, 258 - first
    assert version == 1 and data[16 + 8 * count :] == bytes([1, 5, 2, 6, 3, 7, 4, 8])
    assert struct.unpack_from("<xbb", data, 16 + 4 * count + 4 * at) == (1, -2)
    assert converted("TILES001.ART -p desert").origin == (3, 0)


def test_pictures_for_shaders():
    run("convert", SPRITE, "-p desert --format index-png -o a.png")
    run("palette convert desert --format rgb-png -o palette.png")
    run("colormap -p desert --format index-png -o indices.png")
    run("colormap -p desert --format rgb-png -o colors.png")
    run("convert a.png --input-format index-png -p desert -o back.tex")
    assert Image.open("a.png").mode == "L"
    indices = converted(SPRITE, "-p desert").indices
    assert (np.array(Image.open("a.png")) == indices).all() and (
        read_tex("back.tex").indices == indices
    ).all()
    assert (rgba("palette.png")[..., :3] == DESERT[None]).all()
    assert (np.array(Image.open("indices.png")) == table_of("-p desert")).all()
    assert (rgba("colors.png")[..., :3] == DESERT[table_of("-p desert")])[:, :255].all()
