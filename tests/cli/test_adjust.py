import struct

import numpy as np
import pytest
from scipy import ndimage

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
    save_indexed,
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


def test_crisp_takes_the_color_that_covers_most():
    assert greys([[20, 200], [200, 200]], "--scale 0.5 --filter crisp") == [[200]]
    # Three like greys outweigh the commonest one, and the middle one stands for them.
    assert greys([[20, 20, 190, 200, 210]], "--scale 1x1 --filter crisp") == [[200]]
    assert greys([[CLEAR, CLEAR], [CLEAR, [9, 9, 9, 255]]], "--scale 1x1 --filter crisp") == [[1]]


def test_indexed_art_is_crisp_unless_area_is_asked_for():
    source = save_indexed("a.png", [[0, 255], [255, 255]], np.arange(256).repeat(3))
    write("grey.pal", np.arange(256, dtype=np.uint8).repeat(3))
    options = "-p grey.pal --transparent 1 --scale 0.5"
    assert converted(source, options).indices.tolist() == [[255]]
    assert converted(source, options, "--filter area").indices.tolist() == [[225]]


@pytest.mark.parametrize(
    "scale", ["0.13", "0.5", "0.77", "1.5", "2.3", "50x7", "1 --pixel-aspect 1.2"]
)
def test_scaled_indexed_art_has_only_its_own_entries(scale):
    colors = DESERT.copy()
    colors[245] = colors[40]  # Only its index says that it glows.
    write("twins.pal", colors)
    entries = [40, 146, 214, 245, 255]
    blocks = np.random.default_rng(1).choice(entries, (10, 10))
    source = save_indexed("a.png", np.kron(blocks, np.ones((3, 3))), colors, transparency=255)
    options = "-p twins.pal --transparent 255 --fullbright 240-254 --dither pattern --scale"
    found = set(converted(source, options, scale).indices.ravel())
    assert found == set(entries) or (scale == "0.13" and found < set(entries))


@pytest.mark.parametrize("scale", [0.25, 1 / 3, 0.5, 0.7])
@pytest.mark.parametrize("slope", [0, 0.4, 1])
@pytest.mark.parametrize("line, ground", [(20, 200), (200, 20)])
def test_crisp_keeps_a_thin_line_whole_and_thin(scale, slope, line, ground):
    pixels = np.full((36, 72), ground)
    pixels[range(36), (13 + slope * np.arange(36)).astype(int)] = line
    for turn in (np.asarray, np.transpose):
        is_line = turn(np.array(greys(turn(pixels), f"--filter crisp --scale {scale}"))) == line
        assert np.isin(is_line.sum(1), [1, 2]).all()
        assert ndimage.label(is_line, np.ones((3, 3)))[1] == 1


@pytest.mark.parametrize("scale", [0.25, 0.4, 0.5, 0.75])
def test_crisp_keeps_an_outline_closed(scale):
    body = np.hypot(*(np.indices((60, 60)) - 29.3)) < 22
    indices = np.where(body, 146, np.where(ndimage.binary_dilation(body), 0, 255))
    source = save_indexed("ball.png", indices, transparency=255)
    small = converted(source, "-p desert --scale", str(scale)).indices
    assert not (ndimage.binary_dilation(small == 146) & (small == 255)).any()
    assert (small == 146).mean() > 0.7 * body.mean()


def test_close_lines_do_not_flood_a_texture():
    stripes = np.tile([200, 20, 200, 200], (16, 4))
    assert greys(stripes, "--filter crisp --scale 0.25") == [[200] * 4] * 4


def test_a_glow_mask_follows_the_crisp_filter():
    source = save("a.png", DESERT[[[245, 245, 40], [245, 40, 40]]].repeat(2, axis=0))
    save("a_glow.png", np.array([[255, 255, 0], [255, 0, 0]]).repeat(2, axis=0))
    result = converted(source, "-p desert --fullbright 240-254 --filter crisp --scale 2x2")
    assert result.indices[0].tolist() == [245, 40] and np.isin(result.indices, [245, 40]).all()


def test_mips_of_indexed_art_blend_unless_crisp_is_asked_for():
    source = save_indexed("a.png", np.random.default_rng(1).choice([146, 214], (16, 16)))

    def entries(options):
        levels = converted(source, "-p desert --mips all", options).levels
        return {index for level in levels for index in level.ravel()}

    assert entries("--filter crisp") == {146, 214} < entries("")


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
