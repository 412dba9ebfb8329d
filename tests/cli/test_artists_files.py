"""Layers, animations, sheets and pixel art, as people name and save them."""

import json

import numpy as np
import pytest

from aseprite_support import cel, layer, palette, sprite, tags
from support import DESERT, converted, error_of, files_in, raw_palette, read, read_tex, run, save
from support import read_patch, save_indexed, write


def indexed_sprite(chunks, size=(1, 1)):
    return write("a.aseprite", sprite(size, [[palette(DESERT), *chunks]]))


def test_a_z_index_counts_the_members_of_a_hidden_group():
    layers = [layer("low"), layer("drafts", 0, 1), layer("a", level=1), layer("b", level=1)]
    for z, shown in (3, 70), (5, 20):
        indexed_sprite([*layers, layer("high"), cel(0, [[20]], z=z), cel(4, [[70]])])
        assert converted("a.aseprite -p desert").indices.tolist() == [[shown]]


def test_a_background_without_a_cel_shows_the_transparent_index():
    indexed_sprite([layer("Background", 9), layer("hero"), cel(1, [[70]])], (2, 1))
    assert converted("a.aseprite -p desert").indices.tolist() == [[70, 0]]


def test_a_layer_is_found_by_its_path():
    groups = [layer("knight", 1, 1), layer("body", level=1), layer("archer", 1, 1)]
    cels = [cel(1, [[20]]), cel(3, [[70]]), cel(4, [[90]])]
    indexed_sprite([*groups, layer("body", level=1), layer("bow", level=1), *cels])
    for name, shown in {"knight/body": 20, "archer/body": 70, "bow": 90, "knight": 20}.items():
        assert converted("a.aseprite -p desert --layer", name).indices.tolist() == [[shown]]
    assert "knight/body or archer/body" in error_of(
        "convert a.aseprite -p desert --layer body -o a.tex"
    )


def animations_in(*inputs):
    run("atlas", *inputs, "-p desert -o atlas.json")
    return json.loads(read("atlas.json"))["animations"]


def test_a_tag_of_one_frame_plays():
    frames = [[cel(0, [[20 + number]])] for number in range(3)]
    frames[0][:0] = [palette(DESERT), layer("a"), tags(("run", 0, 1, 0), ("jump", 2, 2, 2))]
    played = animations_in(write("hero.aseprite", sprite((1, 1), frames)), "--all-frames")
    assert {name: len(frames) for name, frames in played.items()} == {"hero_run": 2, "hero_jump": 1}


@pytest.mark.parametrize(
    "form",
    ["walk ({})", "walk {}", "walk - Copy ({})", "walk (copy {})", "walk[{}]", "{:03}_walk"]
    + ["walk_{:02}_delay-0.1s"],
)
def test_frames_are_an_animation_however_they_are_numbered(form):
    names = [form.format(number) for number in (2, 9, 10)]
    if " " in form:
        names.insert(0, "walk")
    for number, name in enumerate([*names, "wall", "3d"]):
        save(f"in/{name}.png", [[DESERT[20 + number]]])
    assert animations_in("in") == {"walk": names}


def test_each_scale_is_an_animation_of_its_own():
    for name in "run_1 run_2 run_1@2x run_2@2x".split():
        save(f"in/{name}.png", [[DESERT[20]]])
    assert animations_in("in") == {"run": ["run_1", "run_2"], "run@2x": ["run_1@2x", "run_2@2x"]}


def test_a_sheet_may_be_padded_with_nothing():
    sheet = np.zeros((8, 16, 4))
    cells = np.arange(64, 74).reshape(2, 5)
    sheet[:6, :15] = np.insert(DESERT[cells], 3, 255, axis=2).repeat(3, 0).repeat(3, 1)
    said = run("convert", save("a.png", sheet), "-p desert --grid 3x3 -o out").stderr
    assert "5x2 cells" in said
    frames = [read_tex(f"out/a_{number:04}.tex").indices for number in range(1, 11)]
    assert [set(frame.flat) for frame in frames] == [{index} for index in cells.flat]
    sheet[7, 3] = 9, 9, 9, 255
    assert "no whole number" in error_of(
        "convert", save("b.png", sheet), "-p desert --grid 3x3 -o more"
    )
    assert not files_in("more")


def fitted(*words):
    run("palette convert", run("palette fit", *words).args[-1], "-o fit.pal")
    return {tuple(color) for color in raw_palette("fit.pal")}


def test_the_lines_between_a_sheets_cells_are_no_art():
    save("a.png", [[DESERT[70], (0, 255, 0), DESERT[130]]])
    assert (0, 255, 0) not in fitted("a.png --grid 1x1 --grid-gap 1 --colors 16 -o fit.hex")


@pytest.mark.parametrize("output", ["fit.hex", "fit.toml"])
@pytest.mark.parametrize("count", [8, 9, 16, 64])
def test_pixel_art_keeps_every_colour_before_shades_get_any(output, count):
    colors = np.random.default_rng(3).integers(30, 250, (8, 3))
    save("a.png", [colors.repeat([200] * 5 + [1] * 3, axis=0)])
    assert {tuple(color) for color in colors} <= fitted(f"a.png --colors {count} -o {output}")


def test_one_of_two_twins_can_be_the_hole():
    colors = DESERT.copy()
    colors[1] = colors[0]
    write("twins.pal", colors)
    save_indexed("a.png", [[0, 1, 70]], colors)
    write("a.raw", [0, 1, 70])
    for source in "a.png", "a.raw --input-size 3x1":
        made = converted(source, "-p twins.pal --map 0:255")
        assert (made.indices.tolist(), made.key) == ([[255, 1, 70]], 255)
    save("true.png", [[DESERT[70]]])
    assert "--color-key" in run("convert true.png -p desert --map 0:255 -o a.tex").stderr
    run("convert a.png -p twins.pal --format doom-patch --map 0:255 -o a.lmp")
    assert read_patch(read("a.lmp"))[0].tolist() == [[-1, 1, 70]]
    assert "--swap" in run("convert a.png -p twins.pal --map 70:71 -o a.tex").stderr


def test_a_fullbright_that_was_painted_by_number_is_not_lost_in_silence():
    colors = DESERT.copy()
    colors[251] = 255, 0, 0
    write("game.pal", colors)
    pixels = colors[np.resize([20, 21, 251], (16, 16))]
    build = "wad walls -p game.pal --engine quake -o a.wad"
    save("walls/lamp.png", pixels)
    assert "fullbright ff0000" in run(build).stderr
    pixels[5, 5] = 1, 2, 3
    save("walls/lamp.png", pixels)
    assert "warning" not in run(build).stderr


def test_mips_keep_to_a_ramp_that_a_material_is_tied_to():
    save_indexed("a.png", np.resize([176, 191, 20], (16, 16)))
    levels = converted("a.png -p desert --mips 3 --material cloth=176-191").levels
    assert {index for level in levels for index in level.flat} <= {176, 191, 20}


def test_a_burst_takes_the_ramp_called_fire():
    write("plain.toml", 'size = 16\n[[layer]]\nburst = "explosion"\n')
    write("named.toml", read("plain.toml") + b'ramp = "fire"\n')
    for name in "plain", "named":
        run(f"compose {name}.toml -p desert --range fire=176-191 -o {name}.tex")
    assert read("plain.tex") == read("named.tex")
