"""Textures from parts."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from support import (
    DATA,
    DESERT,
    ROOT,
    error_of,
    files_in,
    lightness,
    read,
    read_tex,
    rgba,
    run,
    save,
    save_indexed,
    write,
)

RECIPES = ROOT / "docs/example/recipes"
GREY = "color = '808080'; ramp = '1-15'"
NOISE = "noise = 'fractal'; scale = 8; ramp = '32-47'"


def recipe(top, *layers, name="a.toml"):
    """In the text, "; " stands for a new line."""
    return write(name, "\n[[layer]]\n".join([top, *layers]).replace("; ", "\n"))


def variants(top, *layers, options=""):
    shutil.rmtree("out", ignore_errors=True)
    run("compose -p desert -o out", recipe(top, *layers), options)
    return [read_tex(f"out/{name}").indices for name in files_in("out")]


def composed(*words, **options):
    (only,) = variants(*words, **options)
    return only


@pytest.mark.parametrize(
    "keys, expected",
    [
        ("at = [3, 0]", [[41, 0, 0, 40], [0, 0, 0, 0]]),
        ("at = [3, 0]; wrap = false", [[0, 0, 0, 40], [0, 0, 0, 0]]),
        ("place = 'tile'", [[40, 41, 40, 41], [40, 41, 40, 41]]),
        ("place = 'mirror'", [[40, 41, 41, 40], [40, 41, 41, 40]]),
        ("place = 'bond'", [[40, 41, 40, 41], [41, 40, 41, 40]]),
        ("place = 'grid'; cell = [4, 1]; at = [1, 0]", [[0, 40, 41, 0], [0, 40, 41, 0]]),
    ],
)
def test_placing(keys, expected):
    save_indexed("part.png", [[40, 41]])
    assert (
        composed("size = [4, 2]", "color = '000000'", f"picture = 'part.png'; {keys}").tolist()
        == expected
    )


def test_scattered_parts_never_overlap_and_each_picture_gets_picked():
    for index in (40, 70):
        save_indexed(f"parts/{index}.png", np.full((4, 4), index))
    for texture in variants(
        "size = 32; variants = 5", "picture = 'parts'; place = 'scatter'; count = 20"
    ):
        assert (texture != 255).sum() == 20 * 16 and {*texture.flat} == {40, 70, 255}


def test_an_untinted_part_keeps_its_index_even_among_twins_and_under_dither():
    twins = DESERT.copy()
    twins[200] = twins[40]
    write("twins.pal", twins)
    save_indexed("part.png", [[200, 40]], twins)
    recipe("size = [4, 1]", "color = '123456'", "picture = 'part.png'")
    run("compose a.toml -p twins.pal --dither diffusion -o a.tex")
    assert read_tex("a.tex").indices[0, :2].tolist() == [200, 40]


def test_a_ramp_is_used_from_dark_to_light_and_nothing_leaves_it():
    ramp = "gradient = ['000000', 'ffffff']; direction = 'right'; ramp = 'sand'"
    plain = composed("size = [16, 1]; wrap = false", ramp, options="--range sand=32-47")
    assert plain[0].tolist() == list(range(47, 31, -1))
    grime = "noise = 'cellular'; blend = 'multiply'; height = 3; height-from = 'lightness'"
    worn = composed("size = 64", NOISE, grime, options="--dither pattern")
    assert {*worn.flat} <= {*range(32, 48)} and len({*worn.flat}) > 6


def test_blend_modes_follow_their_formulas():
    for mode, grey in (("multiply", 64), ("screen", 192), ("difference", 0), ("add", 255)):
        recipe("size = 1", "color = '808080'", f"color = '808080'; blend = '{mode}'")
        run(
            "compose a.toml -o a.tex -p",
            write("greys.pal", np.repeat(np.arange(256, dtype=np.uint8), 3)),
        )
        assert read_tex("a.tex").indices[0, 0] == grey


def test_relief_is_lit_from_the_top_left_and_flat_ground_stays():
    block = f"{GREY}; size = 8; at = [8, 8]; height = 3"
    light = lightness(DESERT[composed("size = 32", GREY, block)])
    flat = light[28, 28]
    assert light[12, 8] > flat and light[8, 12] > flat and light[12, 15] < flat == light[12, 12]
    assert light[17, 17] < flat == light[5, 5]
    turned = lightness(DESERT[composed("size = 32", GREY, block, options="--light-angle 315")])
    assert (turned[:24, :24] == light[23::-1, 23::-1]).all()


def test_masks():
    save("mask.png", [[0, 255, 0, 0]])
    red = "color = 'ffffff'; ramp = '144'; mask = "
    assert composed("size = [4, 1]", "color = '000000'", red + "'mask.png'").tolist() == [
        [0, 144, 0, 0]
    ]
    groove = f"{GREY}; size = [1, 16]; at = [8, 0]; height = -4"
    assert {*np.nonzero(composed("size = 16", GREY, groove, red + "'crevices'") == 144)[1]} == {8}
    halves = [
        composed(
            "size = 64", GREY, red + f"{{ noise = 'fractal', threshold = 0.5, invert = {word} }}"
        )
        == 144
        for word in ("true", "false")
    ]
    assert (halves[0] != halves[1]).all() and 0.3 < halves[0].mean() < 0.7


def test_a_layer_glows():
    lamp = "color = 'ffffff'; size = 1; glow = true"
    assert composed(
        "size = [2, 1]", "color = 'ffffff'", lamp, options="--fullbright 152-155"
    ).tolist() == [[152, 1]]
    assert "--fullbright" in run("compose a.toml -p desert -o a.tex").stderr


@pytest.mark.parametrize("noise", ["fractal", "cellular", "cracks"])
def test_variants_differ_and_meet_without_a_seam(noise):
    tiles = variants("size = 128; variants = 3", f"noise = '{noise}'; scale = 16; ramp = '32-47'")
    first, second, _ = (tile.astype(int) for tile in tiles)
    assert (first != second).mean() > 0.1
    for a, b in ((first, second), (first.T, second.T)):
        assert (a[0] == b[0]).all() and np.abs(a[-1] - b[0]).mean() < 1.5 * np.abs(
            a[1:] - a[:-1]
        ).mean()


def test_parts_that_cross_an_edge_are_in_every_variant():
    spots = "color = 'ffffff'; size = 6; place = 'scatter'; count = 30"
    first, *others = variants("size = 64; variants = 4", spots)
    for tile in others:
        assert (tile[[0, -1]] == first[[0, -1]]).all() and (
            tile[:, [0, -1]] == first[:, [0, -1]]
        ).all()
        assert (tile != first).any()


def test_adding_a_layer_reshuffles_nothing_and_the_seed_does():
    spots = "color = 'ffffff'; size = 2; place = 'scatter'; count = 9"
    alone = composed("size = 32", spots) == 1
    assert ((composed("size = 32", NOISE, spots) == 1) == alone).all()
    assert ((composed("size = 32; seed = 1", spots) == 1) != alone).any()


def test_an_included_recipe_looks_as_it_does_alone():
    direct = variants("size = 32; variants = 2", NOISE + "; height = 2; height-from = 'lightness'")
    Path("a.toml").rename("base.toml")
    assert np.array_equal(
        variants("size = 32; variants = 2; seed = 9", "recipe = 'base.toml'"), direct
    )


@pytest.mark.parametrize(
    "top, layer, said",
    [
        (
            "size = 8",
            "colour = '000000'",
            'line 3: there is no key "colour" in a layer; the nearest is "color"',
        ),
        ("size = 8", "picture = 'gone.png'", "line 3: gone.png"),
        ("size = 8", "recipe = 'a.toml'", "line 3: a.toml includes itself"),
        ("size = 9000", GREY, "line 1: size"),
        ("size = 8; variants = 1001", GREY, "line 2: variants"),
        ("size = 8; variants = ['../x']", GREY, "line 2: variants"),
        ("size = 8", "color = '000000'; size = 3; place = 'tile'", "line 3: the width of 8"),
        ("size = 8", "color = '000000'; ramp = 'snad'", "line 4: ramp"),
        ("size = 8", "color = '000000'; ramp = '250-255'", "line 3: the ramp"),
        ("size = 8", "opacity = 1", "line 2: a layer shows one"),
    ],
)
def test_mistakes_name_their_line(top, layer, said):
    assert f"a.toml: {said}" in error_of("compose -p desert -o out", recipe(top, layer))
    assert not files_in("out")


def test_a_mistake_is_said_once_for_all_the_variants():
    broken = recipe("size = [8, 8]; variants = 5", GREY + "; bevil = 1")
    assert error_of("compose -p desert -o out --sheet s.png", broken).count("a.toml") == 1


def test_a_project_follows_parts_and_ranges():
    save_indexed("parts/a.png", [[40]])
    recipe(
        "size = [2, 1]",
        "color = 'ffffff'; ramp = 'key'",
        "picture = '../parts/a.png'",
        name="r/a.toml",
    )
    project = "palette = 'desert'\n[ranges]\nkey = '{}'\n"
    project += "[[compose]]\ninput = 'r'\noutput = 'out'\nsheet = 's.png'"
    for key, part in ((144, 40), (144, 41), (176, 41)):
        write("palkiln.toml", project.format(key))
        save_indexed("parts/a.png", [[part]])
        run("build")
        assert read_tex("out/a.tex").indices.tolist() == [[part, key]]
        assert (rgba("s.png")[..., :3] == DESERT[key]).all(axis=2).any()
    assert "made 0" in run("build").stderr


def test_the_examples_recipes():
    assert "warning" not in run("compose -p desert --fullbright 152-155 -o out", RECIPES).stderr
    assert 152 in read_tex("out/panel_0001.tex").indices
    for name, ramp in (
        ("red", range(144, 152)),
        ("green", range(176, 192)),
        ("blue", range(208, 224)),
    ):
        assert np.isin(read_tex(f"out/door_{name}.tex").indices, ramp).sum() > 100


def test_a_stored_recipe_gives_the_bytes_that_it_gave():
    run("compose -p desert --fullbright 152-155 -o out", DATA / "stored-1.1/wall.toml")
    assert files_in("out") == ["wall_a.tex", "wall_b.tex"]
    assert all(read(f"out/{name}") == read(DATA / "stored-1.1" / name) for name in files_in("out"))


@pytest.mark.parametrize("victim", ["part.png", "pal.png"])
def test_a_sheet_never_replaces_a_part_or_the_palette(victim):
    save("part.png", [[[9, 9, 9]]])
    save_indexed("pal.png", [[0]])
    before = read(victim)
    recipe("size = [4, 4]", "picture = 'part.png'")
    assert "would replace" in error_of("compose a.toml -p pal.png -o new --sheet", victim)
    assert read(victim) == before


def test_one_texture_and_a_sheet_can_be_made_again():
    for side in (4, 8):
        run("compose -p desert -o a.tex --sheet s.png", recipe(f"size = [{side}, 4]", GREY))
        assert read_tex("a.tex").indices.shape == (4, side)


def test_a_glowing_ramp_that_half_covers_leaves_the_rest_alone():
    top, glow = "size = [32, 32]", "--fullbright 152-155"
    lamp = "color = 'ffffff'; ramp = '152-155'; glow = true; opacity = 0.6"
    wall, lit = composed(top, GREY, options=glow), composed(top, GREY, lamp, options=glow)
    assert 0.3 < (lit == wall).mean() < 0.5
    assert np.isin(lit[lit != wall], range(152, 156)).all()


def test_a_part_glows_where_its_mask_says():
    save("parts/lamp.png", [[DESERT[152]] * 2])
    save("parts/lamp_glow.png", [[[255] * 3, [0] * 3]])
    layer = "picture = 'parts'; place = 'grid'; cell = [2, 1]"
    result = composed("size = [8, 4]", layer, options="--fullbright 152-155")
    assert (result[:, ::2] == 152).all()
    assert len(set(result[:, 1::2].flat) - {0, 152, 153, 154, 155}) == 1


def test_relief_leaves_the_fullbrights_of_a_part_alone():
    save_indexed("lamp.png", np.full((8, 8), 152))
    lamp = "picture = 'lamp.png'; at = [4, 4]; height = 2; bevel = 2"
    result = composed("size = [16, 16]", GREY, lamp, options="--fullbright 152-155")
    assert (result[4:12, 4:12] == 152).all()


def test_two_gradients_are_scattered_to_different_places():
    layers = [
        f"gradient = ['{color}', '{color}']; size = [2, 2]; place = 'scatter'; count = 4"
        for color in ("ff0000", "0000ff")
    ]
    assert len(np.unique(composed("size = [64, 64]", GREY, *layers))) == 3


def test_a_ramp_blends_as_the_color_that_it_shows():
    top, blue = "size = [2, 2]", "color = '3060c0'"
    tint = bytes(DESERT[composed(top, "color = 'f0f0f0'; ramp = '32-47'")[0, 0]]).hex()
    ramp = composed(top, blue, "color = 'f0f0f0'; ramp = '32-47'; blend = 'multiply'")
    assert (ramp == composed(top, blue, f"color = '{tint}'; blend = 'multiply'")).all()


def test_a_recipe_is_never_a_glow_mask():
    recipe("size = [2, 2]", GREY, name="a_glow.toml")
    assert composed("size = [4, 4]", GREY, options="--fullbright 152").shape == (4, 4)


def test_the_preview_takes_a_folder_of_recipes_without_their_parts():
    save("walls/part.png", [[[200, 30, 30, 255], [0, 0, 0, 0]]])
    recipe("size = [8, 8]", GREY, "picture = 'part.png'", name="walls/a.toml")
    run("preview -p desert --walls walls -o folder.png")
    run("preview -p desert --walls walls/a.toml -o named.png")
    assert read("folder.png") == read("named.png")
