"""Pictures so large that they are worked on in bands."""

import numpy as np
import pytest

from support import DESERT, converted, error_of, linear, read, save, write


@pytest.mark.parametrize("channels, height", [(4, 4141), (3, 5494)])
def test_a_png_too_large_to_inflate_whole_gives_the_same_indices(channels, height):
    tile = np.random.default_rng(1).integers(0, 256, (41, 64, channels), np.uint8)
    repeats = (height // 41, 128)
    save("large.png", np.tile(tile, (*repeats, 1)), compress_level=1)
    expected = np.tile(converted(save("tile.png", tile), "-p desert").indices, repeats)
    assert (converted("large.png -p desert").indices == expected).all()
    assert "cut.png" in error_of(
        "convert -p desert -o a.tex", write("cut.png", read("large.png")[:-900])
    )


def test_diffusion_shows_no_line_where_its_bands_meet():
    errors = []
    for height in (701, 600):  # The second is diffused in one go.
        save("wall.png", np.full((height, 600, 3), (90, 70, 110)))
        light = linear(DESERT[converted("wall.png -p desert --dither diffusion").indices])
        rows = light.mean(axis=1)[8:]
        errors.append(np.abs((rows[1:] + rows[:-1]) / 2 - linear((90, 70, 110))).max())
    assert errors[0] < max(0.005, 1.5 * errors[1])


def test_diffusion_leaves_a_large_picture_in_the_palettes_colors_alone():
    colors = DESERT[np.random.default_rng(2).integers(0, 255, (700, 90))]
    result = converted(save("art.png", colors), "-p desert --dither diffusion")
    assert (DESERT[result.indices] == colors).all()


@pytest.mark.parametrize("dither", ["bayer", "pattern"])
def test_a_large_png_is_dithered_as_its_tile_is(dither):
    tile = np.random.default_rng(3).integers(0, 256, (44, 64, 4), np.uint8)
    options = f"-p desert --origin 3,2 --dither {dither}"
    expected = np.tile(converted(save("tile.tga", tile), options).indices, (20, 12))
    large = converted(save("large.png", np.tile(tile, (20, 12, 1))), options)
    assert (large.indices == expected).all()
