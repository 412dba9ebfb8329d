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


# The pattern dither gives up a little of the mean to avoid specks.
@pytest.mark.parametrize("dither, slack", [("pattern", 0.012), ("diffusion", 0.008)])
def test_the_mean_light_is_the_sources(dither, slack):
    color = [150, 110, 130]
    indices = converted(save("flat.png", np.full((64, 64, 3), color)), "-p desert --dither", dither)
    mean = linear(DESERT[indices.indices]).mean((0, 1))
    assert mean == pytest.approx(linear(color), abs=slack)


@pytest.mark.parametrize("dither", [*ORDERED, "diffusion"])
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


def oklab(colors):
    """By Ottosson's published matrices."""
    to_cones = [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]]
    to_lab = [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]]
    return np.cbrt(linear(colors) @ np.transpose(to_cones)) @ np.transpose(to_lab)


def mix_of(color, colors, options):
    """The colours of the 16 pixels that stand for `color`."""
    write("few.hex", "".join("%02x%02x%02x\n" % tuple(entry) for entry in colors))
    source = save("flat.png", np.full((4, 4, 3), color))
    return np.array(colors)[converted(source, "-p few.hex", options).indices.ravel()]


@pytest.mark.parametrize("dither", ORDERED)
def test_a_wall_gets_no_specks_of_another_hue_or_lightness(dither):
    beiges = [[170, 140, 105], [190, 160, 125], [210, 180, 145]]
    loud = [[90, 200, 80], [110, 110, 255], [255, 255, 255], [0, 0, 0]]
    mix = mix_of([177, 156, 120], beiges + loud, f"--dither {dither}")
    assert {tuple(color) for color in mix} == {tuple(color) for color in beiges[:2]}


def test_a_hue_that_the_palette_lacks_is_mixed_and_not_greyed():
    colors = [[grey] * 3 for grey in range(0, 256, 17)] + [[80, 80, 255], [70, 190, 70]]
    cyan = [60, 150, 195]
    tint = oklab(mix_of(cyan, colors, "--dither pattern")).mean(0)[1:]
    wanted = oklab(cyan)[1:]
    assert tint @ wanted > 0.6 * wanted @ wanted


@pytest.mark.parametrize("levels", [2, 4, 8])
def test_bayer_mixes_the_two_neighbouring_greys_however_far_apart(levels):
    greys = np.linspace(0, 255, levels).round().astype(int)
    write("greys.hex", "".join(f"{grey:02x}" * 3 + "\n" for grey in greys))
    ramp = np.arange(0, 256, 3)
    source = save("ramp.png", np.tile(ramp.repeat(4), (4, 1)))
    indices = converted(source, "-p greys.hex --dither bayer").indices
    for grey, cell in zip(ramp, np.hsplit(indices, len(ramp))):
        low = min(np.searchsorted(greys, grey, "right") - 1, levels - 2)
        share = (linear(grey) - linear(greys[low])) / np.diff(linear(greys))[low]
        assert np.isin(cell, [low, low + 1]).all()
        assert (cell - low).mean() == pytest.approx(share, abs=1 / 16)


def test_half_the_strength_mixes_in_half_as_much():
    colors = [[0, 0, 0], [255, 255, 255]]  # 225 is three quarters of white's light.
    for strength, blacks in ((1, 4), (0.5, 2)):
        mix = mix_of(225, colors, f"--dither pattern --dither-strength {strength}")
        assert (mix[:, 0] == 0).sum() == blacks


@pytest.mark.parametrize("options", ["", "--wrap"])
def test_diffusion_leaves_a_color_of_the_palette_alone(options):
    indices = np.tile(np.arange(0, 240, 20).repeat(8), (40, 1))
    is_noise = np.indices(indices.shape).sum(0) % 23 < 9
    noise = np.random.default_rng(1).integers(0, 250, (*indices.shape, 3))
    source = save("panel.png", np.where(is_noise[..., None], noise, DESERT[indices]))
    result = converted(source, "-p desert --dither diffusion", options).indices
    assert (result == indices)[~is_noise].all()
    assert (result != converted(source, "-p desert").indices)[is_noise].any()


def test_diffusion_of_a_row_depends_on_no_row_below_it():
    noise = np.random.default_rng(1).integers(0, 250, (700, 40, 3))
    tall, short = (
        converted(save("noise.png", noise[:rows]), "-p desert --dither diffusion").indices
        for rows in (700, 300)
    )
    assert (tall[:300] == short).all()
