import json

import numpy as np
import pytest
from PIL import Image, ImageChops

from aseprite_support import cel, layer, link, palette, pivot, sprite, tags, tilemap, tileset
from support import DESERT, converted, error_of, files_in, read, read_tex, rgba, run, save, write

COLORS = palette(DESERT)


def indices_of(data, *options):
    return converted(write("a.aseprite", data), "-p desert", *options).indices.tolist()


def colors_of(data):
    run("atlas", write("a.aseprite", data), "--rgba --padding 0 -o look.json")
    return rgba("look.png").astype(int)


def test_visible_layers_are_flattened_and_keep_their_indices():
    layers = [layer("low"), layer("top"), layer("off", flags=0), layer("guide", flags=65)]
    layers += [layer("shut", flags=0, kind=1), layer("inside", level=1)]
    cels = [cel(0, [[7, 7, 0]]), cel(1, [[9, 9, 0]], at=(-1, 0))]
    data = sprite((3, 1), [[COLORS, *layers, *cels, *(cel(n, [[3, 3, 3]]) for n in (2, 3, 5))]])
    assert indices_of(data) == [[9, 7, 255]]
    assert indices_of(data, "--layer low") == [[7, 7, 255]]
    assert indices_of(data, "--layer shut") == [[3, 3, 3]]
    assert "low, top" in error_of("convert a.aseprite -p desert -o a.tex --layer none")


def test_a_background_shows_the_transparent_index_and_a_z_index_reorders():
    assert indices_of(sprite((2, 1), [[COLORS, layer("b", 9), cel(0, [[0, 5]])]])) == [[0, 5]]
    cels = [cel(0, [[7]], z=1), cel(1, [[9]])]
    assert indices_of(sprite((1, 1), [[COLORS, layer("a"), layer("b"), *cels]])) == [[7]]


@pytest.mark.parametrize(
    "mode, peer",
    [(1, "multiply"), (2, "screen"), (3, "overlay"), (4, "darker"), (5, "lighter")]
    + [(8, "hard_light"), (10, "difference"), (16, "add"), (17, "subtract")],
)
def test_blend_modes_and_opacity_are_pillows(mode, peer):
    pixels = np.random.default_rng(mode).integers(0, 256, (2, 8, 8, 4), np.uint8)
    pixels[..., 3] = 255
    below, above = (Image.fromarray(part).convert("RGB") for part in pixels)
    expected = Image.blend(below, getattr(ImageChops, peer)(below, above), 0.8 * 0.6)
    layers = [layer("a"), layer("b", mode=mode, opacity=204)]
    data = sprite((8, 8), [[*layers, cel(0, pixels[0]), cel(1, pixels[1], opacity=153)]], 32)
    assert np.abs(colors_of(data)[..., :3] - np.array(expected)).max() <= 2


def test_grey_and_a_group_with_an_opacity():
    layers = [layer("a"), layer("g", kind=1, opacity=128), layer("b", level=1), layer("c", level=1)]
    cels = [cel(0, [[[0, 255]]]), cel(2, [[[90, 255]]]), cel(3, [[[200, 255]]])]
    assert colors_of(sprite((1, 1), [layers + cels], 16, 3)).tolist() == [[[100, 100, 100, 255]]]


def test_tiles_and_their_flips():
    tiles = tileset([np.zeros((2, 2)), [[1, 2], [3, 4]]])
    cells = tilemap(0, [[1, 1 + 2**31, 1 + 2**30, 1 + 2**29, 0]])
    assert indices_of(sprite((10, 2), [[COLORS, tiles, layer("t", kind=2), cells]])) == [
        [1, 2, 2, 1, 3, 4, 1, 3, 255, 255],
        [3, 4, 4, 3, 1, 2, 2, 4, 255, 255],
    ]


def test_tags_name_the_frames_and_an_atlas_plays_them():
    named = tags(("walk", 0, 2, 2), ("../die", 2, 3, 1))
    first = [COLORS, layer("a"), named, pivot((1, 0), (2, 1)), cel(0, [[1]])]
    write("hero.ase", sprite((1, 1), [first, [cel(0, [[2]])], [link(0, 0)], [cel(0, [[4]])], []]))
    run("convert hero.ase --all-frames -p desert -o out")
    found = {name[5:-4]: read_tex(f"out/{name}").indices[0, 0] for name in files_in("out")}
    die = "%2E%2E%2Fdie"
    assert found == {
        "walk_0001": 1, "walk_0002": 2, "walk_0003": 1, f"{die}_0001": 1, f"{die}_0002": 4,
        "0005": 255,
    }  # fmt: skip
    assert read_tex("out/hero_walk_0002.tex").origin == (3, 1)

    run("atlas hero.ase --all-frames -p desert -o a.json")
    atlas = json.loads(read("a.json"))
    assert atlas["animations"]["hero_walk"] == [f"hero_walk_000{n}" for n in (1, 2, 3, 2)]
    assert atlas["frames"]["hero_walk_0002"]["duration"] == 100
    times = {anim["key"]: [f["duration"] for f in anim["frames"]] for anim in atlas["anims"]}
    assert times == {"hero_walk": [50, 100, 150, 100], f"hero_{die}": [200, 150]}


def test_every_truncation_is_refused():
    data = sprite((2, 1), [[palette(DESERT[:9]), layer("a"), cel(0, [[7, 8]])]])
    for length in range(6, len(data), 5):
        write(f"in/{length}.aseprite", data[:length])
    run("convert in -p desert -o out", status=1)
    assert files_in("out") == []


def test_in_a_folder_a_working_file_gives_way_to_its_export():
    for name in ("in/a.aseprite", "in/b.aseprite"):
        write(name, sprite((1, 1), [[COLORS, layer("a"), cel(0, [[7]])]]))
    save("in/a.png", [[DESERT[9]]])
    write("in/swatches.ase", b"ASEF" + bytes(8))
    for name in ("in/a.xcf", "in/c.xcf"):
        write(name, b"gimp xcf v011")
    said = run("convert in -p desert -o out").stderr
    assert [read_tex(f"out/{name}").indices[0, 0] for name in files_in("out")] == [9, 7]
    assert "c.xcf: it is a GIMP file" in said and "a.xcf" not in said


def test_a_mode_over_a_half_clear_pixel_is_merged_twice():
    # Plain: 128. Blended: 0. By the alpha below that is 64, and by the common cover 32.
    cels = [cel(0, [[[0, 0, 0, 128]]]), cel(1, [[[128, 128, 128, 255]]])]
    data = sprite((1, 1), [[layer("a"), layer("b", mode=1), *cels]], 32)
    assert colors_of(data).tolist() == [[[32, 32, 32, 255]]]


def test_the_order_of_layers_is_aseprites():
    behind = [layer("b", 9), layer("a"), cel(0, [[5]]), cel(1, [[7]], z=-3)]
    assert indices_of(sprite((1, 1), [[COLORS, *behind]])) == [[7]]


def test_an_index_past_the_palette_is_a_hole():
    data = sprite((2, 1), [[palette(DESERT[:16]), layer("a"), cel(0, [[5, 99]])]])
    assert indices_of(data) == [[5, 255]]


@pytest.mark.parametrize("way, plays, repeat", [(0, 0, -1), (0, 1, 0), (1, 3, 2), (2, 4, 1)])
def test_a_tags_count_of_plays_reaches_phaser(way, plays, repeat):
    first = [COLORS, layer("a"), tags(("hit", 0, 1, way, plays)), cel(0, [[1]])]
    write("a.ase", sprite((1, 1), [first, [cel(0, [[2]])]]))
    run("atlas a.ase --all-frames -p desert -o a.json")
    assert json.loads(read("a.json"))["anims"][0]["repeat"] == repeat
