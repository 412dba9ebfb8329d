import struct

import numpy as np
import pytest

from support import (
    DESERT,
    SPRITE,
    converted,
    error_of,
    files_in,
    lightness,
    read,
    read_tex,
    run,
    run_json,
    save,
    table_of,
    write,
)

QUAKE = "-p desert --engine quake"


def test_a_qpic_is_a_size_and_indices():
    run("convert", SPRITE, "-p desert --format qpic -o a.lmp")
    indices = converted(SPRITE, "-p desert").indices  # It is not lit, so it may use any entry.
    assert read("a.lmp") == struct.pack("<ii", 128, 128) + indices.tobytes()
    run("convert", SPRITE, "-p desert --format qpic --exclude 224-254 -o old.lmp")
    assert read("old.lmp")[8:] == converted(SPRITE, QUAKE).indices.tobytes()
    assert (converted("a.lmp -p desert").indices == indices).all()
    assert not {*read("old.lmp")[8:]} & {*range(224, 255)}


def test_wad2_byte_for_byte():
    save("art/#Water.png", np.full((16, 32, 3), DESERT[200]))
    run("wad art", QUAKE, "-o a.wad --tall-patches")
    miptex = struct.pack("<16s6I", b"*water", 32, 16, 40, 552, 680, 712) + bytes([200]) * 680
    entry = struct.pack("<3iB3x16s", 12, 720, 720, 0x44, b"*water")
    assert read("a.wad") == b"WAD2" + struct.pack("<ii", 1, 732) + miptex + entry
    run("convert a.wad -p desert -o back")
    assert len(read_tex("back/textures/#water.tex").levels) == 4


@pytest.mark.parametrize(
    "name, shape, words",
    [
        ("a", (20, 16, 3), "16x20"),
        ("a", (16, 16, 4), "starts with {"),
        ("a" * 16, (16, 16, 3), "at most 15"),
    ],
)
def test_what_quake_would_refuse(name, shape, words):
    assert words in error_of("wad", save(f"{name}.png", np.zeros(shape)), QUAKE, "-o a.wad")


def test_only_the_mask_glows_at_every_level():
    save("art/lamp.png", np.full((32, 32, 3), DESERT[238]))
    mask = np.zeros((32, 32))
    mask[:16, :8] = mask[25, 25] = 255
    save("art/lamp_glow.png", mask)
    assert run_json("convert art", QUAKE, "--mips 4 -o out")["written"] == 1
    levels = read_tex("out/lamp.tex").levels
    assert ((levels[0][0] == 238) == (mask > 0)).all()
    assert [(level >= 224).sum() for level in levels] == [129, 32, 8, 2]
    assert (
        converted("art/lamp.png", QUAKE, "--glow", save("all.png", mask * 0 + 255)).indices == 238
    ).all()


def test_mips_are_filtered_in_linear_light_from_the_source():
    write("grey.pal", np.arange(256, dtype=np.uint8).repeat(3))
    levels = converted(
        save("a.png", np.indices((8, 6)).sum(0) % 2 * 255), "-p grey.pal --mips all"
    ).levels
    assert [level.shape for level in levels] == [(1, 8, 6), (1, 4, 3), (1, 2, 1), (1, 1, 1)]
    assert all((level == 188).all() for level in levels[1:])


def test_a_fence_keeps_its_coverage_and_no_pink_bleeds_in():
    pixels = np.full((64, 64, 3), [255, 0, 255])
    pixels[:, ::4] = DESERT[180]
    for level in converted(save("a.png", pixels), "-p desert --mips 5").levels:
        assert set(level.ravel()) == {180, 255} and (level == 180).mean() == 0.25
        assert (level[0, : len(level[0]) // 2] == 180).mean() == pytest.approx(0.25, abs=0.13)


def test_quakes_colormap():
    run("colormap", QUAKE, "-o colormap.lmp")
    table = table_of(QUAKE)
    assert (len(read("colormap.lmp")), read("colormap.lmp")[-1]) == (16385, 32)
    assert (table[31] == np.arange(256)).all() and (table[:, 224:] == np.arange(224, 256)).all()
    assert table[:, :224].max() < 224 and DESERT[table[63, :224]].max() < 10
    assert np.diff(lightness(DESERT[table]), axis=0).max() <= 0
    assert DESERT[table[0, 10]].mean() == pytest.approx(2 * DESERT[10].mean(), abs=14)
    assert run_json("inspect colormap.lmp", QUAKE)["warnings"] == []


def test_builds_palette_dat():
    run("colormap -p vga --engine build -o PALETTE.DAT")
    data = read("PALETTE.DAT")
    assert len(data) == 74498 and data[768:770] == b"\x20\0"
    assert run_json("palette show PALETTE.DAT")["colors"] == run_json("palette show vga")["colors"]
    assert data[770:8962] == table_of("-p vga --transparent 255").tobytes()
    assert data[8962:] == run("blend -p vga --engine build -o -", text=False).stdout


@pytest.mark.parametrize(
    "options, formula",
    [
        ("--opacity 0.25", lambda front, back: back + (front - back) / 4),
        (
            "--opacity 0.25 --engine hexen --transparent 255",
            lambda back, front: back + (front - back) / 4,
        ),
        ("--mode add", lambda front, back: np.minimum(front + back, 255)),
        ("--mode multiply", lambda front, back: front * back / 255),
    ],
)
def test_blend_tables(options, formula):
    run("blend -p desert --metric euclidean --exclude 0-9 -o a.bin", options)
    table = np.fromfile("a.bin", np.uint8).reshape(256, 256)
    colors = DESERT[:255].astype(float)
    for high in range(0, 255, 9):
        distances = ((formula(colors, colors[high])[:, None] - colors[10:]) ** 2).sum(-1)
        assert distances[np.arange(255), table[high, :255] - 10] == pytest.approx(
            distances.min(1), abs=0.05
        )
    assert (table[:, 255] == np.arange(256)).all()


@pytest.mark.parametrize("words, y", [("", -12), ("--centered", 52)])
def test_a_tile_is_placed_by_its_bottom_edge_or_its_centre(words, y):
    run("convert", SPRITE, "-p desert --origin 64,116 -o tiles000.art", words)
    assert struct.unpack_from("<bb", read("tiles000.art"), 21) == (0, y)


def test_an_art_file_keeps_its_animations_when_taken_apart():
    head = struct.pack("<4I4H2I", 1, 9, 7, 8, 1, 1, 1, 1, 0x0402FF81, 0)
    write("old.art", head + bytes([20, 21]))
    run("convert old.art -p desert --format png -o apart")
    assert files_in("apart") == ["tile0007_forward1_speed4.png", "tile0008.png"]
    run("convert apart -p desert -o new.art")
    assert read("new.art") == read("old.art")


def test_a_palette_dat_tells_its_fullbrights():
    run("colormap -p desert --engine build --fullbright 152-159 -o palette.dat")
    fire = save("fire.png", DESERT[None, 152:160])
    assert not np.isin(converted(fire, "-p palette.dat").indices, range(152, 160)).any()
    run("colormap -p palette.dat --engine build -o new.dat")
    assert read("new.dat")[770 + 31 * 256 :][152:160] == bytes(range(152, 160))


@pytest.mark.parametrize(
    "name, shape", [("star_water", (128, 128, 3)), ("graphics/face1", (24, 24, 4))]
)
def test_what_software_quake_would_garble_is_refused(name, shape):
    save(f"art/{name}.png", np.full(shape, 90))
    assert "--tall-patches" in error_of("wad art -p desert --engine quake -o a.wad")
    run("wad art -p desert --engine quake --tall-patches -o a.wad")


def test_any_file_of_a_quake_colormaps_size_is_one():
    write("colormap.lmp", bytes([7, 9] * 8192 + [16]))
    assert "colormap\n" in run("inspect colormap.lmp").stdout


def test_a_small_liquid_is_repeated():
    tile = np.random.default_rng(1).integers(1, 200, (16, 32))
    save("art/star_water.png", DESERT[tile])
    run("wad art -p desert --engine quake -o a.wad")
    assert np.tile(tile, (4, 2)).astype(np.uint8).tobytes() in read("a.wad")
