import struct

import numpy as np
import pytest

from support import (
    DATA,
    DESERT,
    SPRITE,
    WALK,
    converted,
    error_of,
    read,
    read_tex,
    rgba,
    run,
    save,
    write,
)

CLEAR = [0, 0, 0, 0]


def greys(pixels, options):
    """Converts to a palette in which each index is its own grey, and 1 is transparent."""
    write("grey.pal", np.arange(256, dtype=np.uint8).repeat(3))
    return converted(
        save("in.png", pixels), "-p grey.pal --transparent 1", options
    ).indices.tolist()


def test_exposure_is_in_stops_of_light():
    assert greys([[137, 0]], "--exposure 1") == [[188, 0]]


def test_exposure_brings_back_what_an_exr_holds_beyond_white():
    write("grey.pal", np.arange(256, dtype=np.uint8).repeat(3))
    write("hot.pfm", b"Pf\n1 1\n-1.0\n" + struct.pack("<f", 2))
    assert converted("hot.pfm -p grey.pal --exposure -2").indices.tolist() == [[188]]


def test_contrast_turns_about_middle_grey():
    assert greys([[100, 160]], "--contrast 3") == [[45, 225]]


def test_no_saturation_leaves_greys_of_the_same_lightness():
    assert greys([[[255, 0, 0]]], "--saturation 0 --metric euclidean") == [[136]]


def test_scaling_averages_light_and_ignores_what_is_under_holes():
    assert greys([[0, 255], [255, 0]], "--scale 0.5") == [[188]]
    assert greys([[[200, 200, 200, 255], CLEAR]], "--scale 1x1") == [[200]]
    assert greys([[10, 20]], "--scale 2") == [[10, 10, 20, 20]] * 2


def test_pink_is_cut_out_before_it_is_filtered():
    source = save("keyed.png", [[[255, 0, 255], DESERT[180]] * 2])
    assert converted(source, "-p desert --scale 2x1").indices.tolist() == [[180, 180]]


def test_the_origin_is_scaled_with_the_picture():
    tex = converted(SPRITE, "-p desert --origin 64,120 --scale 0.75 --pixel-aspect 1.2")
    assert (tex.indices.shape, tex.origin) == ((80, 96), (48, 75))
    assert converted(SPRITE, "-p desert --origin bottom-center").origin == (64, 128)
    assert converted(SPRITE, "-p desert --origin center").origin == (64, 64)
    assert "16384" in error_of("convert", SPRITE, "-p desert --scale 200 -o a.tex")


def test_sharpening_steepens_an_edge_but_not_one_beside_a_hole():
    assert greys([[100, 100, 140, 140]], "--sharpen 1") == [[100, 90, 150, 140]]
    assert greys([[[100, 100, 100, 255], CLEAR]], "--sharpen 1") == [[100, 1]]


def test_a_tile_is_filtered_alike_wherever_it_is_cut():
    tile = rgba(SPRITE)[30:70, 45:75]
    options = "-p desert --wrap --sharpen 1 --despeckle --outline 0"
    moved = converted(save("moved.png", np.roll(tile, (9, 11), (0, 1))), options).indices
    assert (
        np.roll(converted(save("tile.png", tile), options).indices, (9, 11), (0, 1)) == moved
    ).all()


def test_a_color_key_makes_holes():
    assert greys([[7, 8]], "--color-key 070707") == [[1, 8]]


def test_an_outline_takes_the_holes_that_share_a_side():
    dot = np.zeros((3, 3, 4))
    dot[1, 1] = 200
    assert greys(dot, "--outline 9") == [[1, 9, 1], [9, 200, 9], [1, 9, 1]]
    assert "the key" in error_of("convert in.png -p desert --outline 255 -o a.tex", status=2)


def test_despeckle_takes_lone_pixels_and_leaves_lines():
    pixels = np.full((5, 7), 50)
    pixels[:, 5] = 90
    expected = pixels.tolist()
    pixels[2, 2] = 200
    assert greys(pixels, "--despeckle") == expected


@pytest.mark.parametrize(
    "origin, options", [((64, 116), "--origin 64,116 --dither pattern --outline 0"), ((0, 0), "")]
)
def test_the_trimmed_walk_drawn_at_its_origins_is_the_whole_one(origin, options):
    run("convert", WALK, "-p desert -o whole", options)
    run("convert", WALK, "-p desert -o cut --trim", options)
    for source in WALK.iterdir():
        cut = read_tex(f"cut/{source.stem}.tex")
        (height, width), (left, top) = cut.indices.shape, np.subtract(origin, cut.origin)
        canvas = np.full((128, 128), 255)
        canvas[top : top + height, left : left + width] = cut.indices
        assert (canvas == read_tex(f"whole/{source.stem}.tex").indices).all()
        solid = cut.indices != 255
        assert all(edge.any() for edge in (solid[0], solid[-1], solid[:, 0], solid[:, -1]))


def test_an_empty_frame_becomes_one_hole():
    assert greys([[CLEAR] * 5] * 4, "--trim") == [[1]]


def test_the_origin_travels_in_grab():
    run("convert", SPRITE, "-p desert --origin=-140,-100 -o a.png")
    assert b"grAb\xff\xff\xff\x74\xff\xff\xff\x9c" in read("a.png")
    assert converted("a.png -p desert").origin == (-140, -100)
    assert converted(DATA / "odd/grab.png", "-p desert").origin is not None
