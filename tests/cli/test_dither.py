import numpy as np
import pytest

from support import DESERT, SPRITE, converted, linear, rgba, save, write

ORDERED = ["bayer", "pattern"]


@pytest.mark.parametrize("dither", ORDERED)
def test_a_color_of_the_palette_is_never_dithered(dither):
    indices = np.arange(255).repeat(4)[None].repeat(4, axis=0)
    source = save("swatches.png", DESERT[indices])
    assert (converted(source, "-p desert --dither", dither).indices == indices).all()


@pytest.mark.parametrize("dither", ORDERED)
def test_the_pattern_moves_with_the_origin(dither):
    whole = converted(SPRITE, "-p desert --origin 64,116 --dither", dither).indices
    cut = converted(
        save("cut.png", rgba(SPRITE)[7:, 5:]), "-p desert --origin 59,109 --dither", dither
    ).indices
    assert (cut == whole[7:, 5:]).all()
    assert (whole != converted(SPRITE, "-p desert").indices).any()


@pytest.mark.parametrize("dither", [*ORDERED, "diffusion"])
def test_no_strength_is_no_dither(dither):
    weak = converted(SPRITE, "-p desert --dither-strength 0 --dither", dither).indices
    assert (weak == converted(SPRITE, "-p desert").indices).all()


@pytest.mark.parametrize("dither", ["pattern", "diffusion"])
def test_the_mean_light_is_the_sources(dither):
    color = [150, 110, 130]
    indices = converted(save("flat.png", np.full((64, 64, 3), color)), "-p desert --dither", dither)
    mean = linear(DESERT[indices.indices]).mean((0, 1))
    assert mean == pytest.approx(linear(color), abs=0.008)


@pytest.mark.parametrize("dither", ["pattern", "diffusion"])
@pytest.mark.parametrize("grey", [90, 137, 188, 225])
def test_black_and_white_mix_to_any_grey(dither, grey):
    palette = write("two.pal", bytes(3) + b"\xff" * 765)
    tex = converted(save("flat.png", np.full((64, 64, 3), grey)), "-p", palette, "--dither", dither)
    assert tex.indices.mean() == pytest.approx(linear(grey), abs=0.07)


def test_error_does_not_cross_a_hole():
    pixels = np.full((32, 33, 4), [90, 160, 150, 255])
    pixels[:, 16, 3] = 0
    before = converted(save("a.png", pixels), "-p desert --dither diffusion").indices
    pixels[:, :16, :3] = [250, 0, 250]
    after = converted(save("a.png", pixels), "-p desert --dither diffusion").indices
    assert (before[:, 16:] == after[:, 16:]).all() and len(np.unique(before[:, 17:])) > 1
